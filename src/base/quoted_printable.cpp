#include "base/quoted_printable.h"

#include <cstring>

#include "base/encodings.h"
#include "base/text.h"

namespace ldb {
namespace {

constexpr int hex_value(char c) {
    if (is_digit(c)) return c - '0';
    return lower(c) >= 'a' && lower(c) <= 'f' ? lower(c) - 'a' + 10 : -1;
}

void append_quoted_line(std::string& out, std::string_view line) {
    constexpr std::size_t kLongestBeforeBreak = 75;
    std::size_t column = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (column + 3 > kLongestBeforeBreak) {
            out += "=\n";
            column = 0;
        }
        const char c = line[at];
        const bool is_fragile = (column == 0 && (c == '.' || line.substr(at, 5) == "From ")) ||
                                (c == ' ' && at + 1 == line.size());
        const bool is_literal = c >= ' ' && c <= '~' && c != '=' && !is_fragile;
        out += is_literal ? std::string{c} : '=' + upper(to_hex(line.substr(at, 1)));
        column += is_literal ? 1 : 3;
    }
}

}  // namespace

std::string_view from_quoted_printable(std::string_view text, std::string& buffer) {
    if (buffer.size() < text.size()) buffer.resize(text.size());
    char* out = buffer.data();
    while (!text.empty()) {
        const std::size_t run = text.find('=');
        if (run == std::string_view::npos) {
            out += text.copy(out, text.size());
            break;
        }
        std::memcpy(out, text.data(), run);
        out += run;
        text.remove_prefix(run + 1);
        if (text.size() >= 2 && hex_value(text[0]) >= 0 && hex_value(text[1]) >= 0) {
            *out++ = static_cast<char>(hex_value(text[0]) * 16 + hex_value(text[1]));
            text.remove_prefix(2);
            continue;
        }
        std::size_t end = 0;
        while (end < text.size() && text[end] != '\n' && is_space(text[end])) ++end;
        if (end == text.size()) break;
        if (text[end] == '\n') {
            text.remove_prefix(end + 1);
        } else {
            *out++ = '=';
        }
    }
    return {buffer.data(), static_cast<std::size_t>(out - buffer.data())};
}

std::string to_quoted_printable(std::string_view text) {
    std::string out;
    for (const std::string_view line : split_lines(text)) {
        append_quoted_line(out, line);
        out += '\n';
    }
    return out;
}

}  // namespace ldb
