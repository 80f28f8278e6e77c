// Finds a guest's reply in the mail, by the token that each mail to them carries.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/outbox/guest_tokens.h"
#include "mail/message/message.h"

namespace ldb::app {

struct GuestReply {
    // All in the mail, whether ours or not.
    std::vector<std::string> tokens;
    // What the guest typed.
    std::vector<std::string> lines;
    std::string message_id;
    std::optional<protocol::Time> date;
    // It is a mail to a guest, found in a sent folder.
    bool is_our_own = false;
    // If it makes no move it draws no answer either.
    bool may_be_automatic = false;
};

// Nothing unless the mail carries a token.
std::optional<GuestReply> read_guest_reply(const mail::Message& message);

// Returns the table of the first token that is ours, if any is, and drops all but that table's.
std::string find_table_of(GuestReply& reply, TokenReader& tokens);

// The same for the same mail, however often it is delivered. After `find_table_of`.
std::string identify_reply(const GuestReply& reply);
// All that they typed, fit to show.
std::string words_in(const GuestReply& reply);

}  // namespace ldb::app
