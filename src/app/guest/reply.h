// Finds a guest's reply in the mail, by the token that each mail to them carries.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/guest/words.h"
#include "app/outbox/guest_tokens.h"
#include "app/table/mail_read.h"
#include "mail/message/message.h"

namespace ldb::app {

struct GuestReply {
    // All in the mail, whether ours or not.
    std::vector<std::string> tokens;
    // What the guest typed, with an empty line between paragraphs.
    std::vector<std::string> lines;
    std::string sender;
    std::string message_id;
    Postmark postmark;
    // If it makes no move it draws no answer either.
    bool may_be_automatic = false;
    // The one of `lines` that a link wrote, if it has a comment.
    std::string link_line;
    // An emoji that was put on our mail. Its one line is "accept" if it assents, and else it has
    // none.
    bool is_reaction = false;
    // It is a mail to a guest, found in a sent folder.
    bool is_our_own = false;
    // From the lines.
    GuestWords words;

    auto fields() {
        return std::tie(tokens, lines, sender, message_id, postmark, may_be_automatic, link_line,
                        is_reaction);
    }
};

// What a reply has led to.
enum class Effect {
    none,
    // It is a command, but for a turn that is over.
    too_late,
    acted,
};

std::vector<std::string> tokens_in(const mail::Message& message);
// Nothing unless the mail carries a token.
std::optional<GuestReply> read_guest_reply(const mail::Message& message);

GuestWords words_in(const GuestReply& reply);

// Returns the table of the first token that is ours, if any is, and drops all but that table's.
std::string find_table_of(std::vector<std::string>& tokens, TokenReader& reader);

// The same for the same mail, however often it is delivered. After `find_table_of`.
std::string identify_reply(const GuestReply& reply);
// Whether a game file of format 3 or before had taken it.
bool was_taken_before_upgrade(store::Database& database, const GuestReply& reply);

}  // namespace ldb::app
