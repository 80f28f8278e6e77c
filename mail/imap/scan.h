// Scans an IMAP mailbox, leaving every message unread.
#pragma once

#include <string>
#include <string_view>

#include "mail/imap/session.h"
#include "mail/scan/delivery.h"

namespace ldb::mail {

// Of the mailbox that is open. Takes the last cursor and returns the next, which after a failure is
// as far as the scan got.
std::string scan_imap(ImapSession& session, Source::Role role, std::string_view cursor,
                      Delivery& delivery);
// The cursor of a scan that has read all that is there now.
std::string imap_cursor_at_end(const ImapSession& session);

}  // namespace ldb::mail
