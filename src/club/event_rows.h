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
    std::optional<Wait> wait;

    [[nodiscard]] bool is_void() const { return decision && !first.has_won && !second.has_won; }
};

// How far an event has got.
struct Progress {
    enum class State { entering, playing, over };

    Format format = Format::round_robin;
    State state = State::entering;
    int entrants = 0;

    int open_tables = 0;
    int finished_tables = 0;
    int finished_rounds = 0;
    int rounds = 0;
    std::optional<std::string> winner;
};
Progress progress_of(const EventView& view);

// The best first.
std::vector<StandingRow> standing_rows(const EventView& view);
// By round.
std::vector<TableRow> table_rows(const EventView& view);
// Open tables, and then results from the latest back.
void put_newest_first(std::vector<TableRow>& rows);
// Open tables by how long they are known to have waited, and then the rest as they were.
void put_slowest_first(std::vector<TableRow>& rows, std::int64_t now);
// A report that shows no slow turn is soon out of date, and one that does holds until the next.
std::int64_t known_wait(const Wait& wait, std::int64_t now);
std::optional<std::string> winners_name(const EventView& view);

// A rating that can be printed and drawn, even if `value` is no number.
double bounded_rating(double value);

}  // namespace ldb::club
