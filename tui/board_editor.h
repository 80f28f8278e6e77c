// Sets up a position to play from.
#pragma once

#include <string>

#include "rules/position.h"
#include "tui/canvas.h"

namespace ldb::tui {

// The user is the first side.
class BoardEditor {
public:
    enum class State { editing, done, abandoned };

    BoardEditor(const rules::Position& start, rules::BySide<char> letters)
        : position_{start}, letters_{letters} {}

    [[nodiscard]] const rules::Position& position() const { return position_; }
    void draw(Canvas& canvas) const;
    State handle(const Input& input);

private:
    void move_cursor(Key key);
    void add_checker(rules::Side side);
    void remove_checker();
    void set_board(const rules::Board& mine);
    void turn_cube();

    rules::Position position_;
    rules::BySide<char> letters_;
    // In the user's numbering; kBar stands for both bars.
    int cursor_ = 6;
    std::string error_;
};

}  // namespace ldb::tui
