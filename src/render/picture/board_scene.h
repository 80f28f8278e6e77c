// A position as a picture.
#pragma once

#include <string>

#include "render/picture/scene.h"
#include "rules/play.h"
#include "rules/position.h"

namespace ldb::render {

inline constexpr Colour kFelt = 0x26303a;
inline constexpr Colour kIvory = 0xf7f1df;

struct Diagram {
    // The opponent's, and their board before it.
    struct LastPlay {
        rules::Board before;
        rules::Play play;
    };

    rules::Position position;
    // Whose home is at the bottom right. The first side is red, and the second white.
    rules::Side near = rules::Side::first;
    // An arrow for each step; the player on roll is then the near one.
    rules::Play arrows;
    // For whoever cannot see it.
    std::string description;
    // It gets arrows too.
    LastPlay last;
};

Scene board_scene(const Diagram& diagram);

}  // namespace ldb::render
