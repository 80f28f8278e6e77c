// Bytes as text: hexadecimal, the base32 and base64 of RFC 4648, and uuencode.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ldb {

std::string to_hex(std::string_view bytes);
std::optional<std::string> from_hex(std::string_view text);

// Upper case and unpadded; either case is read.
std::string to_base32(std::string_view bytes);
std::optional<std::string> from_base32(std::string_view text);

std::string to_base64(std::string_view bytes);
bool is_base64_digit(char c);
// Skips whatever is not in the alphabet, as mail requires.
std::string from_base64(std::string_view text);

// For a part of a URL or a form. An address stays readable.
std::string to_percent_encoded(std::string_view bytes);

// The lines after uuencode's "begin", up to the first that is not one of them.
std::string from_uuencoded(std::string_view text);

}  // namespace ldb
