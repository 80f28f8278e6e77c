// Fetches a long message without its pictures and other attachments that cannot hold text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "mail/imap/session.h"

namespace ldb::mail {

// `start` is what has come of it so far. Returns a message of the same text, cut off just past
// `kMostScanned`.
Result<std::string> fetch_text_of(ImapSession& session, std::uint32_t uid, std::string_view start);

}  // namespace ldb::mail
