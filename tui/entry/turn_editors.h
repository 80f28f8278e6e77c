// The two ways to enter a play.
#pragma once

#include <memory>

#include "tui/entry/turn_editor.h"

namespace ldb::tui {

// Writes the last line anew, with whatever is being typed before `news`.
void draw_typed_play(Canvas& canvas, const TurnEditor& editor, const std::string& news,
                     Style style);

// With the keys of that screen, for a position with dice.
std::unique_ptr<TurnEditor> make_turn_editor(const rules::Position& position, Heading heading,
                                             Layout layout);

}  // namespace ldb::tui
