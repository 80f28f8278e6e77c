// Keeps a player with two computers from making two moves for one turn.
#pragma once

#include <string>

#include "app/home/workspace.h"

namespace ldb::session {

// To be called before the user signs at that table. With a folder, takes in what other computers
// have done; if it cannot be reached, the user plays on. An error if the table is no longer as it
// was.
Status look_before_signing(app::Client& client, app::MailAccount& account, const std::string& id);
// The same for a screen, which must not hang for long on a server.
Status glance_before_signing(app::Workspace& workspace, const std::string& id);

}  // namespace ldb::session
