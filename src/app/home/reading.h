// One reading of the user's mail: scans each mailbox from its cursor, and takes in all that is new.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/home/mail_account.h"
#include "app/table/client.h"

namespace ldb::app {

using Problems = std::vector<std::string>;
using Progress = std::function<void(std::uint64_t done, std::uint64_t total)>;

// From the last reading of that source.
std::string cursor_of(Client& client, const mail::Source& source);

// An error also while its Maildir is on a disk that is not mounted.
Result<mail::Source> find_folder(Client& client, const MailAccount& account);
// So that `find_folder` can tell that from a Maildir which has been deleted.
void note_disk_of_folder(Client& client, const mail::Source& folder);

// The mailboxes, the archive, the spam folder, ldb's own folder, and `more`. One that cannot be
// read does not stop the others.
Problems read_mailboxes(Client& client, MailAccount& account, const std::vector<MailFile>& more,
                        const Progress& progress);
// Only for news from the user's other computers.
Problems read_folder(Client& client, MailAccount& account);

}  // namespace ldb::app
