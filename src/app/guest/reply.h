// Finds a guest's reply in the mail, by the token that each mail to them carries.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/table/table.h"
#include "mail/message/message.h"

namespace ldb::app {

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

}  // namespace ldb::app
