// The times that a mail and its mailbox state, in seconds since 1970.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ldb::mail {

// As a Date field or an IMAP server writes it.
std::optional<std::int64_t> parse_mail_time(std::string_view text);

// From the topmost Received field, which the last server added. The sender could write the others.
std::optional<std::int64_t> received_at(std::string_view header);

// From the mbox's "From " line that `raw` starts with. It is local time unless it names a zone.
std::optional<std::int64_t> separator_time(std::string_view raw);

}  // namespace ldb::mail
