// Keeps the folder up to date with what this computer does.
#pragma once

#include <functional>

#include "app/folder/copy.h"

namespace ldb::app {

// Hands each copy that is due to `write`, outside any transaction, and stops at the first failure.
// One that is written twice does no harm.
Status write_copies(Client& client, const std::function<Status(const Copy&)>& write);

// Whether some letter may yet turn out to be another computer's to send.
bool has_letters_awaiting_tickets(Client& client);

// After the folder has lost something of that table.
void copy_afresh(Client& client, const std::string& table);

}  // namespace ldb::app
