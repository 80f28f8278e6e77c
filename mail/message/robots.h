// Recognizes mail that no person wrote: absence notices, bounces and other reports.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mail/message/header.h"
#include "mail/message/message.h"

namespace ldb::mail {

// What a report carries besides its own text. Many servers send neither.
struct Enclosures {
    // The part that RFC 3464 describes.
    std::string delivery_status;
    // Of the first message that is attached, whole or not.
    std::string header;
};

// All need the message's sender, subject and own text to be filled in.
bool is_automatic(const Message& message, const Entity& entity, const Enclosures& enclosures);
bool may_be_automatic(const Message& message, const Entity& entity);
std::optional<std::string> bounce_reason(const Message& message, const Entity& entity,
                                         const Enclosures& enclosures);

}  // namespace ldb::mail
