#include "club/pairing.h"

#include <algorithm>
#include <limits>

#include "base/format.h"
#include "base/printable.h"
#include "club/roster.h"
#include "club/schedule.h"

namespace ldb::club {
namespace {

bool is_finished(const Round& round) {
    return std::ranges::all_of(round, &Fixture::is_over);
}

Status check_open_tables(const Roster& roster, Player challenger, Player challenged) {
    const std::string name = printable(roster[challenged].name);
    int asked = 0;
    int mine = 0;
    int theirs = 0;
    for (const Meeting& meeting : roster.meetings()) {
        if (meeting.is_over()) continue;
        const bool is_mine = meeting.first == challenger || meeting.second == challenger;
        const bool is_theirs = meeting.first == challenged || meeting.second == challenged;
        if (is_mine && is_theirs) {
            return Error{fmt::format("you are already playing {}; finish that table first", name)};
        }
        if (meeting.first == challenger) ++asked;
        if (is_mine) ++mine;
        if (is_theirs) ++theirs;
    }
    if (asked >= kMostChallenges) {
        return Error{
            fmt::format("{} of your challenges are being played; finish one first", asked)};
    }
    if (mine >= kMostLadderTables) {
        return Error{fmt::format("you have {} tables in this ladder; finish one first", mine)};
    }
    if (theirs >= kMostLadderTables) {
        return Error{fmt::format("{} has {} tables in this ladder; try again later", name, theirs)};
    }
    return {};
}

}  // namespace

std::vector<Pairing> due_pairings(const Event& event) {
    if (event.is_closed) return {};
    const Roster roster{event};
    std::vector<Pairing> due;
    std::vector<bool> is_held_up(roster.size());
    int number = 0;
    for (const Round& round : schedule_of(event.format, roster)) {
        ++number;
        for (const Fixture& fixture : round) {
            if (!fixture.first || !fixture.second || fixture.is_over()) continue;
            const Player first = *fixture.first;
            const Player second = *fixture.second;
            if (fixture.meeting == nullptr && !is_held_up[first] && !is_held_up[second]) {
                due.push_back({.round = number,
                               .first = roster[first].number,
                               .second = roster[second].number});
            }
            is_held_up[first] = true;
            is_held_up[second] = true;
        }
    }
    return due;
}

Result<Pairing> challenge(const Event& event, int challenger, int challenged) {
    if (event.format != Format::ladder) {
        return Error{fmt::format("only a ladder has challenges; in a {} the director pairs you",
                                 describe(event.format))};
    }
    if (event.is_closed) return Error{"the ladder is over"};
    if (event.field <= 0) return Error{"the ladder has not started yet"};
    const Roster roster{event};
    const auto first = roster.find(challenger);
    const auto second = roster.find(challenged);
    if (!first || roster[*first].has_withdrawn) return Error{"you are not in this ladder"};
    if (!second) return Error{"that player is not in this ladder"};
    if (*first == *second) return Error{"you cannot challenge yourself"};
    if (roster[*second].has_withdrawn) {
        return Error{fmt::format("{} has left this ladder", printable(roster[*second].name))};
    }
    if (const Status room = check_open_tables(roster, *first, *second); !room) return room.error();

    int last = 0;
    for (const Pairing& pairing : event.pairings) last = std::max(last, pairing.round);
    if (last == std::numeric_limits<int>::max()) return Error{"the ladder is full"};
    return Pairing{.round = last + 1, .first = challenger, .second = challenged};
}

int count_rounds(const Event& event) {
    const Roster roster{event};
    return static_cast<int>(schedule_of(event.format, roster).size());
}

int count_finished_rounds(const Event& event) {
    const Roster roster{event};
    const std::vector<Round> rounds = schedule_of(event.format, roster);
    return static_cast<int>(std::ranges::find_if_not(rounds, is_finished) - rounds.begin());
}

bool is_over(const Event& event) {
    if (event.is_closed) return true;
    if (event.field <= 0 || event.format == Format::ladder) return false;
    const Roster roster{event};
    return std::ranges::all_of(schedule_of(event.format, roster), is_finished);
}

}  // namespace ldb::club
