#include "tui/entry/turn_editors.h"

#include "tui/entry/checker_first_editor.h"
#include "tui/entry/die_first_editor.h"
#include "tui/table/table_drawing.h"

namespace ldb::tui {

void draw_typed_play(Canvas& canvas, const TurnEditor& editor, const std::string& news,
                     Style style) {
    if (editor.typed().empty()) return;
    const int row = last_row(canvas);
    canvas.fill({row, 0, 1, canvas.columns()});
    const int end = canvas.write(row, canvas.write(row, 0, "Move: "), editor.typed(), kBold);
    canvas.cursor = Spot{row, end};
    canvas.write_wrapped({row, end + 3, 1, canvas.columns() - end - 3}, news, style);
}

std::unique_ptr<TurnEditor> make_turn_editor(const rules::Position& position, Heading heading,
                                             Layout layout) {
    if (layout.is_standard()) return std::make_unique<CheckerFirstEditor>(position, layout.home);
    return std::make_unique<DieFirstEditor>(position, heading);
}

}  // namespace ldb::tui
