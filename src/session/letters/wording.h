// A letter in words.
#pragma once

#include <string>

namespace ldb::session {

struct Wording {
    std::string subject;
    std::string text;
    // Empty for plain text alone.
    std::string html;
};

}  // namespace ldb::session
