// Recognizes mail that no person wrote: absence notices, bounces and other reports.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mail/message/header.h"
#include "mail/message/message.h"
#include "mail/message/refusal.h"

namespace ldb::mail {

// What a report carries besides its own text. Many servers send neither.
struct Enclosures {
    // The part that RFC 3464 describes.
    std::string delivery_status;
    // Of the first message that is attached, whole or not.
    std::string header;
};

struct Bounce {
    std::string reason;
    Cause cause = Cause::unknown;
    // Empty if the report does not say.
    std::string recipient;
};

// All need the message's sender, subject and own text to be filled in.
bool is_automatic(const Message& message, const Entity& entity);
bool may_be_automatic(const Message& message, const Entity& entity);
std::optional<Bounce> bounce_in(const Message& message, const Entity& entity,
                                const Enclosures& enclosures);

// Whether a mail's header in its text is that of one which it hands back, as a bounce or a list's
// refusal does. The message must be complete.
bool may_return_mail(const Message& message, const Entity& entity);

}  // namespace ldb::mail
