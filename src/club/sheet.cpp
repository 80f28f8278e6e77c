#include "club/sheet.h"

#include <algorithm>

#include "base/characters.h"
#include "base/charset.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::club {
namespace {

// "To: " as a mail program shows it, in the commonest languages. Returns its length, or 0.
std::size_t mail_label_in(std::string_view line) {
    const std::size_t colon = line.substr(0, 8).find(':');
    if (colon == std::string_view::npos || !contains(line, "@")) return 0;
    const bool is_label =
        is_one_of(folded(trim(line.substr(0, colon))),
                  {"to", "cc", "bcc", "from", "an", "kopie", "a", "cci", "para", "aan"});
    return is_label ? colon + 1 : 0;
}

class SheetReader {
public:
    SheetReader(std::string_view text, char separator) : rest_{text}, separator_{separator} {}

    std::vector<SheetRow> rows() {
        std::vector<SheetRow> all;
        if (declared_separator(rest_)) end_line();
        while (!rest_.empty()) {
            SheetRow row = next_row();
            // A spreadsheet puts a comment in quotes if it has a comma.
            if (!std::ranges::all_of(row.cells, is_rule) &&
                !is_comment(row.cells[0], row.cells.size() > 1)) {
                all.push_back(std::move(row));
            }
        }
        return all;
    }

private:
    // Nothing, or the line that is drawn below a header.
    static bool is_rule(std::string_view cell) {
        return cell.find_first_not_of("-=:|+ ") == std::string_view::npos;
    }

    // Before other cells, "#" is the heading of a column of numbers, and "#3" is one of them.
    static bool is_comment(std::string_view cell, bool has_more) {
        if (!cell.starts_with('#')) return false;
        return !has_more || !std::ranges::all_of(cell.substr(1), is_digit);
    }

    SheetRow next_row() {
        SheetRow row{.line = line_};
        skip_spaces();
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        if (const std::size_t label = mail_label_in(line); label > 0) {
            rest_.remove_prefix(label);
            row.cells.push_back(tidied(folded_field()));
        } else if (!is_comment(line.substr(0, line.find(separator_)), true)) {
            do {
                skip_spaces();
                const auto quoted = quoted_cell();
                row.cells.push_back(tidied(quoted ? *quoted : bare_cell(row.cells.size())));
            } while (take(separator_));
        }
        end_line();
        while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
        return row;
    }

    // It goes on over the lines that are indented, as in a mail's header.
    std::string_view folded_field() {
        std::size_t end = std::min(rest_.find('\n'), rest_.size());
        while (end + 1 < rest_.size() && (rest_[end + 1] == ' ' || rest_[end + 1] == '\t')) {
            end = std::min(rest_.find('\n', end + 1), rest_.size());
            ++line_;
        }
        const std::string_view field = rest_.substr(0, end);
        rest_.remove_prefix(end);
        return field;
    }

    // Nothing, unless the quotes are around the whole cell.
    std::optional<std::string> quoted_cell() {
        if (!rest_.starts_with('"')) return std::nullopt;
        std::size_t close = rest_.find('"', 1);
        while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) {
            close = rest_.find('"', close + 2);
        }
        if (close == std::string_view::npos) return std::nullopt;
        const std::size_t end = std::min(rest_.find_first_not_of(' ', close + 1), rest_.size());
        if (end < rest_.size() && rest_[end] != separator_ && rest_[end] != '\n') {
            return std::nullopt;
        }
        const std::string_view inside = rest_.substr(1, close - 1);
        line_ += static_cast<int>(std::ranges::count(inside, '\n'));
        rest_.remove_prefix(end);
        return replace_all(inside, "\"\"", "\"");
    }

    std::string bare_cell(std::size_t column) {
        std::size_t end = 0;
        // As in "Lee, Ann" <ann@example.org>.
        if (rest_.starts_with('"')) {
            const std::size_t close = rest_.find_first_of("\"\n", 1);
            if (close != std::string_view::npos && rest_[close] == '"') end = close;
        }
        bool has_address = false;
        for (; end < rest_.size() && rest_[end] != separator_ && rest_[end] != '\n'; ++end) {
            has_address = has_address || rest_[end] == '@';
            // "Table #2" is no comment, and what follows an address or "ann # " is.
            const std::string_view ahead = rest_.substr(end);
            if (has_address ? ahead.starts_with(" #") : column == 0 && ahead.starts_with(" # ")) {
                break;
            }
        }
        const std::string_view cell = rest_.substr(0, end);
        rest_.remove_prefix(end);
        return std::string{cell};
    }

    bool take(char c) {
        if (!rest_.starts_with(c)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    void skip_spaces() {
        while (take(' ') || (separator_ != '\t' && take('\t'))) {
        }
    }

    void end_line() {
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
        take('\n');
        ++line_;
    }

    std::string_view rest_;
    char separator_;
    int line_ = 1;
};

}  // namespace

std::string tidied(std::string_view cell) {
    const std::string safe = printable(cell);
    std::string text;
    for (const std::string_view word : split_words(safe)) {
        if (!text.empty()) text += ' ';
        text += word;
    }
    return text;
}

std::string plain_sheet(std::string_view text) {
    constexpr std::u32string_view kUnseen = U"\u00AD\u200B\u2060\uFEFF";
    // Beside a spreadsheet's own quotes, curled ones are part of the text.
    const bool is_typed = !contains(text, "\"");
    std::string plain;
    for (char32_t c : to_characters(replace_all(text, "\r\n", "\n"))) {
        if (kUnseen.find(c) != std::u32string_view::npos) continue;
        if (is_any_space(c)) c = ' ';
        if (is_typed && (c == U'“' || c == U'”')) c = '"';
        append_character(plain, c == '\r' ? U'\n' : c);
    }
    return plain;
}

std::optional<char> declared_separator(std::string_view text) {
    if (text.starts_with('"')) text.remove_prefix(1);
    if (!starts_with_any_case(text, "sep=") || text.size() < 5) return std::nullopt;
    if (std::string_view{",;\t|:"}.find(text[4]) == std::string_view::npos) return std::nullopt;
    return text[4];
}

std::vector<SheetRow> read_sheet(std::string_view text, char separator) {
    return SheetReader{text, separator}.rows();
}

}  // namespace ldb::club
