#include "tui/table/messages.h"

#include <algorithm>

#include "base/printable.h"
#include "base/text.h"

namespace ldb::tui {

namespace {

// Those after the ending, if there is one.
std::vector<std::string> events_of_this_game(const session::TableView& view) {
    const auto ending = std::find(view.events.rbegin(), view.events.rend(), view.ending);
    return {ending.base(), view.events.end()};
}

}  // namespace

int rows_for_events(const session::TableView& view, int columns) {
    return static_cast<int>(wrapped(join(events_of_this_game(view), " "), columns).size()) +
           (view.ending.empty() ? 0 : 1);
}

void write_events(Canvas& canvas, const Area& area, const session::TableView& view) {
    const int used = view.ending.empty()
                         ? 0
                         : canvas.write_wrapped({area.row, area.column, 1, area.columns},
                                                "Game over: " + view.ending, kBold);
    if (used < area.rows)
        write_latest(canvas, {area.row + used, area.column, area.rows - used, area.columns},
                     events_of_this_game(view), " ", {});
}

void write_latest(Canvas& canvas, const Area& area, std::vector<std::string> texts,
                  std::string_view separator, Style style) {
    while (texts.size() > 1 &&
           std::ssize(wrapped(join(texts, separator), area.columns)) > area.rows) {
        texts.erase(texts.begin());
    }
    canvas.write_wrapped(area, join(texts, separator), style);
}

bool repeats_message(const session::TableView& view, const std::string& notice) {
    return std::ranges::any_of(split_lines(view.received), [&](std::string_view line) {
        return !line.empty() && notice.ends_with(line);
    });
}

}  // namespace ldb::tui
