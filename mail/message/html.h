// HTML mail as the plain text that its reader sees.
#pragma once

#include <string>
#include <string_view>

namespace ldb::mail {

// What Outlook draws in plain text above the message replied to.
inline constexpr std::string_view kOutlookRule = "________";

// UTF-8 in and out. Lines inside a blockquote, or inside the container that a mail program puts
// around the message replied to, start with "> ". Outlook has no container, and gets its rule.
std::string html_to_text(std::string_view html);

}  // namespace ldb::mail
