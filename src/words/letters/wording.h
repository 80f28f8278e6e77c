// A letter in words.
#pragma once

#include <string>

namespace ldb::words {

struct Wording {
    std::string subject;
    std::string text;
    // Empty for plain text alone.
    std::string html;
    // Of a mail to a guest, for its Message-ID.
    std::string token;
};

}  // namespace ldb::words
