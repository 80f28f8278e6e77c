// The small pieces that a club's published pages are made of. Those named `_html` return HTML.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "club/event_rows.h"

namespace ldb::render {

// Two headings of a table, which leave more room for the names on a phone.
inline constexpr std::string_view kWonAndLostHtml =
    R"(<th><span class="wide">Won</span><abbr class="short" title="Won">W</abbr></th>)"
    R"(<th><span class="wide">Lost</span><abbr class="short" title="Lost">L</abbr></th>)";

// Someone who gave no name may go by their address, which must not be published.
std::string without_domains(std::string_view name);
club::EventView fit_to_publish(club::EventView view);

// "3 Mar 2027", in UTC. Empty for a time that cannot be meant.
std::string date_of(std::int64_t time);
// "3 Mar 2027, 14:05 UTC", or empty likewise.
std::string date_and_time_of(std::int64_t time);

// Escaped, and kept from turning its neighbours round if it is written from right to left.
std::string name_html(std::string_view name);
// The same, as a link that opens that player's row of the standings on `page`.
std::string player_link_html(int entrant, std::string_view name, std::string_view page = "");
// `text` and `label` are HTML.
std::string note_html(std::string_view text);
// One player's line of a table.
std::string seat_html(std::string_view look, std::string_view label, std::string_view score);
// A table as one of its players sees it: the opponent, and how it stands. `caption` may be empty.
std::string opponent_html(const club::TableRow& table, int entrant, const club::Event& event,
                          std::string_view caption);
// "playing", or "unfinished" once the director has closed the event.
std::string_view state_of_open_table(const club::Event& event);

}  // namespace ldb::render
