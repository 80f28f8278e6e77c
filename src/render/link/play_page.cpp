#include "render/link/play_page.h"

#include "base/html_text.h"
#include "base/text.h"

namespace ldb::render {
namespace {

constexpr const char* kPlayPage =
#include <play_page.inc>
    ;

}  // namespace

std::string play_page(std::string_view address) {
    return replace_all(kPlayPage, "@ADDRESS@", escaped_html(address));
}

bool is_play_page(std::string_view text) {
    return contains(text, R"(<meta name="generator" content="ldb">)") && contains(text, "ldbturn");
}

}  // namespace ldb::render
