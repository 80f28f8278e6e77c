// An event's standings, in which a player's row opens to show their own tables. It opens when it is
// the target of the page's address, so it needs no script, and a member can bookmark it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "club/event_rows.h"
#include "render/pages/event_bracket.h"

namespace ldb::render {

std::string standings_html(const club::Event& event, std::span<const club::StandingRow> players,
                           std::span<const club::TableRow> tables, const Bracket& bracket);

// For the top of a long page: the names in alphabetical order, and those links to its parts. Empty
// for a small event.
std::string shortcuts_html(std::span<const club::StandingRow> players, std::string_view links);

}  // namespace ldb::render
