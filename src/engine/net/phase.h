// The kinds of position. Each has a network of its own, so the engine knows more than one network
// could hold, and an evaluation still runs only one.
#pragma once

#include <array>

#include "engine/points.h"

namespace ldb::engine {

// Short of a race, the kind is named for the rearmost points held by the player who is to roll.
enum class Phase : std::uint8_t {
    back_game,
    deep_anchor,
    advanced_anchor,
    outfield,
    coming_home,
    race
};
inline constexpr std::array kPhases{Phase::back_game, Phase::deep_anchor, Phase::advanced_anchor,
                                    Phase::outfield,  Phase::coming_home, Phase::race};

template <class T>
struct ByPhase {
    std::array<T, kPhases.size()> each;

    T& operator[](Phase phase) { return each[static_cast<std::size_t>(phase)]; }
    const T& operator[](Phase phase) const { return each[static_cast<std::size_t>(phase)]; }
};

inline int rearmost(const rules::Checkers& checkers) {
    return highest(points_with(checkers, 1));
}

constexpr bool have_passed(int my_rearmost, int their_rearmost) {
    return my_rearmost <= rules::opposite(their_rearmost);
}

// No play can change the opponent's made points. So one network compares all the plays of a roll,
// and the small ways in which the networks disagree do not decide between them.
inline Phase contact_phase(const rules::Checkers& theirs) {
    const Points made = points_with(theirs, 2) & kAllPoints;
    if (std::popcount(made & ~up_to(17)) >= 2) return Phase::back_game;
    const int last = highest(made);
    if (last >= 22) return Phase::deep_anchor;
    if (last >= 14) return Phase::advanced_anchor;
    return last >= 9 ? Phase::outfield : Phase::coming_home;
}

inline bool is_race(const rules::Board& board) {
    return have_passed(rearmost(board.mine), rearmost(board.theirs));
}

inline Phase phase_of(const rules::Board& board) {
    return is_race(board) ? Phase::race : contact_phase(board.theirs);
}

}  // namespace ldb::engine
