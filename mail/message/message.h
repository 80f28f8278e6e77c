// A mail as text, whatever was done to it on the way.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ldb::mail {

// All of it is UTF-8. The bodies have LF line ends but are otherwise a stranger's text; the
// other strings are printable lines.
struct Message {
    // The bare address in From:, if there is one.
    std::string from;
    // The name beside it.
    std::string from_name;
    std::string subject;
    // Without its angle brackets.
    std::string message_id;
    std::string in_reply_to;
    std::string references;
    // From the Date field, in seconds since 1970.
    std::optional<std::int64_t> date;
    // When it reached the mailbox, by the mailbox's own word and never the sender's.
    std::optional<std::int64_t> arrived;
    // Every text part in order, those in attachments, reports and forwarded messages included.
    // HTML is turned to text, with "> " before what it quotes. A bounce has the header of the
    // mail that it returns here too.
    std::vector<std::string> texts;
    // The sender's own main body: the plain part if there is one, else the HTML as text.
    std::string own_text;
    // The HTML as text, when there is a plain part too. Some programs make the plain one badly.
    std::string own_alternative;
    // Sent by a program with nobody at the keys.
    bool automatic = false;
    // It has a sign of that which a person's mail could have too.
    bool may_be_automatic = false;
    // The emoji, if it was sent by putting one on a mail. Empty if that is unknown, or taken back.
    std::optional<std::string> reaction;
    // The reason, if this reports that a mail could not be delivered. A delay is no bounce.
    std::optional<std::string> bounce;
    // Of a bounce: the address is not at fault, so the same mail may get through later.
    bool bounce_may_pass = false;
    // Of a bounce: whom the mail did not reach, if it says.
    std::string bounced_recipient;
    // Last in an mbox and without its closing empty line, so perhaps still being written. If more
    // arrives, a later scan delivers it again. A line that is cut off is not in `own_text`.
    bool may_be_incomplete = false;
    // Bytes by which `Mailboxes::put_away` finds it again. Empty in a file of mail.
    std::string handle;
};

}  // namespace ldb::mail
