#include "club/standings.h"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "club/pairing.h"
#include "club/roster.h"
#include "club/schedule.h"

namespace ldb::club {
namespace {

// What places a player, the weightiest first. More is better.
using Merit = std::array<std::int64_t, 3>;

void add_points(int& sum, int points) {
    sum += std::min(points, std::numeric_limits<int>::max() - sum);
}

// As in chess: the results of such a player would favour whoever happened to meet them early.
std::vector<bool> early_leavers(const Event& event, const Roster& roster) {
    std::vector<std::size_t> played(roster.size());
    for (const Meeting& meeting : roster.meetings()) {
        if (!meeting.winner || !meeting.was_played) continue;
        ++played[meeting.first];
        ++played[meeting.second];
    }
    std::vector<bool> leavers(roster.size());
    if (event.format != Format::round_robin || event.placing != Placing::fair) return leavers;
    for (Player player = 0; player < roster.size(); ++player)
        leavers[player] = roster[player].has_withdrawn && 2 * played[player] + 1 < roster.playing();
    return leavers;
}

void add_result(Standing& standing, const Meeting& meeting, Player player) {
    const bool is_first = player == meeting.first;
    ++(meeting.winner == player ? standing.won : standing.lost);
    add_points(standing.points_for, is_first ? meeting.first_score : meeting.second_score);
    add_points(standing.points_against, is_first ? meeting.second_score : meeting.first_score);
}

std::vector<Standing> tally(const Event& event, const Roster& roster) {
    const std::vector<bool> leavers = early_leavers(event, roster);
    std::vector<Standing> all(roster.size());
    for (Player player = 0; player < roster.size(); ++player) {
        all[player].entrant = roster[player].number;
    }
    for (const Meeting& meeting : roster.meetings()) {
        if (!meeting.winner) continue;
        for (const Player player : {meeting.first, meeting.second}) {
            if (leavers[player] || !leavers[meeting.other_than(player)])
                add_result(all[player], meeting, player);
        }
    }
    return all;
}

std::vector<Merit> round_robin_merits(const Roster& roster, const std::vector<Standing>& all) {
    std::vector<Merit> merits;
    merits.reserve(all.size());
    for (const Standing& one : all) {
        merits.push_back({one.won, 0, one.points_for - one.points_against});
    }
    for (const Meeting& meeting : roster.meetings()) {
        const bool are_tied =
            all[meeting.first].won == all[meeting.second].won &&
            roster[meeting.first].has_withdrawn == roster[meeting.second].has_withdrawn;
        if (meeting.winner && are_tied) ++merits[*meeting.winner][1];
    }
    return merits;
}

// The last round that each reached, and whether they are still in.
std::vector<Merit> knockout_merits(const Roster& roster) {
    std::vector<Merit> merits(roster.size());
    std::int64_t number = 0;
    for (const Round& round : schedule_of(Format::knockout, roster)) {
        ++number;
        for (const Fixture& fixture : round) {
            for (const auto& player : {fixture.first, fixture.second}) {
                if (!player) continue;
                merits[*player] = {number,
                                   !fixture.is_over() || fixture.winner() == player ? 1 : 0};
            }
        }
    }
    return merits;
}

std::vector<Merit> ladder_merits(const Roster& roster) {
    std::vector<Meeting> results = roster.meetings();
    std::ranges::stable_sort(results, {}, &Meeting::time);
    std::vector<Player> rungs(roster.size());
    std::iota(rungs.begin(), rungs.end(), Player{0});
    std::vector<std::size_t> rung_of = rungs;
    for (const Meeting& result : results) {
        if (!result.winner) continue;
        const Player winner = *result.winner;
        const std::size_t taken = rung_of[result.other_than(winner)];
        if (rung_of[winner] < taken) continue;
        for (std::size_t rung = rung_of[winner]; rung > taken; --rung) {
            rungs[rung] = rungs[rung - 1];
            rung_of[rungs[rung]] = rung;
        }
        rungs[taken] = winner;
        rung_of[winner] = taken;
    }
    std::vector<Merit> merits;
    merits.reserve(rung_of.size());
    for (const std::size_t rung : rung_of) merits.push_back({-static_cast<std::int64_t>(rung)});
    return merits;
}

std::vector<Merit> merits_of(Format format, const Roster& roster,
                             const std::vector<Standing>& all) {
    switch (format) {
        case Format::knockout: return knockout_merits(roster);
        case Format::ladder: return ladder_merits(roster);
        case Format::round_robin: break;
    }
    return round_robin_merits(roster, all);
}

}  // namespace

std::vector<Standing> standings(const Event& event) {
    const Roster roster{event};
    const std::vector<Standing> all = tally(event, roster);
    const std::vector<Merit> merits = merits_of(event.format, roster, all);
    const auto is_above = [&](Player a, Player b) {
        if (roster[a].has_withdrawn != roster[b].has_withdrawn) return roster[b].has_withdrawn;
        return merits[a] > merits[b];
    };
    std::vector<Player> order(roster.size());
    std::iota(order.begin(), order.end(), Player{0});
    std::ranges::stable_sort(order, is_above);

    // An event that is played to its end has one winner, so there the higher seed parts a tie.
    const int rounds = count_rounds(event);
    const bool needs_winner = rounds > 0 && count_finished_rounds(event) == rounds;
    std::vector<Standing> placed;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const bool is_parted =
            i == 0 || is_above(order[i - 1], order[i]) || (i == 1 && needs_winner);
        const int place = is_parted ? static_cast<int>(i) + 1 : placed.back().place;
        placed.push_back(all[order[i]]);
        placed.back().place = place;
    }
    return placed;
}

std::optional<int> winner_of(const Event& event) {
    if (!is_over(event)) return std::nullopt;
    const std::vector<Standing> placed = standings(event);
    const Roster roster{event};
    const std::vector<Round> rounds = schedule_of(event.format, roster);
    const bool has_void_final = event.format == Format::knockout && !rounds.empty() &&
                                rounds.back()[0].is_over() && !rounds.back()[0].winner();
    if (has_void_final || std::ranges::none_of(roster.meetings(), [](const Meeting& meeting) {
            return meeting.winner.has_value();
        })) {
        return std::nullopt;
    }
    if (placed.size() > 1 && placed[1].place == 1) return std::nullopt;
    return placed.front().entrant;
}

}  // namespace ldb::club
