#include "club/event_rows.h"

#include <algorithm>
#include <cmath>

#include "base/printable.h"
#include "club/pairing.h"
#include "club/roster.h"

namespace ldb::club {

Progress progress_of(const EventView& view) {
    using enum Progress::State;
    const Event& event = view.event;
    const auto finished = std::ranges::count_if(
        event.pairings, [](const Pairing& pairing) { return pairing.outcome.has_value(); });
    return {.format = event.format,
            .state = is_over(event)    ? over
                     : event.field > 0 ? playing
                                       : entering,
            .entrants = static_cast<int>(event.entrants.size()),
            .open_tables = static_cast<int>(std::ssize(event.pairings) - finished),
            .finished_tables = static_cast<int>(finished),
            .finished_rounds = count_finished_rounds(event),
            .rounds = count_rounds(event),
            .winner = winners_name(view)};
}

std::vector<StandingRow> standing_rows(const EventView& view) {
    const Roster roster{view.event};
    std::vector<StandingRow> rows;
    for (const Standing& standing : standings(view.event)) {
        const Entrant& entrant = roster[roster.find(standing.entrant).value_or(0)];
        StandingRow row{standing, printable(entrant.name)};
        row.has_withdrawn = entrant.has_withdrawn;
        if (const auto rated = view.ratings.find(entrant.number); rated != view.ratings.end()) {
            row.rating = bounded_rating(rated->second.value);
        }
        if (!rows.empty() && rows.back().place == row.place) {
            rows.back().shares_place = true;
            row.shares_place = true;
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

std::vector<TableRow> table_rows(const EventView& view) {
    const Roster roster{view.event};
    std::vector<TableRow> rows;
    for (const Meeting& meeting : roster.meetings()) {
        const auto seat = [&](Player player, int score) {
            return TableRow::Seat{.entrant = roster[player].number,
                                  .name = printable(roster[player].name),
                                  .score = score,
                                  .has_won = meeting.winner == player};
        };
        TableRow row{.round = meeting.round,
                     .first = seat(meeting.first, meeting.first_score),
                     .second = seat(meeting.second, meeting.second_score),
                     .time = meeting.time,
                     .has_score = meeting.has_score && !meeting.is_void};
        if (meeting.index < view.table_ids.size())
            row.id = printable(view.table_ids[meeting.index]);
        const auto& outcome = view.event.pairings[meeting.index].outcome;
        if (meeting.is_over() && outcome) row.decision = outcome->decision;
        if (const auto wait = view.waits.find(meeting.index); wait != view.waits.end())
            row.wait = wait->second;
        rows.push_back(std::move(row));
    }
    return rows;
}

std::int64_t known_wait(const Wait& wait, std::int64_t now) {
    const std::int64_t when_reported = wait.reported_at - wait.since;
    const bool is_stale =
        wait.reported_at != 0 && when_reported < kSlowTurn && wait.notice_ends == 0;
    return std::max<std::int64_t>(0, is_stale ? when_reported : now - wait.since);
}

void put_slowest_first(std::vector<TableRow>& rows, std::int64_t now) {
    std::ranges::stable_sort(rows, std::greater{}, [&](const TableRow& row) {
        return row.decision ? -2 : row.wait ? known_wait(*row.wait, now) : -1;
    });
}

void put_newest_first(std::vector<TableRow>& rows) {
    std::ranges::reverse(rows);
    std::ranges::stable_sort(rows, [](const TableRow& a, const TableRow& b) {
        return b.decision && (!a.decision || a.time > b.time);
    });
}

std::optional<std::string> winners_name(const EventView& view) {
    const auto number = winner_of(view.event);
    if (!number) return std::nullopt;
    const Roster roster{view.event};
    return printable(roster[roster.find(*number).value_or(0)].name);
}

double bounded_rating(double value) {
    return std::isnan(value) ? kFirstRating : std::clamp(value, -9999.0, 9999.0);
}

}  // namespace ldb::club
