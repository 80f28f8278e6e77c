// Finds the mail meant for ldb, wherever the user keeps it. Nothing here changes a mailbox.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "mail/scan/request.h"

namespace ldb::mail {

bool is_imap_url(std::string_view location);

// A file that does not exist is an empty mailbox.
Result<Scanned> scan(const Source& source, const Scan& request);

// What the source is, such as "a Maildir", or what to fix.
Result<std::string> check(const Source& source);

}  // namespace ldb::mail
