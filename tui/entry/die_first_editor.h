// The keys of 1993: a die, and then the point to play it from.
#pragma once

#include "tui/entry/turn_editor.h"

namespace ldb::tui {

class DieFirstEditor : public TurnEditor {
public:
    DieFirstEditor(const rules::Position& position, Heading heading)
        : TurnEditor{position, heading, false} {}

    [[nodiscard]] bool wants(const Input& input) const override;
    Status handle(const Input& input) override;
    Status finish_typing() override;
    void set(const rules::Play& play) override;
    [[nodiscard]] std::string guidance() const override;
    void mark(BoardView& view) const override;

private:
    Status take_digit(int digit);
    Status choose_die(int die);
    Status step_from_screen(int on_screen);
    Status step(int from, int die);
    Status bear_off();
    Status choose_place(int point);

    [[nodiscard]] rules::Board board() const { return draft_.board(); }
    [[nodiscard]] bool has_checker(int on_screen) const;
    // The steps that lead on to a legal play, of the chosen die or checker if there is one.
    [[nodiscard]] std::vector<rules::Step> options() const;

    std::optional<int> die_;
    std::optional<int> first_digit_;
    std::optional<int> picked_up_;
};

}  // namespace ldb::tui
