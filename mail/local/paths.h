// Mail on this machine: works out what a path or a pattern names, and scans it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/result.h"
#include "mail/scan/delivery.h"

namespace ldb::mail {

// The paths that exist, in order. A name that exists as it stands is not a pattern.
std::vector<std::string> expand(const std::string& location);

struct LocalMailbox {
    std::string path;
    // A folder here is a Maildir.
    FileStatus status;
};
// Each match of `location`, with a plain folder replaced by the files in it.
Result<std::vector<LocalMailbox>> find_mailboxes(const std::string& location);

// An error for a Maildir that should be there, by the last cursor or by a slash at the end of its
// name. Any other place that does not exist is an empty mailbox.
Status check_local_present(const std::string& location, std::string_view cursor);

// Takes the last cursor and returns the next.
Result<std::string> scan_local(const std::string& location, std::string_view cursor,
                               Delivery& delivery);
Result<std::string> check_local(const std::string& location);

}  // namespace ldb::mail
