// Sets up a position to play from.
#pragma once

#include <optional>
#include <string>

#include "rules/position.h"
#include "tui/terminal/canvas.h"
#include "tui/widgets/line_editor.h"

namespace ldb::tui {

// The user is the first side.
class BoardEditor {
public:
    enum class State { editing, evaluating, done, abandoned };

    BoardEditor(const rules::Position& start, rules::BySide<char> letters, Layout layout)
        : position_{start}, letters_{letters}, layout_{layout} {}

    [[nodiscard]] const rules::Position& position() const { return position_; }
    void draw(Canvas& canvas) const;
    State handle(const Input& input);

private:
    void move_cursor(Key key);
    void add_checker(rules::Side side);
    void remove_checker();
    void set_board(const rules::Board& mine);
    void end_crawford_game();
    void turn_cube();
    void add_die(int pips);
    Status set_score(std::string_view text);
    void type_score(const Input& input);

    rules::Position position_;
    rules::BySide<char> letters_;
    Layout layout_;
    // In the user's numbering; kBar stands for both bars.
    int cursor_ = 6;
    // A die that waits for the second.
    std::optional<int> die_;
    std::optional<LineEditor> score_;
    std::string error_;
};

}  // namespace ldb::tui
