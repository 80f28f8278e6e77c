#include "record/narration.h"

#include "base/format.h"
#include "base/text.h"
#include "rules/notation.h"

namespace ldb::record {
namespace {

std::string written_play(const Move& move) {
    return move.illegal ? *move.illegal : rules::notation(move.before.board, move.play);
}

std::string narrate_play(const Move& move) {
    const std::string play = written_play(move);
    std::string text = "rolled " + move.before.dice.value().spoken();
    if (play.empty()) return text + (move.illegal ? " and did not move" : " and could not move");
    text += " and played " + play;
    const std::size_t hit = rules::hits(move.before.board, move.board_after).size();
    if (hit > 0) text += hit == 1 ? ", hitting a blot" : fmt::format(", hitting {} blots", hit);
    return text;
}

std::string deed(const Move& move) {
    switch (move.action) {
        case Action::play: return narrate_play(move);
        case Action::roll: return "rolled " + move.before.dice.value().spoken();
        case Action::offer_double: return fmt::format("doubled to {}", 2 * move.before.cube.value);
        case Action::take: return fmt::format("took the cube at {}", move.cube_after.value);
        case Action::pass: return "passed the double";
        case Action::beaver: return fmt::format("beavered to {}", move.cube_after.value);
        case Action::resign: return fmt::format("offered to resign a {}", name_of(move.level));
        case Action::agree: return "agreed to the resignation";
        case Action::refuse: return "refused the resignation";
    }
    return {};
}

}  // namespace

std::string brief(const Move& move) {
    switch (move.action) {
        case Action::play: {
            const std::string play = written_play(move);
            return move.before.dice.value().digits() + ": " + (play.empty() ? "no move" : play);
        }
        case Action::roll: return move.before.dice.value().digits() + ":";
        case Action::offer_double: return fmt::format("doubles to {}", 2 * move.before.cube.value);
        case Action::take: return "takes";
        case Action::pass: return "passes";
        case Action::beaver: return fmt::format("beavers to {}", move.cube_after.value);
        case Action::resign: return fmt::format("resigns a {}", name_of(move.level));
        case Action::agree: return "agrees";
        case Action::refuse: return "refuses";
    }
    return {};
}

std::string narrate(const Move& move, std::string_view who) {
    return fmt::format("{} {}.", who, deed(move));
}

std::string narrate(const rules::Outcome& outcome, std::string_view winner) {
    const std::string kind =
        outcome.win == rules::Win::single ? "" : fmt::format("a {} and ", name_of(outcome.win));
    return fmt::format("{} won {}{}{}.", winner, kind, count_of(outcome.points, "point"),
                       outcome.ending == rules::Ending::timed_out  ? " on time"
                       : outcome.ending == rules::Ending::foregone ? ", which no dice could change"
                       : outcome.is_forfeit()                      ? " by forfeit"
                                                                   : "");
}

}  // namespace ldb::record
