// Finds the body in a winmail.dat, which is all that Outlook may send of a "rich text" mail
// (MS-OXTNEF).
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ldb::mail {

struct TnefBody {
    // In UTF-8.
    std::string text;
    bool is_html = false;
};

// The first four bytes are enough.
bool is_tnef(std::string_view bytes);

// The plain body if there is one, else the HTML, else the text of the RTF. Attachments are passed
// over, and a damaged file is read as far as it makes sense.
std::optional<TnefBody> body_of_tnef(std::string_view bytes);

}  // namespace ldb::mail
