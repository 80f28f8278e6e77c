// Text for a page of HTML.
#pragma once

#include <string>
#include <string_view>

namespace ldb::render {

// For an element or an attribute. A line end becomes a break.
std::string escaped(std::string_view text);
// A paragraph with an inline style, or nothing for no text.
std::string text_block(std::string_view style, std::string_view text);

}  // namespace ldb::render
