// Recognizes mail that no person wrote: absence notices, bounces and other reports.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mail/message/header.h"
#include "mail/message/message.h"

namespace ldb::mail {

// All need the message's sender, subject and own text to be filled in.
bool is_automatic(const Message& message, const Entity& entity);
bool may_be_automatic(const Message& message, const Entity& entity);
// `delivery_status` is the part that RFC 3464 describes; many servers send none.
std::optional<std::string> bounce_reason(const Message& message, std::string_view header,
                                         std::string_view delivery_status);

}  // namespace ldb::mail
