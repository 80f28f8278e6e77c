// An event in plain text, for mails and the terminal. Every line ends in LF.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "club/digest.h"
#include "club/event_rows.h"
#include "club/event_view.h"
#include "club/pairing.h"

namespace ldb::words {

inline constexpr int kEventColumns = 72;

// "entering", "playing" or "over"
std::string_view state_of(const club::Event& event);

// A line on how the event stands, and then the standings.
std::string describe_standings(const club::EventView& view);
// The open ones, the slowest first, and then the results by round. Empty while there are none.
std::string describe_tables(const club::EventView& view);
// In the order given.
std::string describe_ratings(std::span<const club::RatedPlayer> players);

// For a mail: a heading, and the rows that its reader is shown. A row of dots stands for any
// others.
std::vector<std::vector<std::string>> standings_cells(const club::Digest& digest, int reader);
// Those as columns, after an empty line.
std::string as_columns(const std::vector<std::vector<std::string>>& rows);
std::string describe_members(std::span<const club::MemberView> members);

// The parts of those, for screens and pages.

// "round 2 of 5", "won by Ann"
std::string describe(const club::Progress& progress);
// The same, unless a member has not heard from the director.
std::string describe_progress(const club::EventView& view);
// For a member: how old the view is, and whether they play as a guest. Empty for the director.
std::string describe_membership(const club::EventView& view);
// Why a challenge makes no table, as a clause. `name` is whom it was meant for.
std::string describe(club::Obstacle obstacle, const std::string& name);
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
    // The id of the table that it shows, if any.
    std::string table;
};

std::vector<EventLine> standings_lines(const club::EventView& view, int columns);
std::vector<EventLine> tables_lines(const club::EventView& view, int columns);

}  // namespace ldb::words
