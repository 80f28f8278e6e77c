// Finds the command in what a guest typed, through courtesies and a phone's autocorrection.
#pragma once

#include <string>
#include <vector>

namespace ldb::app {

struct GuestWords {
    // In lower case, and ready for the command language. It may well be no command.
    std::string command;
    // The line that it came from.
    std::string as_written;
    std::string comment;

    [[nodiscard]] bool says_stop() const;
    // It asks for something other than a move: help, the board, autoroll, a series' end or a
    // holiday.
    [[nodiscard]] bool is_request() const;
    // It is a command in full, which no signature or footer would be by chance.
    [[nodiscard]] bool is_unmistakable() const;
    // For an invitation, where "yes" and "no thanks" are as good as the verbs.
    [[nodiscard]] std::string as_answer() const;
};

GuestWords understand(std::vector<std::string> lines);

}  // namespace ldb::app
