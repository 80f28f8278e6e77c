// An event in plain text, for mails and the terminal. Every line ends in LF.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "club/event_rows.h"
#include "club/event_view.h"

namespace ldb::words {

inline constexpr int kEventColumns = 72;

// "entering", "playing" or "over"
std::string_view state_of(const club::Event& event);

// A line on how the event stands, and then the standings.
std::string describe_standings(const club::EventView& view);
// By round. Empty while there are none.
std::string describe_tables(const club::EventView& view);
// In the order given.
std::string describe_ratings(std::span<const club::RatedPlayer> players);

// The parts of those, for screens and pages.

// "round 2 of 5", "won by Ann"
std::string describe_progress(const club::EventView& view);
// "Round 2", "Semi-finals", of an event with that many rounds.
std::string describe_round(club::Format format, int round, int rounds);
// The heading that a table is listed under. A ladder has no rounds to speak of.
std::string describe_group(const club::TableRow& row, club::Format format, int rounds);
// "3", or "3=" if it is shared.
std::string describe_place(const club::StandingRow& row);
// "on time". Empty for a table that was played out.
std::string_view describe(club::Decision decision);
// The same for a table that is over, which may be nobody's win.
std::string_view describe_ending(const club::TableRow& row);

struct EventLine {
    std::string text;
    bool is_heading = false;
    // It is about the view's `me`.
    bool is_mine = false;
};

std::vector<EventLine> standings_lines(const club::EventView& view, int columns);
std::vector<EventLine> tables_lines(const club::EventView& view, int columns);

}  // namespace ldb::words
