// A file that goes with a mail.
#pragma once

#include <string>

namespace ldb {

struct Attachment {
    // Letters, digits, dots and hyphens.
    std::string name;
    std::string type;
    std::string bytes;

    // By which the mail's HTML shows a picture.
    [[nodiscard]] std::string content_id() const { return name + "@ldb.invalid"; }
};

}  // namespace ldb
