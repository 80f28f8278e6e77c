#include "club/entrants_file.h"

#include <algorithm>
#include <compare>
#include <map>

#include "base/characters.h"
#include "base/charset.h"
#include "base/charset_guess.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/entrant_columns.h"
#include "club/sheet.h"
#include "club/vcard.h"
#include "club/written_people.h"

namespace ldb::club {
namespace {

constexpr std::size_t kMostComplaints = 20;

struct SeparatorFit {
    bool splits_header = false;
    std::ptrdiff_t addresses = 0;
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
            if (const auto people = read_people(cell)) fit.addresses += std::ssize(*people);
        }
        if (!has_address && read_people(row.cells.back())) ++fit.aliases;
    }
    return fit;
}

// By the separator that makes most sense of them. The comma is last, since names have them too.
std::vector<SheetRow> read_rows(std::string_view text) {
    if (const auto separator = declared_separator(text)) return read_sheet(text, *separator);
    std::vector<SheetRow> best;
    SeparatorFit most{.addresses = -1};
    for (const char separator : {'\t', '|', ';', ','}) {
        std::vector<SheetRow> rows = read_sheet(text, separator);
        const SeparatorFit fit = fit_of(rows);
        // A bar is too often something else, unless a header shows that it makes a table.
        if (most < fit && (separator != '|' || fit.splits_header)) {
            most = fit;
            best = std::move(rows);
        }
    }
    return best;
}

using People = Result<std::vector<WrittenPerson>>;

Error lacks_address(const std::string& name, const SheetRow& row) {
    return Error{quoted_briefly(name.empty() ? tidied(join(row.cells, " ")) : name) +
                 " has no address"};
}

// A cell beside others is one person's, so its first address counts.
People person_in_cell(std::string_view cell, std::string name) {
    auto people = read_people(cell);
    if (!people) return people;
    WrittenPerson first = people->front();
    for (const WrittenPerson& other : *people) {
        if (!other.name.empty() && other.name != first.name)
            return Error{quoted_briefly(cell) + " names several people; give each a row"};
    }
    if (first.name.empty()) first.name = std::move(name);
    return std::vector{first};
}

std::vector<std::string> address_cells(const SheetRow& row) {
    std::vector<std::string> cells = row.cells;
    std::erase_if(cells, [](const std::string& cell) { return !contains(cell, "@"); });
    return cells;
}

People people_without_header(const SheetRow& row, const EntrantColumns& columns) {
    const std::vector<std::string> addresses = address_cells(row);
    // Nothing but addresses is the To line of a mail.
    if (row.cells.size() == 1 || addresses.size() == row.cells.size())
        return read_people(join(row.cells, ", "));
    if (addresses.size() > 1) {
        return Error{
            "this row has several addresses; keep one, or add a first row that calls one column "
            "Email"};
    }
    const std::string_view cell = addresses.empty() ? address_in(row, columns) : addresses[0];
    const std::string name = name_in(row, columns);
    return cell.empty() ? lacks_address(name, row) : person_in_cell(cell, name);
}

// Below a header of one cell, two addresses without names may be one person's or two people's.
People people_in_one_column(const SheetRow& row) {
    auto people = read_people(join(row.cells, ", "));
    if (people && people->size() > 1 && std::ranges::count(*people, "", &WrittenPerson::name) > 0)
        return Error{"this row has several addresses; give each person a row, with one address"};
    return people;
}

People people_below(const SheetRow& header, const SheetRow& row, const EntrantColumns& columns) {
    if (header.cells.size() == 1 && address_cells(row).size() == row.cells.size())
        return people_in_one_column(row);
    // A line typed below a spreadsheet's rows need not keep to its columns.
    if (row.cells.size() == 1 && contains(row.cells[0], "@") && columns.addresses.front() > 0)
        return read_people(row.cells[0]);
    const std::string_view cell = address_in(row, columns);
    const std::string name = name_in(row, columns);
    if (cell.empty()) return lacks_address(name, row);
    if (row.cells.size() > header.cells.size() && !contains(cell, "@") &&
        !address_cells(row).empty()) {
        return Error{
            "this row has more cells than the header; put a name that has a comma in quotation "
            "marks"};
    }
    return person_in_cell(cell, name);
}

Status check_is_text(std::string_view bytes) {
    if (bytes.size() > kLargestEntrantsFile) return Error{"it is too large for a list of entrants"};
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0") ||
        bytes.starts_with("{\\rtf") || bytes.starts_with("%PDF-")) {
        return Error{"it is not plain text; save it as CSV or text"};
    }
    return {};
}

// A form may be answered twice, and a ticket shop has a row for each ticket. But in a typed list a
// repeat may be a slip for someone else.
enum class Repeats { are_faults, count_once };

class EntrantList {
public:
    EntrantList(std::string file, Repeats repeats) : file_{std::move(file)}, repeats_{repeats} {}

    void add(int line, const People& people) {
        if (!people) return complain(line, people.error().message);
        for (const auto& [name, who] : *people) {
            const auto [place, is_new] = places_.emplace(lower(who), listed_.size());
            if (is_new) {
                listed_.push_back({line, name, who});
                continue;
            }
            const Listed& earlier = listed_[place->second];
            if (repeats_ == Repeats::count_once && folded(name) == folded(earlier.name)) continue;
            complain(line, fmt::format("{} is already on line {}", who, earlier.line));
        }
    }

    void complain(int line, std::string_view what) {
        if (++faults_ > kMostComplaints) return;
        complaints_.push_back(fmt::format("{}:{}: {}", file_, line, what));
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
    std::string file_;
    Repeats repeats_;
    std::vector<Listed> listed_;
    std::map<std::string, std::size_t> places_;
    std::vector<std::string> complaints_;
    std::size_t faults_ = 0;
};

Result<std::vector<Listed>> list_in_cards(std::string_view text, const std::string& file) {
    EntrantList list{file, Repeats::count_once};
    for (const Card& card : read_vcards(text)) {
        if (card.fault) {
            list.complain(card.line, card.fault->message);
        } else if (card.address.empty()) {
            const std::string whose = card.name.empty() ? "this card" : quoted_briefly(card.name);
            list.complain(card.line, whose + " has no address");
        } else {
            list.add(card.line, person_in_cell(card.address, card.name));
        }
    }
    return std::move(list).finish();
}

Status check_columns(std::span<const SheetRow> body, const SheetRow& header,
                     const EntrantColumns& columns) {
    if (const auto rival = columns.rival) {
        return Error{
            fmt::format("the columns {} and {} both hold addresses; call the entrants' own Email",
                        quoted_briefly(header.at(columns.addresses.front())),
                        quoted_briefly(header.at(*rival)))};
    }
    const auto has_address = [&](const SheetRow& row) { return !address_in(row, columns).empty(); };
    if (columns.addresses.empty() ||
        (header.cells.size() > 2 && std::ranges::none_of(body, has_address)))
        return Error{
            "no column holds mail addresses; export the list with them, or add a column Email"};
    return {};
}

// "Total" or "Totals", perhaps with some sums, below the last person.
bool is_total(const SheetRow& row) {
    const std::string text = lower(trim(join(row.cells, " ")));
    return !contains(text, "@") &&
           is_one_of(text.substr(0, text.find_first_of(" :")), {"total", "totals"});
}

Result<std::vector<Listed>> list_below_header(std::span<const SheetRow> rows,
                                              const EntrantColumns& columns,
                                              const std::string& file) {
    const SheetRow& header = rows[columns.first_row - 1];
    auto body = rows.subspan(columns.first_row);
    if (!body.empty() && is_total(body.back())) body = body.first(body.size() - 1);
    const Status usable = body.empty() ? Status{} : check_columns(body, header, columns);
    if (!usable) return Error{fmt::format("{}:{}: {}", file, header.line, usable.error().message)};
    EntrantList list{file, header.cells.size() > 2 ? Repeats::count_once : Repeats::are_faults};
    for (const SheetRow& title : rows.first(columns.first_row - 1)) {
        if (std::ranges::none_of(title.cells, [](const std::string& cell) {
                return contains(cell, "@") && read_people(cell);
            }))
            continue;
        list.complain(
            title.line,
            fmt::format("this address is above the header on line {}; move it below, or start "
                        "its line with # to leave it out",
                        header.line));
    }
    for (const SheetRow& row : body) {
        // Two exports may have been joined.
        if (row.cells != header.cells) list.add(row.line, people_below(header, row, columns));
    }
    return std::move(list).finish();
}

Result<std::vector<Listed>> list_in(std::string_view text, const std::string& file) {
    const std::string plain = plain_sheet(text);
    if (is_vcard(plain)) return list_in_cards(plain, file);
    const std::vector<SheetRow> rows = read_rows(plain);
    const EntrantColumns columns = find_columns(rows);
    if (columns.first_row > 0) return list_below_header(rows, columns, file);
    EntrantList list{file, Repeats::are_faults};
    for (const SheetRow& row : rows) {
        const People people = people_without_header(row, columns);
        const bool may_be_title = !people && &row == rows.data() && rows.size() > 1 &&
                                  row.cells.size() == 1 && !contains(row.cells[0], "@");
        // Without the colon it may as well be someone whose address is missing.
        if (may_be_title && row.cells[0].ends_with(':')) continue;
        list.add(row.line, may_be_title ? Error{people.error().message +
                                                "; if it is a title, start its line with #"}
                                        : people);
    }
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
    std::string text = is_utf16(bytes) ? decode_text(bytes) : std::string{bytes};
    if (is_vcard(text)) text = plain_vcards(text);
    return is_utf8(text) ? list_in(decode_text(text), file) : list_in_guessed_set(text, file);
}

}  // namespace ldb::club
