#include "club/entrants_file.h"

#include <algorithm>
#include <compare>
#include <map>

#include "base/address.h"
#include "base/characters.h"
#include "base/charset.h"
#include "base/charset_guess.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/entrant_columns.h"
#include "club/sheet.h"

namespace ldb::club {
namespace {

constexpr std::size_t kMostComplaints = 20;
constexpr std::size_t kLongestAlias = 64;

std::string quoted_briefly(std::string_view text) {
    return fmt::format("\"{}\"", clipped(text, 60));
}

std::string_view unquoted(std::string_view text) {
    text = trim(text);
    const bool is_quoted =
        text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
    return is_quoted ? trim(text.substr(1, text.size() - 2)) : text;
}

Result<std::string> read_who(std::string_view text) {
    text = unquoted(text);
    if (starts_with_any_case(text, "mailto:")) text = trim(text.substr(7, text.find('?') - 7));
    if (!contains(text, "@")) {
        const bool is_word = text.find_first_of(" ,;:<>()\"/|") == std::string_view::npos;
        if (is_word && !text.empty() && text.size() <= kLongestAlias &&
            (is_alphanumeric(text[0]) || !is_ascii(text.substr(0, 1)))) {
            return std::string{text};
        }
        return Error{quoted_briefly(text) + " is neither a mail address nor an alias"};
    }
    // Which words belong to the address cannot be guessed: "ann lee@example.org" may be a slip.
    if (contains(text, " ")) {
        return Error{quoted_briefly(text) +
                     " is not one address; write name@example.org or Name <name@example.org>"};
    }
    // A word processor curls the apostrophe of o'neil@example.org.
    const auto address = Address::parse(replace_all(text, "’", "'"));
    if (!address) return address.error();
    const std::string_view domain = address->domain();
    if (domain.ends_with('.') || contains(domain, "..") ||
        !(contains(domain, ".") || equals_any_case(domain, "localhost"))) {
        return Error{quoted_briefly(text) +
                     " has no whole domain after the @, such as example.org"};
    }
    return address->text();
}

// "ann@example.org", "ann", "Ann Lee <ann@example.org>" or "ann@example.org (Ann Lee)"
Result<Listed> read_person(std::string_view cell) {
    while (cell.ends_with(',') || cell.ends_with(';')) cell = trim(cell.substr(0, cell.size() - 1));
    std::string_view name;
    if (const std::size_t open = cell.find('<');
        open != std::string_view::npos && cell.ends_with('>')) {
        name = unquoted(cell.substr(0, open));
        std::string_view inside = cell.substr(open + 1, cell.size() - open - 2);
        // Mail programs repeat the address where they know no name. Any other is a second person.
        if (contains(name, "@") && !contains(lower(inside), lower(name))) inside = cell;
        cell = inside;
    } else if (const std::size_t bracket = cell.find(" ("); bracket != std::string_view::npos &&
                                                            cell.ends_with(')') &&
                                                            !contains(cell.substr(bracket), "@")) {
        name = trim(cell.substr(bracket + 2, cell.size() - bracket - 3));
        cell = cell.substr(0, bracket);
    }
    auto who = read_who(cell);
    if (!who) return who.error();
    // Names are published, and addresses are not.
    return Listed{.name = std::string{contains(name, "@") ? "" : name}, .who = *std::move(who)};
}

struct SeparatorFit {
    bool splits_header = false;
    int addresses = 0;
    int aliases = 0;

    auto operator<=>(const SeparatorFit&) const = default;
};

SeparatorFit fit_of(const std::vector<SheetRow>& rows) {
    const std::size_t header = find_columns(rows).first_row;
    SeparatorFit fit{.splits_header = header > 0 && rows[header - 1].cells.size() > 1};
    for (const SheetRow& row : rows) {
        bool has_address = false;
        for (const std::string& cell : row.cells) {
            if (!contains(cell, "@")) continue;
            has_address = true;
            if (read_person(cell)) ++fit.addresses;
        }
        if (!has_address && read_person(row.cells.back())) ++fit.aliases;
    }
    return fit;
}

// By the separator that makes most sense of them. The comma is last, since names have them too.
std::vector<SheetRow> read_rows(std::string_view text) {
    if (const auto separator = declared_separator(text)) return read_sheet(text, *separator);
    std::vector<SheetRow> best;
    SeparatorFit most{.addresses = -1};
    for (const char separator : {'\t', ';', ','}) {
        std::vector<SheetRow> rows = read_sheet(text, separator);
        if (const SeparatorFit fit = fit_of(rows); most < fit) {
            most = fit;
            best = std::move(rows);
        }
    }
    return best;
}

// The cells of the row that each stand for a person.
Result<std::vector<std::string_view>> person_cells(const SheetRow& row,
                                                   const EntrantColumns& columns) {
    std::vector<std::string_view> cells;
    const bool has_header = columns.first_row > 0;
    for (const std::string& cell : row.cells) {
        if (contains(cell, "@")) cells.emplace_back(cell);
    }
    const std::string_view usual = row.at(columns.address);
    // A line typed below a spreadsheet's rows need not keep to its columns.
    if (row.cells.size() == 1 && (!has_header || !cells.empty())) return std::vector{row.at(0)};
    if (has_header || cells.empty()) {
        if (!usual.empty()) return std::vector{usual};
        const std::string name = name_in(row, columns);
        return Error{name.empty() ? "this row has no address"
                                  : quoted_briefly(name) + " has no address"};
    }
    // Nothing but addresses is the "To" line of a mail.
    if (cells.size() > 1 && cells.size() < row.cells.size()) {
        return Error{
            "this row has several addresses; keep one, or add a first row that calls one column "
            "Email"};
    }
    return cells;
}

Status check_is_text(std::string_view bytes) {
    if (bytes.size() > kLargestEntrantsFile) return Error{"it is too large for a list of entrants"};
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0") ||
        bytes.starts_with("{\\rtf") || bytes.starts_with("%PDF-")) {
        return Error{"it is not plain text; save it as CSV or text"};
    }
    return {};
}

class EntrantList {
public:
    explicit EntrantList(std::string file) : file_{std::move(file)} {}

    void add(const SheetRow& row, const EntrantColumns& columns) {
        const auto cells = person_cells(row, columns);
        if (!cells) return complain(row, cells.error().message);
        for (const std::string_view cell : *cells) {
            auto person = read_person(cell);
            if (!person) {
                complain(row, person.error().message);
                continue;
            }
            person->line = row.line;
            if (person->name.empty() && row.cells.size() > 1) person->name = name_in(row, columns);
            const auto [earlier, is_new] = lines_.emplace(lower(person->who), row.line);
            if (is_new) {
                listed_.push_back(*std::move(person));
            } else {
                complain(row,
                         fmt::format("{} is already on line {}", person->who, earlier->second));
            }
        }
    }

    Result<std::vector<Listed>> finish() && {
        if (faults_ > kMostComplaints) {
            complaints_.push_back(fmt::format("{}: and {} more", file_, faults_ - kMostComplaints));
        }
        if (faults_ > 0) return Error{join(complaints_, "\n")};
        if (listed_.empty()) return Error{file_ + ": it names nobody; put an address on each line"};
        return std::move(listed_);
    }

private:
    void complain(const SheetRow& row, std::string_view what) {
        if (++faults_ > kMostComplaints) return;
        complaints_.push_back(fmt::format("{}:{}: {}", file_, row.line, what));
    }

    std::string file_;
    std::vector<Listed> listed_;
    std::map<std::string, int> lines_;
    std::vector<std::string> complaints_;
    std::size_t faults_ = 0;
};

Result<std::vector<Listed>> list_in(std::string_view text, const std::string& file) {
    const std::vector<SheetRow> rows = read_rows(plain_sheet(text));
    const EntrantColumns columns = find_columns(rows);
    EntrantList list{file};
    for (std::size_t i = columns.first_row; i < rows.size(); ++i) list.add(rows[i], columns);
    return std::move(list).finish();
}

std::u32string spelling_of(const std::vector<Listed>& list) {
    std::u32string all;
    for (const Listed& one : list) all += to_characters(one.name + one.who);
    return all;
}

// Read in the wrong character set, "Paweł" is "Pawe³".
bool could_be_names(std::u32string_view spelling) {
    constexpr std::u32string_view kPunctuation = U"‘’´„«»–—·・";
    return std::ranges::all_of(spelling, [&](char32_t c) {
        return c < 0x80 || is_part_of_word(c) || kPunctuation.find(c) != std::u32string_view::npos;
    });
}

// A list of names is too short for uchardet to be sure, and the names are about to be mailed.
Result<std::vector<Listed>> list_in_guessed_set(std::string_view bytes, const std::string& file) {
    const Error doubt{file +
                      ": its encoding is in doubt, so names could be garbled; save it as UTF-8"};
    const std::string set = guess_charset(bytes);
    if (set.empty()) return doubt;
    // Spreadsheets do not save in the last seven, which are what it makes of a few Western accents.
    const bool is_western =
        is_one_of(set, {"WINDOWS-1252", "ISO-8859-1", "ISO-8859-15", "ISO-8859-3", "ISO-8859-4",
                        "ISO-8859-10", "ISO-8859-16", "IBM852", "MAC-CENTRALEUROPE", "VISCII"});
    auto list = list_in(is_western ? decode_text(bytes) : decode_text(bytes, set), file);
    if (!list) return list;
    const std::u32string spelling = spelling_of(*list);
    if (!could_be_names(spelling)) return doubt;
    // It takes one Western list in twenty for these, and "Åsa" would be "Ĺsa".
    if (is_one_of(set, {"WINDOWS-1250", "ISO-8859-2", "WINDOWS-1257", "ISO-8859-13"})) {
        const auto western = list_in(decode_text(bytes), file);
        const std::u32string other = western ? spelling_of(*western) : spelling;
        if (other != spelling && could_be_names(other)) return doubt;
    }
    return list;
}

}  // namespace

Result<std::vector<Listed>> read_entrants(std::string_view bytes, std::string_view file_name) {
    const std::string file = printable(file_name);
    if (const Status text = check_is_text(bytes); !text) {
        return Error{fmt::format("{}: {}", file, text.error().message)};
    }
    const bool is_unicode = is_utf8(bytes) || is_utf16(bytes);
    return is_unicode ? list_in(decode_text(bytes), file) : list_in_guessed_set(bytes, file);
}

}  // namespace ldb::club
