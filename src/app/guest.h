// A guest plays by replying to ordinary mail. They are a local seat, whose commands come by post.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/table.h"
#include "mail/message.h"

namespace ldb::app {

// Stands before the token, in the subject and the body of every mail to a guest.
inline constexpr std::string_view kTokenWord = "ldbturn";

// Answers to replies that made no move: in an hour, and in one turn.
inline constexpr int kMostGuestAnswersAnHour = 10;
inline constexpr int kMostGuestAnswersATurn = 20;

struct GuestReply {
    std::string table;
    // All of that table's tokens in the mail, current or not.
    std::vector<std::string> tokens;
    // What the guest typed.
    std::vector<std::string> lines;
    // The same for the same mail, however often it is delivered.
    std::string fingerprint;
    // If it makes no move it draws no answer either.
    bool may_be_automatic = false;
};

// Nothing unless the mail carries a token that we issued.
std::optional<GuestReply> read_guest_reply(Client& client, const mail::Message& message);
// Within the caller's transaction.
void take_guest_reply(Client& client, const GuestReply& reply);

bool has_guest_stopped(const Client& client, const Table& table);

// Mails the guest if there is a new decision for them, or the table has ended.
void tell_guest(Client& client, Table& table);
void remind_guest(Client& client, Table& table);
// A word from the host. False, with no mail, if the guest has not accepted or has said stop.
bool write_to_guest(Client& client, Table& table, const std::string& text);

}  // namespace ldb::app
