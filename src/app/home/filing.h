// Writes to ldb's own mail folder. Without the `folder` setting these do nothing.
#pragma once

#include <set>

#include "app/home/reading.h"

namespace ldb::app {

// If the setting has changed, all tables are due to be copied, and all mail to be looked at again.
void follow_folder(Client& client, const MailAccount& account);

// Reads the whole folder, for the tables that it should hold and has lost some of.
Result<std::set<std::string>> tables_lost_from(Client& client, MailAccount& account,
                                               const mail::Source& folder);

// Before mail is sent: copies my moves there, and any that it has lost, and finds out which letters
// are this computer's to send. Then moves the mail that is finished with.
Problems file_mail(Client& client, MailAccount& account);

}  // namespace ldb::app
