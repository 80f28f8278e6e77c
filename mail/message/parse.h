// Turns the bytes of a mail into a Message.
#pragma once

#include <string_view>

#include "base/result.h"
#include "mail/message/message.h"

namespace ldb::mail {

// Also reads a bare body. Fails only past a limit.
Result<Message> parse_message(std::string_view raw);

}  // namespace ldb::mail
