// Writes to ldb's own mail folder. Without the `folder` setting it is only for a director's club.
#pragma once

#include <set>

#include "app/home/reading.h"

namespace ldb::app {

// If the setting has changed, all tables are due to be copied, and all mail to be looked at again.
// Gives the client its ClubFolder, if there can be one.
void follow_folder(Client& client, MailAccount& account);
// Whether anything is to be kept there.
bool keeps_copies(const Client& client);

struct Losses {
    // Those of which it lacks something.
    std::set<std::string> tables;
    bool lacks_records = false;
};
// Reads the whole folder, for what it should hold and has lost.
Result<Losses> losses_of(Client& client, MailAccount& account, const mail::Source& folder);

// Before mail is sent: copies my moves there, and any that it has lost, and finds out which letters
// are this computer's to send. Then moves the mail that is finished with.
Problems file_mail(Client& client, MailAccount& account);

}  // namespace ldb::app
