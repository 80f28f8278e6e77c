// What has happened and what has been said, below the board.
#pragma once

#include <string>
#include <vector>

#include "session/tables/table_view.h"
#include "tui/terminal/canvas.h"

namespace ldb::tui {

inline constexpr int kLabelColumns = 5;
inline constexpr int kCommentColumns = 56;
inline constexpr int kCommentRows = 2;

// Whether the notice only brings words that the view holds too.
bool repeats_message(const session::TableView& view, const std::string& notice);

// The latest matter most, so it is the earliest that give way.
void write_latest(Canvas& canvas, const Area& area, std::vector<std::string> texts,
                  std::string_view separator, Style style);

// The latest events that fit. If a game has ended among them, that comes first in any case.
void write_events(Canvas& canvas, const Area& area, const session::TableView& view);
int rows_for_events(const session::TableView& view, int columns);

}  // namespace ldb::tui
