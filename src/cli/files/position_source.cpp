#include "cli/files/position_source.h"

#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "cli/files/match_source.h"
#include "record/files/reader.h"
#include "rules/ids.h"

namespace ldb::cli {

bool is_position_file(std::string_view name) {
    const std::string path{name};
    return has_match_ending(path) ||
           (status_of(path) && !is_folder(path) && !rules::parse_position(name));
}

std::optional<rules::Position> position_named(const std::string& name) {
    const auto position = rules::parse_position(name);
    if (!position || status_of(name) || load_match(name)) return std::nullopt;
    return *position;
}

Result<record::SavedPosition> load_position(std::string_view name) {
    if (!is_position_file(name)) {
        const auto position = rules::parse_position(name);
        if (!position) return position.error();
        return record::SavedPosition{*position};
    }
    const auto reading = record::read_match_file(std::string{name});
    if (!reading) return reading.error();
    if (reading->saved) return *reading->saved;
    const record::Game& game = reading->match.games.back();
    if (!game.outcome) return record::SavedPosition{latest_position(game)};
    return Error{printable(name) +
                 " holds finished games, and not one position; ldb -replay steps through them"};
}

Result<record::SavedPosition> load_position_and_roll(const std::vector<std::string>& operands) {
    auto saved = load_position(operands.at(0));
    if (!saved || operands.size() < 2) return saved;
    saved->position.dice = rules::Dice::parse(operands[1]);
    if (saved->position.dice) return saved;
    return Error{fmt::format("\"{}\" is not a roll; write two digits from 1 to 6, such as 31",
                             clipped(printable(operands[1]), 20))};
}

}  // namespace ldb::cli
