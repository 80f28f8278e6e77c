#include "tui/widgets/line_editor.h"

#include <algorithm>

#include "base/charset.h"
#include "base/printable.h"

namespace ldb::tui {

LineEditor::LineEditor(int most_columns, std::string_view text)
    : most_columns_{most_columns}, characters_{to_characters(text)}, cursor_{characters_.size()} {}

LineEditor::State LineEditor::handle(const Input& input) {
    constexpr char32_t kClearKey = 'U' - '@';
    if (input.key == Key::enter) return State::entered;
    if (input.key == Key::escape || input.key == Key::interrupt) return State::abandoned;
    if (input.key == Key::left && cursor_ > 0) --cursor_;
    if (input.key == Key::right && cursor_ < characters_.size()) ++cursor_;
    if (input.key == Key::home) cursor_ = 0;
    if (input.key == Key::end) cursor_ = characters_.size();
    if (input.key == Key::backspace && cursor_ > 0) characters_.erase(--cursor_, 1);
    if (input.key != Key::character) return State::editing;
    if (input.character == kClearKey) {
        characters_.clear();
        cursor_ = 0;
    } else if (input.character >= ' ' &&
               columns_of(text()) + columns_of(input.character) <= most_columns_) {
        characters_.insert(cursor_++, 1, input.character);
    }
    return State::editing;
}

std::string LineEditor::text() const {
    return to_utf8(characters_);
}

void LineEditor::draw(Canvas& canvas, const Area& area) const {
    canvas.fill(area);
    const auto room = static_cast<std::size_t>(area.rows) * static_cast<std::size_t>(area.columns);
    Spot spot{area.row, area.column};
    for (std::size_t i = cursor_ > room ? cursor_ - room : 0; i <= characters_.size(); ++i) {
        const std::string character = to_utf8(characters_.substr(i, 1));
        if (spot.column + columns_of(character) > area.right() + 1) {
            spot = {spot.row + 1, area.column};
        }
        if (spot.row > area.bottom()) break;
        if (i == cursor_) canvas.cursor = spot;
        spot.column = canvas.write(spot.row, spot.column, character);
    }
}

}  // namespace ldb::tui
