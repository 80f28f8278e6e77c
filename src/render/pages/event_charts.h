// The parts of the published pages that are more picture than list.
#pragma once

#include <span>
#include <string>

#include "club/event_rows.h"

namespace ldb::render {

std::string cross_table_html(std::span<const club::StandingRow> players,
                             std::span<const club::TableRow> tables);
// CSS that hides the element of class "crossing" in a window too narrow for that many players.
std::string cross_table_style(std::size_t players);

// The ratings that a page's graphs span. They share it, so that they can be compared.
struct RatingScale {
    double low = club::kFirstRating;
    double high = club::kFirstRating;
};

RatingScale scale_for(const club::EventView& view);
std::string rating_graph_html(const club::Rating& rating, RatingScale scale);

}  // namespace ldb::render
