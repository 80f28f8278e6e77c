// Finds where one message ends and the next begins, in a file that holds several.
#pragma once

#include <string_view>

#include "mail/message/header.h"

namespace ldb::mail {

// How much text must follow a "From " to tell whether it starts a message.
inline constexpr std::size_t kSeparatorLookahead = 1024;

// Whether `text` starts with an mbox's "From " line, and not with a sentence left unescaped.
bool starts_with_separator(std::string_view text);
// The first such line that follows a line feed at or after `from`, or `kNowhere`.
std::size_t find_separator(std::string_view text, std::size_t from);

struct SavedMessage {
    std::string_view raw;
    Entity entity;
};

// Removes and returns the first of the messages that were saved one after another with no "From "
// lines. `text` must not be empty.
SavedMessage take_saved_message(std::string_view& text);

}  // namespace ldb::mail
