// ldb's own Maildir, and moving mail into it. The only code that changes a local mailbox.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace ldb::mail {

// Unless it is there.
Status make_maildir(const std::string& path);

// Both make the folder if it is not there, and mark the mail as read.
Status add_to_maildir(const std::string& folder, std::string_view message);
// `paths` are where a scan found the messages. One that is gone, or marked for deletion, is left.
Status move_to_maildir(const std::string& folder, const std::vector<std::string>& paths);

}  // namespace ldb::mail
