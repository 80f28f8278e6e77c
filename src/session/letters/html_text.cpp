#include "session/letters/html_text.h"

#include "base/format.h"

namespace ldb::session {

std::string escaped(std::string_view text) {
    std::string html;
    for (const char c : text) {
        const bool is_special = c == '<' || c == '>' || c == '&' || c == '"' || c == '\'';
        html += is_special ? fmt::format("&#{};", int{c}) : c == '\n' ? "<br>" : std::string{c};
    }
    return html;
}

std::string text_block(std::string_view style, std::string_view text) {
    if (text.empty()) return "";
    return fmt::format("<p style=\"margin:10px 0;{}\">{}</p>\n", style, escaped(text));
}

}  // namespace ldb::session
