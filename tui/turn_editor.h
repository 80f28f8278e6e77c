// A play being put together, step by step, by keys, arrows or mouse. Nothing here is final.
#pragma once

#include <optional>
#include <string>

#include "base/result.h"
#include "rules/dice.h"
#include "rules/play.h"
#include "tui/board_view.h"
#include "tui/input.h"

namespace ldb::tui {

class TurnEditor {
public:
    TurnEditor(const rules::Board& start, rules::Dice dice, Heading heading)
        : start_{start}, dice_{dice}, heading_{heading} {}

    // Whether the input is one for entering steps, given what has been typed so far.
    [[nodiscard]] bool wants(const Input& input) const;
    // A refusal uses the screen's numbers.
    Status handle(const Input& input);
    // Takes a typed digit that was waiting for a second as the whole point.
    Status finish_number();

    void set(const rules::Play& play);
    void undo() { set(play_.without_last()); }

    [[nodiscard]] const rules::Play& play() const { return play_; }
    [[nodiscard]] rules::Board board() const { return after(start_, play_); }
    // What to do next, in a line.
    [[nodiscard]] std::string guidance() const;
    void mark(BoardView& view) const;

private:
    Status take_digit(int digit);
    Status choose_die(int die);
    Status step_from_screen(int on_screen);
    Status step(int from, int die);
    Status bear_off();
    Status choose_place(int point);
    void move_cursor(int by);

    [[nodiscard]] bool has_checker(int on_screen) const;
    // The steps that lead on to a legal play, of the chosen die or checker if there is one.
    [[nodiscard]] std::vector<rules::Step> options() const;

    rules::Board start_;
    rules::Dice dice_;
    Heading heading_;
    rules::Play play_;
    std::optional<int> die_;
    std::optional<int> first_digit_;
    std::optional<int> picked_up_;
    std::optional<int> cursor_;
};

}  // namespace ldb::tui
