// What has happened and what has been said, below the board.
#pragma once

#include <string>

#include "session/tables/table_view.h"
#include "tui/terminal/canvas.h"

namespace ldb::tui {

inline constexpr int kCommentColumns = 56;
inline constexpr int kCommentRows = 2;

// Whether the notice only brings words that the view holds too.
bool repeats_message(const session::TableView& view, const std::string& notice);

// Where the comment that goes with my move is typed, in an area of messages.
Area comment_area(const Canvas& canvas, const Area& messages);
// `unsent` waits to go with my next move.
void draw_messages(Canvas& canvas, const Area& area, const session::TableView& view,
                   const std::string& unsent);

}  // namespace ldb::tui
