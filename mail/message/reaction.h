// Knows the mail that a program sends when someone puts an emoji on a message. It goes by the parts
// and the markup, since the words are in the sender's language.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mail/message/mime.h"

namespace ldb::mail {

// As in `Message::reaction`. `text` is the part's body in UTF-8, with any markup still in it.
std::optional<std::string> reaction_in(const Part& part, std::string_view text);

}  // namespace ldb::mail
