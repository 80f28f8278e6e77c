#include "club/pairing.h"

#include <algorithm>
#include <limits>

#include "club/roster.h"
#include "club/schedule.h"

namespace ldb::club {
namespace {

bool is_finished(const Round& round) {
    return std::ranges::all_of(round, &Fixture::is_over);
}

Obstacle obstacle_in_tables(const Roster& roster, Player challenger, Player challenged) {
    int asked = 0;
    int mine = 0;
    int theirs = 0;
    for (const Meeting& meeting : roster.meetings()) {
        if (meeting.is_over()) continue;
        const bool is_mine = meeting.first == challenger || meeting.second == challenger;
        const bool is_theirs = meeting.first == challenged || meeting.second == challenged;
        if (is_mine && is_theirs) return Obstacle::already_playing;
        if (meeting.first == challenger) ++asked;
        if (is_mine) ++mine;
        if (is_theirs) ++theirs;
    }
    if (asked >= kMostChallenges) return Obstacle::too_many_challenges;
    if (mine >= kMostLadderTables) return Obstacle::too_many_tables;
    return theirs >= kMostLadderTables ? Obstacle::opponent_is_busy : Obstacle::none;
}

struct Unpaired {
    int round = 0;
    Player first = 0;
    Player second = 0;
};

// By round.
std::vector<Unpaired> unpaired_fixtures(Format format, const Roster& roster) {
    std::vector<Unpaired> unpaired;
    int number = 0;
    for (const Round& round : schedule_of(format, roster)) {
        ++number;
        for (const Fixture& fixture : round) {
            if (fixture.first && fixture.second && fixture.meeting == nullptr)
                unpaired.push_back({number, *fixture.first, *fixture.second});
        }
    }
    return unpaired;
}

std::vector<Unpaired> with_room(std::vector<Unpaired> unpaired, const Roster& roster,
                                const Event& event, const std::function<bool(int)>& is_available) {
    std::vector<int> paired(roster.size());
    std::vector<int> open(roster.size());
    for (const Meeting& meeting : roster.meetings()) {
        for (const Player player : {meeting.first, meeting.second}) {
            ++paired[player];
            if (!meeting.is_over()) ++open[player];
        }
    }
    std::ranges::stable_sort(
        unpaired, {}, [&](const Unpaired& one) { return paired[one.first] + paired[one.second]; });
    std::vector<std::optional<bool>> is_there(roster.size());
    // A match can take months, so a latecomer's first opponent takes one table more. But those who
    // were promised one at a time get no second.
    const auto room_against = [&](Player opponent) {
        const bool is_new =
            roster[opponent].seed > event.field && paired[opponent] + open[opponent] == 0;
        return event.at_once + (is_new && event.at_once > 1 ? 1 : 0);
    };
    const auto is_free = [&](Player player, Player opponent) {
        if (open[player] >= room_against(opponent)) return false;
        std::optional<bool>& known = is_there[player];
        if (!known) known = !is_available || is_available(roster[player].number);
        return *known;
    };
    std::vector<Unpaired> due;
    for (const Unpaired& one : unpaired) {
        if (!roster[one.first].has_withdrawn && !roster[one.second].has_withdrawn) {
            if (!is_free(one.first, one.second) || !is_free(one.second, one.first)) continue;
            ++open[one.first];
            ++open[one.second];
        }
        due.push_back(one);
    }
    return due;
}

}  // namespace

std::vector<Pairing> due_pairings(const Event& event,
                                  const std::function<bool(int)>& is_available) {
    if (event.is_closed || event.format == Format::ladder) return {};
    const Roster roster{event};
    std::vector<Unpaired> unpaired = unpaired_fixtures(event.format, roster);
    if (event.format == Format::round_robin)
        unpaired = with_room(std::move(unpaired), roster, event, is_available);
    std::vector<Pairing> due;
    due.reserve(unpaired.size());
    for (const Unpaired& one : unpaired)
        due.push_back({one.round, roster[one.first].number, roster[one.second].number});
    return due;
}

Result<Pairing, Obstacle> challenge(const Event& event, int challenger, int challenged,
                                    std::int64_t now) {
    if (event.format != Format::ladder) return Obstacle::not_a_ladder;
    if (event.is_closed) return Obstacle::over;
    if (event.field <= 0) return Obstacle::not_started;
    const Roster roster{event};
    const auto first = roster.find(challenger);
    const auto second = roster.find(challenged);
    if (!first || roster[*first].has_withdrawn) return Obstacle::not_in_it;
    if (!second) return Obstacle::nobody_so_called;
    if (*first == *second) return Obstacle::themselves;
    if (roster[*second].has_withdrawn) return Obstacle::has_left;
    if (const Obstacle obstacle = obstacle_in_tables(roster, *first, *second);
        obstacle != Obstacle::none)
        return obstacle;
    int last = 0;
    for (const Pairing& pairing : event.pairings) {
        last = std::max(last, pairing.round);
        const auto& outcome = pairing.outcome;
        if (pairing.first == challenger && pairing.second == challenged && outcome &&
            outcome->winner != challenger && !is_played_out(outcome->decision) &&
            outcome->time + kWaitAfterForfeit > now)
            return Obstacle::left_last_table;
    }
    if (last == std::numeric_limits<int>::max()) return Obstacle::over;
    return Pairing{.round = last + 1, .first = challenger, .second = challenged};
}

int count_rounds(const Event& event) {
    const Roster roster{event};
    return static_cast<int>(schedule_of(event.format, roster).size());
}

int count_finished_rounds(const Event& event) {
    const Roster roster{event};
    const std::vector<Round> rounds = schedule_of(event.format, roster);
    if (event.format != Format::round_robin)
        return static_cast<int>(std::ranges::find_if_not(rounds, is_finished) - rounds.begin());
    std::ptrdiff_t all = 0;
    std::ptrdiff_t over = 0;
    for (const Round& round : rounds) {
        all += std::ssize(round);
        over += std::ranges::count_if(round, &Fixture::is_over);
    }
    return all == 0 ? 0 : static_cast<int>(over * std::ssize(rounds) / all);
}

bool is_over(const Event& event) {
    if (event.is_closed) return true;
    if (event.field <= 0 || event.format == Format::ladder) return false;
    const Roster roster{event};
    return std::ranges::all_of(schedule_of(event.format, roster), is_finished);
}

}  // namespace ldb::club
