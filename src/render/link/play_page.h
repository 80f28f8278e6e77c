// The page on which a guest plays by touch. Its source is in src/render/play.
#pragma once

#include <string>
#include <string_view>

namespace ldb::render {

inline constexpr std::string_view kPlayPageFile = "play.html";

// It writes replies to that address and no other, whatever a link says.
std::string play_page(std::string_view address);

// Whether any release of ldb wrote this as that page.
bool is_play_page(std::string_view text);

}  // namespace ldb::render
