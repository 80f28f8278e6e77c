// The ways that mail makes any bytes fit short lines of ASCII (RFC 2045 and RFC 2047).
#pragma once

#include <string>
#include <string_view>

namespace ldb::mail {

enum class Encoding { none, quoted_printable, base64 };

// From the value of a Content-Transfer-Encoding field.
Encoding encoding_named(std::string_view name);

// The result points into `encoded` or into `buffer`.
std::string_view decode(std::string_view encoded, Encoding encoding, std::string& buffer);

// A header's value as one line of UTF-8, with its "=?charset?Q?...?=" words decoded.
std::string decode_words(std::string_view value);
// UTF-8 as such words, one to a line.
std::string encode_words(std::string_view text);

}  // namespace ldb::mail
