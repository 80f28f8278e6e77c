#include "render/mail/html_text.h"

#include "base/format.h"
#include "base/html_text.h"
#include "base/text.h"

namespace ldb::render {

std::string escaped(std::string_view text) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n')) lines.push_back(escaped_html(line));
    return join(lines, "<br>");
}

std::string text_block(std::string_view style, std::string_view text) {
    if (text.empty()) return "";
    return fmt::format("<p style=\"margin:10px 0;{}\">{}</p>\n", style, escaped(text));
}

}  // namespace ldb::render
