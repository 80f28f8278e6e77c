// HTML mail as the plain text that its reader sees.
#pragma once

#include <string>
#include <string_view>

namespace ldb::mail {

// UTF-8 in and out. Lines inside a blockquote, or inside the container that a mail program puts
// around the message replied to, start with "> ".
std::string html_to_text(std::string_view html);

}  // namespace ldb::mail
