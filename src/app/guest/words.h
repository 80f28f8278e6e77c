// Finds the command in what a guest typed, through courtesies and a phone's autocorrection.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/guest/roll_wish.h"

namespace ldb::app {

struct GuestWords {
    // In lower case, and ready for the command language, or else a choice's number: "12" or "#12".
    // It may well be no command. It is never a verb that is cut short, or one that is in doubt.
    std::string command;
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

    [[nodiscard]] bool says_stop() const;
    // It asks for something other than a move: help, the board, who rolls, a series' end or a
    // holiday.
    [[nodiscard]] bool is_request() const;
    // A verb, a play or a number.
    [[nodiscard]] bool is_move() const;
    // It is a command in full, which no signature or footer would be by chance.
    [[nodiscard]] bool is_unmistakable() const;
    // For an invitation, where "I'm in" and "no thanks" are as good as the verbs.
    [[nodiscard]] std::string as_answer() const;
};

// An empty line parts two paragraphs.
GuestWords understand(std::vector<std::string> lines);

// Of a command or another reading.
std::optional<int> choice_number(std::string_view reading);

// What a button writes for a command.
std::string as_tapped(const std::string& command);

}  // namespace ldb::app
