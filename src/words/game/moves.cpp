#include "words/game/moves.h"

#include "base/format.h"
#include "base/text.h"
#include "rules/notation.h"

namespace ldb::words {
namespace {

std::string written_play(const record::Move& move) {
    return move.illegal ? *move.illegal : rules::notation(move.before.board, move.play);
}

std::string narrate_play(const record::Move& move) {
    const std::string play = written_play(move);
    std::string text = "rolled " + move.before.dice.value().spoken();
    if (play.empty()) return text + (move.illegal ? " and did not move" : " and could not move");
    text += " and played " + play;
    const std::size_t hit = rules::hits(move.before.board, move.board_after).size();
    if (hit > 0) text += hit == 1 ? ", hitting a blot" : fmt::format(", hitting {} blots", hit);
    return text;
}

std::string deed(const record::Move& move) {
    switch (move.action) {
        case record::Action::play: return narrate_play(move);
        case record::Action::roll: return "rolled " + move.before.dice.value().spoken();
        case record::Action::offer_double:
            return fmt::format("doubled to {}", 2 * move.before.cube.value);
        case record::Action::take: return fmt::format("took the cube at {}", move.cube_after.value);
        case record::Action::pass: return "passed the double";
        case record::Action::beaver: return fmt::format("beavered to {}", move.cube_after.value);
        case record::Action::resign:
            return fmt::format("offered to resign a {}", name_of(move.level));
        case record::Action::agree: return "agreed to the resignation";
        case record::Action::refuse: return "refused the resignation";
    }
    return {};
}

}  // namespace

std::string brief(const record::Move& move) {
    switch (move.action) {
        case record::Action::play: {
            const std::string play = written_play(move);
            return move.before.dice.value().digits() + ": " + (play.empty() ? "no move" : play);
        }
        case record::Action::roll: return move.before.dice.value().digits() + ":";
        case record::Action::offer_double:
            return fmt::format("doubles to {}", 2 * move.before.cube.value);
        case record::Action::take: return "takes";
        case record::Action::pass: return "passes";
        case record::Action::beaver: return fmt::format("beavers to {}", move.cube_after.value);
        case record::Action::resign: return fmt::format("resigns a {}", name_of(move.level));
        case record::Action::agree: return "agrees";
        case record::Action::refuse: return "refuses";
    }
    return {};
}

std::string narrate(const record::Move& move, std::string_view who) {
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

}  // namespace ldb::words
