#include "app/config/config_lines.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/charset.h"
#include "base/text.h"

namespace ldb::app {
namespace {

using QuotePair = std::pair<std::string_view, std::string_view>;
constexpr std::array<QuotePair, 4> kQuotes{{{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}};

// No-break spaces come with text pasted from a web page, and byte-order marks with joined files.
std::string with_plain_spaces(std::string_view line) {
    return replace_all(replace_all(line, "\u00A0", " "), "\uFEFF", "");
}

ConfigLine parse_line(std::string_view text) {
    ConfigLine line{.whole = std::string{text}};
    if (text.empty() || text == "\x1A") return line;
    if (text.starts_with('#')) {
        line.kind = ConfigLine::Kind::comment;
    } else if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
        line.kind = ConfigLine::Kind::setting;
        line.name = lower(trim(text.substr(0, equals)));
        line.value = trim(text.substr(equals + 1));
    } else {
        line.kind = ConfigLine::Kind::malformed;
        line.name = lower(text.substr(0, text.find_first_of(" \t:")));
    }
    return line;
}

}  // namespace

std::vector<ConfigLine> parse_config_lines(std::string_view bytes) {
    const std::string text = decode_text(bytes);
    std::vector<ConfigLine> lines;
    for (const std::string_view line : split_lines(text)) {
        lines.push_back(parse_line(trim(with_plain_spaces(line))));
        lines.back().line = static_cast<int>(lines.size());
    }
    return lines;
}

std::string_view unquoted(std::string_view value) {
    for (const auto& [open, close] : kQuotes) {
        if (value.size() >= open.size() + close.size() && value.starts_with(open) &&
            value.ends_with(close)) {
            return value.substr(open.size(), value.size() - open.size() - close.size());
        }
    }
    return value;
}

std::string_view bare_word(std::string_view value) {
    return unquoted(trim(value.substr(0, value.find('#'))));
}

std::string_view bare_name(std::string_view value) {
    const bool starts_quoted = std::ranges::any_of(
        kQuotes, [&](const QuotePair& pair) { return value.starts_with(pair.first); });
    std::optional<std::string_view> first_cut;
    for (std::size_t at = value.find('#', 1); at != std::string_view::npos;
         at = value.find('#', at + 1)) {
        if (!is_space(value[at - 1]) || (at + 1 < value.size() && is_digit(value[at + 1]))) {
            continue;
        }
        const std::string_view before = trim(value.substr(0, at));
        if (!starts_quoted || unquoted(before) != before) return unquoted(before);
        if (!first_cut) first_cut = before;
    }
    return unquoted(value) != value ? unquoted(value) : first_cut.value_or(value);
}

}  // namespace ldb::app
