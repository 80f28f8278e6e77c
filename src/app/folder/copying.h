// Keeps the folder up to date with what this computer does.
#pragma once

#include <functional>

#include "app/folder/copy.h"

namespace ldb::app {

// Puts these into one mail.
using CopyWriter = std::function<Status(const std::vector<Copy>&)>;

// Hands the copies that are due to `write`, outside any transaction, and stops at the first
// failure. One that is written twice does no harm.
Status write_copies(Client& client, const CopyWriter& write);
// The same, and then a record of the club's log, as ClubFolder::write is given it.
Status write_record(Client& client, const CopyWriter& write, const std::string& id,
                    const std::string& record);

// Whether some letter may yet turn out to be another computer's to send.
bool has_letters_awaiting_tickets(Client& client);

// After the folder has lost something of that table.
void copy_afresh(Client& client, const std::string& table);

}  // namespace ldb::app
