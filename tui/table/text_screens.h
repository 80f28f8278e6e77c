// The screens that are only text: help, dice statistics and details.
#pragma once

#include <string>

#include "tui/table/table_drawing.h"

namespace ldb::tui {

struct Page {
    std::string title;
    std::string text;
};

Page control_help();
Page replay_help();
Page event_help();
Page table_list_help();
Page drill_help();

// For every roll that has been played.
Page dice_statistics(const record::Match& match);

std::string describe_ids(const rules::Position& position);
// The position's IDs, and in full what the screen may have had to cut.
Page table_details(const TableView& view, const std::vector<std::string>& notices, Layout layout);

}  // namespace ldb::tui
