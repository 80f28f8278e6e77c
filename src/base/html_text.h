// Other people's text in a web page.
#pragma once

#include <string>
#include <string_view>

namespace ldb {

// One printable line that stays text, whether in an element or in a quoted attribute.
std::string escaped_html(std::string_view text);

}  // namespace ldb
