#include "cli/screens/event_screen.h"

#include "tui/screens/event_screen.h"
#include "tui/table/dialogs.h"

namespace ldb::cli {

void show_events(tui::Terminal& terminal, std::span<const club::EventView> views,
                 std::size_t first) {
    if (views.empty()) return;
    tui::EventScreen screen{views, first};
    while (true) {
        const auto request =
            screen.handle(terminal.exchange([&](tui::Canvas& canvas) { screen.draw(canvas); }));
        if (request == tui::EventRequest::leave) return;
        if (request == tui::EventRequest::help) show_page(terminal, tui::event_help());
    }
}

}  // namespace ldb::cli
