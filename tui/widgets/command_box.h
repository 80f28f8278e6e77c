// The box that lists what can be done now.
#pragma once

#include <string>
#include <vector>

#include "tui/terminal/canvas.h"

namespace ldb::tui {

struct BoxCommand {
    // With no key of its own, it acts on the first letter of its name.
    BoxCommand(const char* words);
    BoxCommand(const char* words, Input pressed) : name{words}, key{pressed} {}

    std::string name;
    Input key;
};

class CommandList {
public:
    void add(bool applies, std::initializer_list<BoxCommand> more) {
        if (applies) commands.insert(commands.end(), more.begin(), more.end());
    }

    std::vector<BoxCommand> commands;
};

// `corner` is its bottom left.
void draw_commands(Canvas& canvas, Spot corner, const std::vector<BoxCommand>& commands);

}  // namespace ldb::tui
