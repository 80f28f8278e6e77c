// Text being typed.
#pragma once

#include <string>
#include <string_view>

#include "tui/terminal/canvas.h"

namespace ldb::tui {

class LineEditor {
public:
    enum class State { editing, entered, abandoned };

    explicit LineEditor(int most_columns = 0, std::string_view text = "");

    // Control-U clears the text.
    State handle(const Input& input);
    [[nodiscard]] std::string text() const;

    // Fills the area row by row, showing the end of a text that is too long, and sets the cursor.
    void draw(Canvas& canvas, const Area& area) const;

private:
    int most_columns_;
    std::u32string characters_;
    std::size_t cursor_;
};

}  // namespace ldb::tui
