#include "cli/screens/event_screen.h"

#include "app/club/views.h"
#include "base/text.h"
#include "session/tables/sitting.h"
#include "tui/screens/event_screen.h"
#include "tui/table/dialogs.h"

namespace ldb::cli {
namespace {

// Waiting times are shown to the minute.
constexpr std::int64_t kSecondsUntilStale = 60;

}  // namespace

TakenOver show_events(tui::Terminal& terminal, app::Client& client, const std::string& id) {
    session::ChangeWatch watch{client};
    watch.has_changed();
    tui::EventScreen screen{app::views_of_events(client), id};
    while (true) {
        if (watch.has_changed() || client.now() >= screen.view().now + kSecondsUntilStale)
            screen.refresh(app::views_of_events(client));
        const auto request =
            screen.handle(terminal.exchange([&](tui::Canvas& canvas) { screen.draw(canvas); }));
        if (request == tui::EventRequest::leave) return std::nullopt;
        if (request == tui::EventRequest::help) show_page(terminal, tui::event_help());
        if (request != tui::EventRequest::board) continue;
        const auto position =
            replay_event_table(terminal, client, screen.view().id, screen.table());
        if (!position) screen.tell(capitalized(position.error().message) + '.');
        if (position && *position) return *position;
    }
}

}  // namespace ldb::cli
