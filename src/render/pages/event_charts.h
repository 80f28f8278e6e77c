// The parts of the published pages that are more picture than list. Each returns HTML.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "club/event_rows.h"

namespace ldb::render {

// Escaped, and kept from turning its neighbours round if it is written from right to left.
std::string name_html(std::string_view name);
// One player's line of a table: `label` is HTML.
std::string seat_html(std::string_view look, std::string_view label, std::string_view score);

std::string cross_table_html(std::span<const club::StandingRow> players,
                             std::span<const club::TableRow> tables);
std::string bracket_html(const club::Event& event);

// The ratings that a page's graphs span. They share it, so that they can be compared.
struct RatingScale {
    double low = club::kFirstRating;
    double high = club::kFirstRating;
};

RatingScale scale_for(const club::EventView& view);
std::string rating_graph_html(const club::Rating& rating, RatingScale scale);

}  // namespace ldb::render
