// A mail to be sent, and its form on the wire.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/address.h"
#include "base/attachment.h"

namespace ldb::mail {

// Both players must name a thread alike, so its domain is neither's.
inline constexpr std::string_view kNoDomain = "ldb.invalid";

// Whether anyone was at the keys. Other mail asks absence notices to keep quiet (RFC 3834).
enum class Author { person, program, program_replying };

// Text is UTF-8.
struct Outgoing {
    Address from;
    std::string from_name;
    Address to;
    std::string subject;
    std::string text;
    // An alternative to `text`, or empty.
    std::string html;
    // Those that the HTML shows, and those to be saved.
    std::vector<Attachment> pictures;
    std::vector<Attachment> files;
    // Letters, digits and dots, for the Message-ID.
    std::string id;
    // Letters and digits that the mails of one thread share, or empty.
    std::string thread;
    // Letters, digits and dots that a reply is to bring back in its References, or empty.
    std::string reference;
    // Seconds since 1970.
    std::int64_t date = 0;
    Author author = Author::person;
    // For the header X-Ldb, which filters can match.
    std::string kind = "play";
};

// The whole message in 7-bit ASCII, with LF line ends. Plain ASCII text is left as it is.
std::string compose(const Outgoing& mail);

}  // namespace ldb::mail
