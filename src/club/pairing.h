// Who is to play whom next.
#pragma once

#include <functional>
#include <vector>

#include "base/duration.h"
#include "club/event.h"

namespace ldb::club {

// In a ladder: the open tables that one member may have asked for, and may have in all.
inline constexpr int kMostChallenges = 5;
inline constexpr int kMostLadderTables = 10;
// Or one member could flood another with tables, by leaving each at once.
inline constexpr std::int64_t kWaitAfterForfeit = 7 * kSecondsInDay;

// The pairings that can be made now and are not yet in the event. In a round robin any two who are
// available and have room for a table are paired, and those who have had the fewest go first. A
// player who has withdrawn is paired at once, and the caller records the forfeit.
std::vector<Pairing> due_pairings(const Event& event,
                                  const std::function<bool(int entrant)>& is_available = {});

// Why a challenge makes no table. The numbers are stored, and are those of a bulletin's words.
enum class Obstacle {
    none = 0,
    not_a_ladder = 1,
    not_started = 2,
    over = 3,
    not_in_it = 4,
    no_name = 5,
    nobody_so_called = 6,
    several_so_called = 7,
    themselves = 8,
    has_left = 9,
    already_playing = 10,
    too_many_challenges = 11,
    too_many_tables = 12,
    opponent_is_busy = 13,
    left_last_table = 14,
};

// The ladder's pairing for that challenge, if it is made at that time.
Result<Pairing, Obstacle> challenge(const Event& event, int challenger, int challenged,
                                    std::int64_t now);

// 0 for a ladder.
int count_rounds(const Event& event);
// In a knockout, how many from the first on have all their results. In a round robin, whose rounds
// overlap, how many rounds the results would fill. 0 for a ladder.
int count_finished_rounds(const Event& event);
bool is_over(const Event& event);

}  // namespace ldb::club
