// The quoted-printable encoding of RFC 2045, which mail and old vCards use.
#pragma once

#include <string>
#include <string_view>

namespace ldb {

// The result points into `buffer`. An '=' that starts neither an escape nor a soft line break
// stands for itself.
std::string_view from_quoted_printable(std::string_view text, std::string& buffer);

// Lines end in LF. None starts with "From " or a dot.
std::string to_quoted_printable(std::string_view text);

}  // namespace ldb
