// An event's standings and tables as rows, which mails, screens, pages and JSON all show alike.
// Their text is printable and their numbers are in bounds, whatever the view holds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "club/event_view.h"
#include "club/standings.h"

namespace ldb::club {

struct StandingRow : Standing {
    std::string name;
    double rating = kFirstRating;
    bool has_withdrawn = false;
    bool shares_place = false;

    [[nodiscard]] int played() const { return won + lost; }
};

struct TableRow {
    struct Seat {
        int entrant = 0;
        std::string name;
        int score = 0;
        bool has_won = false;
    };

    // Empty if the pairing never had a table.
    std::string id;
    int round = 0;
    Seat first;
    Seat second;
    // Once it is over.
    std::optional<Decision> decision;
    std::int64_t time = 0;
    bool has_score = true;

    [[nodiscard]] bool is_void() const { return decision && !first.has_won && !second.has_won; }
};

// The best first.
std::vector<StandingRow> standing_rows(const EventView& view);
// By round.
std::vector<TableRow> table_rows(const EventView& view);
// Open tables, and then results from the latest back.
void put_newest_first(std::vector<TableRow>& rows);
std::optional<std::string> winners_name(const EventView& view);

// A rating that can be printed and drawn, even if `value` is no number.
double bounded_rating(double value);

}  // namespace ldb::club
