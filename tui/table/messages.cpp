#include "tui/table/messages.h"

#include <algorithm>

#include "base/printable.h"
#include "base/text.h"

namespace ldb::tui {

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
