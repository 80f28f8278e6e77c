// What a match's page has around its content: its styles, and the script that steps through it.
#pragma once

#include <string>
#include <string_view>

namespace ldb::render {

// Both are HTML.
std::string in_match_frame(std::string_view title, std::string_view body);

}  // namespace ldb::render
