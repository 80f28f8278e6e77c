#include "render/text/match_writer.h"

#include <algorithm>
#include <functional>

#include "base/format.h"
#include "base/text.h"
#include "record/file_writers.h"
#include "render/text/transcript.h"

namespace ldb::render {
namespace {

bool any_game(const record::Match& match, const std::function<bool(const record::Game&)>& holds) {
    return std::ranges::any_of(match.games, holds);
}

bool any_move(const record::Match& match, const std::function<bool(const record::Move&)>& holds) {
    return any_game(
        match, [&](const record::Game& game) { return std::ranges::any_of(game.moves, holds); });
}

std::vector<std::string> losses(const record::Match& match, Format format) {
    const bool is_mat = format == Format::mat;
    const rules::Rules& rules = match.rules;
    std::vector<std::string> warnings;
    const auto warn_if = [&](bool applies, std::string_view what, std::string_view outcome) {
        if (!applies) return;
        warnings.push_back(
            fmt::format("{} cannot hold {}: {}", is_mat ? ".mat" : ".sgf", what, outcome));
    };
    constexpr std::string_view kOnlyNoted =
        "ldb reads it back, but other programs may score the games differently";
    warn_if(rules.european, "the European rule", kOnlyNoted);
    warn_if(rules.jacoby && rules.match_length > 0, "the Jacoby rule in a match", kOnlyNoted);
    warn_if(is_mat && rules.jacoby && rules.match_length == 0, "the Jacoby rule",
            "it is written as a tag, which some programs ignore");
    warn_if(is_mat && !rules.crawford && rules.match_length > 1,
            "a match without the Crawford rule",
            "it is written as a tag, which some programs ignore");
    warn_if(
        is_mat && any_game(match, [](const record::Game& game) { return is_autodoubled(game); }),
        "an automatic double", kOnlyNoted);
    warn_if(is_mat &&
                any_game(match,
                         [&](const record::Game& game) { return starts_from_setup(match, game); }),
            "a starting position",
            "it is written as eXtreme Gammon does, which other programs may misread");
    warn_if(any_game(match, [](const record::Game& game) { return is_forfeit(game); }), "a forfeit",
            "other programs will see a resignation");
    warn_if(
        any_move(match,
                 [](const record::Move& move) { return move.action == record::Action::refuse; }),
        "a refused resignation", "it is left out");
    warn_if(
        is_mat && any_move(match, [](const record::Move& move) { return !move.comments.empty(); }),
        "comments", "they are left out; .sgf and .txt keep them");
    return warnings;
}

}  // namespace

std::optional<Format> format_for(std::string_view path) {
    const std::string name = lower(path);
    if (name.ends_with(".mat")) return Format::mat;
    if (name.ends_with(".sgf")) return Format::sgf;
    if (name.ends_with(".txt")) return Format::transcript;
    return std::nullopt;
}

Written write_match(const record::Match& match, Format format) {
    if (format == Format::transcript) return {transcribe(match)};
    return {format == Format::mat ? write_mat(match) : write_sgf(match), losses(match, format)};
}

bool is_written_match(std::string_view text) {
    return text.starts_with("ldb transcript: ") ||
           text.starts_with("(;FF[4]GM[6]CA[UTF-8]AP[ldb:") || record::is_written_mat(text);
}

}  // namespace ldb::render
