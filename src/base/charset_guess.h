// Which character set some bytes seem to be in.
#pragma once

#include <string>
#include <string_view>

namespace ldb {

// uchardet's name for it, in capitals, or empty if it has no opinion. It is often wrong about
// text with few accents, even in UTF-8.
std::string guess_charset(std::string_view bytes);

}  // namespace ldb
