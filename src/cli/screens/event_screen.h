// The loop that runs the screen of events.
#pragma once

#include <cstddef>
#include <span>

#include "club/event_view.h"
#include "tui/terminal/terminal.h"

namespace ldb::cli {

// Opens at views[first], and returns when the user leaves, or at once if there are none.
void show_events(tui::Terminal& terminal, std::span<const club::EventView> views,
                 std::size_t first);

}  // namespace ldb::cli
