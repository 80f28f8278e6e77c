// What the user did, in terms that need no terminal.
#pragma once

namespace ldb::tui {

enum class Key {
    // No key came in the time allowed, or the screen only needs drawing again.
    idle,
    character,
    enter,
    escape,
    backspace,
    tab,
    left,
    right,
    up,
    down,
    home,
    end,
    page_up,
    page_down,
    f1,
    f2,
    f3,
    // A click on a place of the board, on the dice, or on a line of a list.
    point,
    dice,
    row,
    // The button that went down on one place has come up on another.
    drag,
    // A signal, or the terminal has gone.
    interrupt,
};

struct Input {
    Key key = Key::idle;
    char32_t character = 0;
    // Which point or row.
    int index = 0;
    // Where a drag began.
    int from = 0;

    static constexpr Input typed(char32_t c) { return {Key::character, c}; }

    // The ASCII character in lower case; 0 for any other input.
    [[nodiscard]] constexpr char letter() const {
        if (key != Key::character || character > '~') return 0;
        return static_cast<char>(character >= 'A' && character <= 'Z' ? character + 32 : character);
    }
};

}  // namespace ldb::tui
