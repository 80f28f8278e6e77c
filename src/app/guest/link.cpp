#include "app/guest/link.h"

#include <algorithm>
#include <span>
#include <vector>

#include "app/guest/comment.h"
#include "app/guest/words.h"
#include "base/charset.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::app {
namespace {

using Pieces = std::span<const std::string>;

// A comment has at most 300 characters, but its writer can add to it in their mail program.
constexpr std::size_t kLongestLinkLine = 2000;
constexpr std::size_t kMostPieces = 80;
constexpr int kWidthOfCode = 26;

// Chinese, Japanese, Thai and Lao are wrapped between any two characters.
bool is_unspaced(char32_t c) {
    return (c >= 0x0E00 && c <= 0x0EFF) || (c >= 0x2E80 && c <= 0x9FFF) ||
           (c >= 0xFF00 && c <= 0xFFEF);
}

std::string rejoined(Pieces pieces) {
    std::u32string whole;
    for (const std::string& piece : pieces) {
        const std::u32string next = to_characters(piece);
        if (next.empty()) continue;
        if (!whole.empty() && !(is_unspaced(whole.back()) && is_unspaced(next.front())))
            whole += U' ';
        whole += next;
    }
    return to_utf8(whole);
}

// No piece had room for the first word of the next. An empty one stands for the code.
bool fill_their_lines(Pieces pieces) {
    constexpr int kNarrowest = 40;
    // Programs differ in what they count.
    constexpr int kSlack = 8;
    int width = kNarrowest;
    for (const std::string& piece : pieces) {
        if (contains(piece, " ")) width = std::max(width, columns_of(piece));
    }
    for (std::size_t at = 1; at < pieces.size(); ++at) {
        const std::string& next = pieces[at];
        const int word = next.empty() ? kWidthOfCode : columns_of(next.substr(0, next.find(' ')));
        if (columns_of(pieces[at - 1]) + 1 + word <= width - kSlack) return false;
    }
    return true;
}

// A typed reply has the code below it too: alone, in a quotation, or in the field of a subject.
// What lies between is then no comment.
bool are_one_line(Pieces pieces) {
    const std::string& last = pieces.back();
    const bool is_quoted = last.starts_with('>') || last.starts_with('|');
    const bool is_apart = last.empty() || last.substr(0, last.find(' ')).ends_with(':');
    return !(is_quoted || (is_apart && pieces.size() > 2)) || fill_their_lines(pieces);
}

bool is_linked_command(const std::string& text) {
    const GuestWords words = understand({text});
    return words.rest.empty() &&
           (words.is_unmistakable() || words.number || words.intent != Intent::none);
}

bool is_written_by_link(const LinkLine& line, Pieces pieces) {
    if (line.comment.empty()) return !pieces.back().empty() && is_linked_command(line.command);
    // After a play that has been mistyped, the comment is still no command.
    return line.command.empty() || is_linked_command(line.command) ||
           (is_digit(line.command.front()) && line.command.size() <= pieces.front().size());
}

// Where the first code begins. It may be wrapped, but in the address of a link it is no code.
std::size_t find_code(std::string_view text, std::string_view word) {
    for (std::size_t at = text.find('['); at != std::string::npos; at = text.find('[', at + 1)) {
        const std::string after = replace_all(text.substr(at + 1, word.size() + 2), "\n", "");
        if (starts_with_any_case(after, word) && after[word.size()] != '%') return at;
    }
    return std::string::npos;
}

std::string_view after_line_of_code(std::string_view code) {
    const std::size_t close = code.substr(0, 2 * std::size_t{kWidthOfCode}).find(']');
    const std::size_t end = code.find('\n', close == std::string::npos ? 0 : close);
    return code.substr(end == std::string::npos ? code.size() : end + 1);
}

}  // namespace

LinkLine parts_of_link_line(std::string whole) {
    constexpr std::size_t kSayAndSpace = 4;
    LinkLine line{.command = whole};
    for (std::size_t at = 0; at < whole.size(); ++at) {
        const std::string_view rest = std::string_view{whole}.substr(at);
        if ((at > 0 && whole[at - 1] != ' ') || !begins_comment(rest)) continue;
        line.command = trim(whole.substr(0, at));
        line.comment = trim(rest.substr(kSayAndSpace));
        break;
    }
    line.whole = std::move(whole);
    return line;
}

std::optional<LinkLine> find_link_line(std::string_view text, std::string_view word) {
    const std::size_t code = find_code(text, word);
    if (code == std::string::npos) return std::nullopt;
    // Some programs open a link with + for each space.
    const bool has_pluses = text.substr(code + 1 + word.size()).starts_with('+');
    std::optional<LinkLine> found;
    std::vector<std::string> pieces;
    // Upward through the paragraph. The highest start is the true one, and others are the
    // comment's.
    for (std::size_t end = code; pieces.size() < kMostPieces;) {
        const std::size_t start = text.substr(0, end).rfind('\n') + 1;
        if (code - start > kLongestLinkLine) break;
        std::string piece = replace_all(text.substr(start, end - start), "\u00A0", " ");
        if (has_pluses) piece = replace_all(piece, "+", " ");
        piece = trim(printable(replace_all(piece, "\uFEFF", "")));
        if (piece.empty() && !pieces.empty()) break;
        pieces.insert(pieces.begin(), std::move(piece));
        if (LinkLine line = parts_of_link_line(rejoined(pieces));
            is_written_by_link(line, pieces) && are_one_line(pieces)) {
            line.above = text.substr(0, start);
            line.below = after_line_of_code(text.substr(code));
            found = std::move(line);
        }
        if (start == 0) break;
        end = start - 1;
    }
    return found;
}

}  // namespace ldb::app
