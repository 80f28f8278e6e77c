#include "tui/entry/turn_editor.h"

#include <algorithm>

#include "rules/legal_plays.h"
#include "tui/table/table_drawing.h"

namespace ldb::tui {

void TurnEditor::set(const rules::Play& play) {
    draft_.play = play;
    cursor_.reset();
}

Result<rules::Play> TurnEditor::whole_play() const {
    const auto legal = check_play(draft_.start, draft_.dice, draft_.play);
    if (!legal) return legal.error();
    return draft_.play;
}

void TurnEditor::mark(BoardView& view) const {
    view.position.board = draft_.board();
    view.highlight_difference(view.me, draft_.board(), draft_.start);
    view.cursor = cursor_;
    view.dice = draft_.dice_left();
    view.roller = view.me;
}

bool TurnEditor::is_arrow(const Input& input) {
    return input.key == Key::left || input.key == Key::right || input.key == Key::up ||
           input.key == Key::down;
}

void TurnEditor::move_cursor(const Input& input, std::vector<int> places) {
    if (places.empty()) return;
    // The top row and then the bottom one, each from the left.
    std::ranges::sort(places, {}, [&](int point) {
        const int on_screen = screen_point(point, heading_);
        const bool is_top = on_screen > 12;
        return std::pair{!is_top, is_top == is_mirrored_ ? on_screen : -on_screen};
    });
    places.erase(std::unique(places.begin(), places.end()), places.end());
    const int by = input.key == Key::left || input.key == Key::up ? -1 : 1;
    const auto at = std::ranges::find(places, cursor_) - places.begin();
    const auto count = std::ssize(places);
    cursor_ = places[static_cast<std::size_t>(at == count ? 0 : (at + by + count) % count)];
}

void draw_typed_play(Canvas& canvas, const TurnEditor& editor, const std::string& news,
                     Style style) {
    if (editor.typed().empty()) return;
    const int row = last_row(canvas);
    canvas.fill({row, 0, 1, canvas.columns()});
    const int end = canvas.write(row, canvas.write(row, 0, "Move: "), editor.typed(), kBold);
    canvas.cursor = Spot{row, end};
    canvas.write_wrapped({row, end + 3, 1, canvas.columns() - end - 3}, news, style);
}

}  // namespace ldb::tui
