// A mail to be sent, and its form on the wire.
#pragma once

#include <cstdint>
#include <string>

#include "base/address.h"

namespace ldb::mail {

// Text is UTF-8.
// Both players must name a thread alike, so its domain is neither's.
inline constexpr std::string_view kNoDomain = "ldb.invalid";

struct Outgoing {
    Address from;
    std::string from_name;
    Address to;
    std::string subject;
    std::string text;
    // An alternative to `text`, or empty.
    std::string html;
    // Letters and digits, for the Message-ID.
    std::string id;
    // Letters and digits that the mails of one thread share, or empty.
    std::string thread;
    // Seconds since 1970.
    std::int64_t date = 0;
    // Sent with nobody at the keys, which asks absence notices to keep quiet.
    bool automatic = false;
};

// The whole message in 7-bit ASCII, with LF line ends. Plain ASCII text is left as it is.
std::string compose(const Outgoing& mail);

}  // namespace ldb::mail
