// Finds whose mail a bounce returns, and what follows for it.
#pragma once

#include <string>
#include <vector>

#include "app/outbox/returns.h"
#include "app/table/mail_read.h"
#include "mail/message/message.h"

namespace ldb::app {

struct Bounce {
    // The same for the same report, however often it is read.
    std::string identity;
    std::string cause;
    Prospect prospect = Prospect::lasting;
    Postmark postmark;
    // What it shows of the mail that it returns. Any of these may be empty.
    std::vector<std::string> mail_ids;
    std::vector<std::string> tokens;
    std::string table;
    std::string recipient;
};

// `table` is that of a packet of mine in it, if there is one.
Bounce read_bounce(store::Database& database, const mail::Message& report,
                   const std::string& table);
// Within the caller's transaction.
void take_bounce(Client& client, Bounce bounce);

}  // namespace ldb::app
