// A play being put together by keys, arrows or mouse. Nothing here is final.
#pragma once

#include <optional>
#include <string>

#include "base/result.h"
#include "tui/board/board_view.h"
#include "tui/entry/typed_entry.h"
#include "tui/terminal/input.h"

namespace ldb::tui {

class TurnEditor {
public:
    TurnEditor(const TurnEditor&) = delete;
    TurnEditor& operator=(const TurnEditor&) = delete;
    virtual ~TurnEditor() = default;

    // Whether the input is one for entering steps, given what has been typed so far.
    [[nodiscard]] virtual bool wants(const Input& input) const = 0;
    // A refusal uses the screen's numbers.
    virtual Status handle(const Input& input) = 0;
    // Before any other key acts: takes what was waiting for more as all that is coming.
    virtual Status finish_typing() = 0;
    virtual void set(const rules::Play& play);
    // What to do next, in a line.
    [[nodiscard]] virtual std::string guidance() const = 0;
    // What is being typed, for the start of the last line.
    [[nodiscard]] virtual std::string typed() const { return {}; }

    [[nodiscard]] const rules::Play& play() const { return draft_.play; }
    // May finish the play if the rules leave no choice. True if it has.
    virtual bool finish_if_forced() { return false; }
    // The play, or why it cannot be sent.
    [[nodiscard]] virtual Result<rules::Play> whole_play() const;
    // Puts the play, the dice that are left and the choices on the board.
    virtual void mark(BoardView& view) const;

protected:
    TurnEditor(const rules::Position& position, Heading heading, bool is_mirrored)
        : draft_{position.board, position.dice.value()},
          heading_{heading},
          is_mirrored_{is_mirrored} {}

    static bool is_arrow(const Input& input);
    // To the next of these places in reading order, or for Left and Up to the one before.
    void move_cursor(const Input& input, std::vector<int> places);

    Draft draft_;
    Heading heading_;
    std::optional<int> cursor_;

private:
    bool is_mirrored_;
};

// Writes the last line anew, with whatever is being typed before `news`.
void draw_typed_play(Canvas& canvas, const TurnEditor& editor, const std::string& news,
                     Style style);

}  // namespace ldb::tui
