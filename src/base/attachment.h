// A file that goes with a mail.
#pragma once

#include <functional>
#include <string>

namespace ldb {

struct Attachment {
    // Letters, digits, dots and hyphens.
    std::string name;
    std::string type;
    // It is called only if the file goes, and a plain `sendcmd` sends none.
    std::function<std::string()> make_bytes;

    // By which the mail's HTML shows a picture.
    [[nodiscard]] std::string content_id() const { return name + "@ldb.invalid"; }
};

}  // namespace ldb
