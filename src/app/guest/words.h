// Finds the command in what a guest typed, through courtesies and a phone's autocorrection.
#pragma once

#include <string>
#include <vector>

#include "app/guest/meaning.h"
#include "app/guest/roll_wish.h"

namespace ldb::app {

// Its command is never a verb that is cut short, or one that is in doubt.
struct GuestWords : Meaning {
    // The line that it came from.
    std::string as_written;
    // For the opponent.
    std::string comment;
    // All but that, and all but the command too.
    std::string typed;
    std::string rest;
    // The line that may reverse what would have been the command.
    std::string doubt;
    // Plays and numbers elsewhere in the reply, any of which may be what was meant.
    std::vector<std::string> other_readings;
    RollWish wish = RollWish::none;
};

// An empty line parts two paragraphs.
// `comment` is one that is already known for what it is.
GuestWords understand(std::vector<std::string> lines, const std::string& comment = "");

// What a button writes for a command.
std::string as_tapped(const std::string& command);

}  // namespace ldb::app
