#include "cli/files/position_source.h"

#include "base/files.h"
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

}  // namespace ldb::cli
