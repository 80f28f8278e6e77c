// Who is to play whom next.
#pragma once

#include <vector>

#include "club/event.h"

namespace ldb::club {

// In a ladder: the open tables that one member may have asked for, and may have in all.
inline constexpr int kMostChallenges = 5;
inline constexpr int kMostLadderTables = 10;

// The pairings that can begin now and are not yet in the event. A round robin's table begins as
// soon as both players have finished their earlier rounds, so one slow table holds up few others.
// A player who has withdrawn is paired like any other, and the caller records the forfeit.
std::vector<Pairing> due_pairings(const Event& event);

// The ladder's pairing for that challenge, or why there can be none, in words for the challenger.
Result<Pairing> challenge(const Event& event, int challenger, int challenged);

// 0 for a ladder.
int count_rounds(const Event& event);
// How many rounds from the first on have all their results. 0 for a ladder.
int count_finished_rounds(const Event& event);
bool is_over(const Event& event);

}  // namespace ldb::club
