#include "club/event_rows.h"

#include <algorithm>
#include <cmath>

#include "base/printable.h"
#include "club/roster.h"

namespace ldb::club {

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
        rows.push_back(std::move(row));
    }
    return rows;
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
