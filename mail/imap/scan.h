// Scans an IMAP mailbox, leaving every message unread.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "mail/scan/delivery.h"
#include "mail/scan/request.h"

namespace ldb::mail {

// Takes the last cursor and returns the next.
Result<std::string> scan_imap(const Source& source, std::string_view cursor, Delivery& delivery);
Result<std::string> check_imap(const Source& source);

}  // namespace ldb::mail
