#include "club/entrant_columns.h"

#include <algorithm>
#include <functional>
#include <tuple>
#include <vector>

#include "base/charset.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/headings.h"

namespace ldb::club {
namespace {

constexpr std::size_t kMostTitleRows = 20;
// Of one kind, such as "E-mail 1" and "E-mail 2". Each row is searched through them.
constexpr std::size_t kMostColumnsAlike = 8;

bool has_at(std::string_view cell) {
    return contains(cell, "@");
}

// A word such as "member" is not enough, or "Ann Lee,,member" would be passed over in silence.
bool is_header(const std::vector<Heading>& headings) {
    const auto count = [&](Heading heading) { return std::ranges::count(headings, heading); };
    return std::ranges::max(headings) >= Heading::contact || count(Heading::name) > 0 ||
           (count(Heading::first_name) > 0 && count(Heading::last_name) > 0) ||
           2 * count(Heading::other) <= std::ssize(headings);
}

// It names both the addresses and the names, so no row of a person looks like it.
bool is_sure_header(const std::vector<Heading>& headings) {
    return std::ranges::max(headings) >= Heading::account &&
           std::ranges::any_of(headings, [](Heading heading) {
               return heading > Heading::other && heading < Heading::contact;
           });
}

// With its date, as in "11/2/26 7:41".
bool is_like_time(std::string_view cell) {
    return std::ranges::count_if(cell, is_digit) >= 7 && is_digit(cell[0]) && contains(cell, ":");
}

// In any language, a form's export has words above the times at which it was answered.
bool heads_times(const SheetRow& row, const SheetRow& next) {
    if (row.cells.size() < next.cells.size() || std::ranges::none_of(next.cells, has_at))
        return false;
    const auto column = static_cast<std::size_t>(std::ranges::find_if(next.cells, is_like_time) -
                                                 next.cells.begin());
    return column < next.cells.size() && std::ranges::none_of(row.at(column), is_digit) &&
           std::ranges::count(row.cells, "") == 0;
}

// Empty if there is no such row, or it has an address and so is no header.
std::vector<Heading> headings_in(std::span<const SheetRow> rows, std::size_t row) {
    if (row >= rows.size() || std::ranges::any_of(rows[row].cells, has_at)) return {};
    std::vector<Heading> headings(rows[row].cells.size());
    std::ranges::transform(rows[row].cells, headings.begin(), heading_of);
    return headings;
}

// For a row that has only single cells above it.
bool is_likely_header(std::span<const SheetRow> rows, std::size_t row,
                      const std::vector<Heading>& headings) {
    if (headings.size() > 1)
        return is_header(headings) ||
               (row + 1 < rows.size() && heads_times(rows[row], rows[row + 1]));
    // "Entrants by email" may be the title of a header that follows.
    const std::vector<Heading> next = headings_in(rows, row + 1);
    if (next.size() > 1 && is_header(next)) return false;
    if (row == 0) return is_header(headings);
    // A single word above it may be an alias.
    return headings[0] == Heading::mail &&
           std::ranges::all_of(rows.first(row),
                               [](const SheetRow& title) { return contains(title.cells[0], " "); });
}

std::optional<std::size_t> find_header(std::span<const SheetRow> rows) {
    bool follows_plain_titles = true;
    for (std::size_t row = 0; row <= kMostTitleRows; ++row) {
        const std::vector<Heading> headings = headings_in(rows, row);
        if (!headings.empty() && (is_sure_header(headings) ||
                                  (follows_plain_titles && is_likely_header(rows, row, headings))))
            return row;
        follows_plain_titles = follows_plain_titles && headings.size() == 1;
    }
    return std::nullopt;
}

// For each column, how many of its cells pass the test.
template <class Test>
std::vector<std::size_t> count_cells(std::span<const SheetRow> rows, Test test) {
    std::vector<std::size_t> counts;
    for (const SheetRow& row : rows) {
        counts.resize(std::max(counts.size(), row.cells.size()));
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            if (test(row, row.cells[i])) ++counts[i];
        }
    }
    return counts;
}

struct AddressColumn {
    std::size_t column = 0;
    Heading heading = Heading::other;
    std::size_t addresses = 0;
};

// The likeliest is first. Below "E-mail 1" and "E-mail 2" the order counts, and not the number.
std::vector<AddressColumn> rank_columns(std::span<const SheetRow> rows, const SheetRow& header) {
    std::vector<AddressColumn> ranked;
    bool has_place = false;
    for (const std::size_t count :
         count_cells(rows, [](const SheetRow&, std::string_view cell) { return has_at(cell); })) {
        // Addresses beyond a header that has a place for them have been pushed there by a comma.
        if (has_place && ranked.size() == header.cells.size()) break;
        const Heading heading = heading_of(header.at(ranked.size()));
        has_place = has_place || (heading == Heading::mail && header.cells.size() > 1);
        ranked.push_back(
            {ranked.size(), heading < Heading::contact ? Heading::other : heading, count});
    }
    std::ranges::stable_sort(ranked, std::greater{}, [](const AddressColumn& one) {
        return std::tuple{one.addresses > 0, one.heading,
                          one.heading < Heading::account ? one.addresses : 0};
    });
    return ranked;
}

// A column of notes may have an address here and there, and a form may ask for one twice.
bool are_rivals(std::span<const SheetRow> rows, const AddressColumn& best,
                const AddressColumn& next) {
    if (best.heading >= Heading::account || next.heading != best.heading) return false;
    const auto differing = std::ranges::count_if(rows, [&](const SheetRow& row) {
        const std::string_view other = row.at(next.column);
        return has_at(other) && !equals_any_case(other, row.at(best.column));
    });
    return 2 * static_cast<std::size_t>(differing) > best.addresses;
}

void find_addresses(std::span<const SheetRow> rows, const SheetRow& header,
                    EntrantColumns& columns) {
    const std::vector<AddressColumn> ranked = rank_columns(rows, header);
    if (ranked.empty()) return;
    const AddressColumn& best = ranked.front();
    if (best.addresses == 0 && best.heading == Heading::other) {
        // With nothing to go by, as in "Ann Lee,ann", the name comes first.
        if (header.cells.size() <= 2) columns.addresses = {ranked.size() - 1};
        return;
    }
    columns.addresses = {best.column};
    const auto others =
        std::span{ranked}.first(std::min(ranked.size(), kMostColumnsAlike)).subspan(1);
    for (const AddressColumn& other : others) {
        if (other.addresses > 0 && other.heading >= Heading::account)
            columns.addresses.push_back(other.column);
    }
    if (!header.cells.empty() && !others.empty() && are_rivals(rows, best, others.front()))
        columns.rival = others.front().column;
}

bool is_like_name(std::string_view cell) {
    if (cell.empty() || has_at(cell) || is_digit(cell[0]) || cell[0] == '#') return false;
    if (is_one_of(lower(cell), {"yes", "no", "y", "n", "x", "true", "false", "paid"})) return false;
    return std::ranges::any_of(cell, is_letter) || !is_ascii(cell.substr(0, 1));
}

// As "Ada Birch" is in abirch@example.org.
bool is_echoed(std::string_view cell, std::string_view address) {
    constexpr std::size_t kLongestLocalPart = 64;
    if (!is_like_name(cell) || !has_at(address)) return false;
    const std::string local =
        lower(address.substr(0, std::min(address.find('@'), kLongestLocalPart)));
    const std::string name = folded(cell);
    return std::ranges::any_of(split_words(name), [&](std::string_view word) {
        return word == local || (word.size() > 2 && contains(local, word));
    });
}

// `counts` say how many cells of each column can be names. The first column that has enough is
// taken. If it holds single words, the next may have the surnames.
void guess_names(std::span<const SheetRow> rows, std::vector<std::size_t> counts,
                 std::size_t enough, EntrantColumns& columns) {
    for (const std::size_t column : columns.addresses) counts.at(column) = 0;
    const auto found =
        std::ranges::find_if(counts, [&](std::size_t count) { return count >= enough; });
    if (found == counts.end()) return;
    const auto column = static_cast<std::size_t>(found - counts.begin());
    const auto whole =
        static_cast<std::size_t>(std::ranges::count_if(rows, [&](const SheetRow& row) {
            return is_like_name(row.at(column)) && contains(row.at(column), " ");
        }));
    columns.first_names = {column};
    if (2 * whole < *found && column + 1 < counts.size() && counts[column + 1] > 0)
        columns.last_names = {column + 1};
}

// Returns whether it has any.
bool find_headed_names(const SheetRow& header, EntrantColumns& columns) {
    bool has_any = false;
    for (std::size_t i = 0; i < header.cells.size(); ++i) {
        if (std::ranges::count(columns.addresses, i) > 0) continue;
        const Heading heading = heading_of(header.cells[i]);
        auto* const alike = heading == Heading::name         ? &columns.names
                            : heading == Heading::first_name ? &columns.first_names
                            : heading == Heading::last_name  ? &columns.last_names
                            : heading == Heading::about_name ? &columns.other_names
                                                             : nullptr;
        if (alike == nullptr || alike->size() == kMostColumnsAlike) continue;
        alike->push_back(i);
        has_any = true;
    }
    return has_any;
}

// Microsoft Forms writes "anonymous" where it does not know who answered.
bool is_blank(std::string_view cell) {
    return is_one_of(cell, {"", "anonymous"});
}

std::string first_name_among(const SheetRow& row, const std::vector<std::size_t>& columns) {
    for (const std::size_t column : columns) {
        const std::string_view cell = row.at(column);
        // Under "Member #" there are numbers.
        const bool has_letters = std::ranges::any_of(cell, is_letter) || !is_ascii(cell);
        if (has_letters && !has_at(cell) && !is_blank(cell)) return std::string{cell};
    }
    return "";
}

}  // namespace

EntrantColumns find_columns(std::span<const SheetRow> rows) {
    const auto found = find_header(rows);
    const SheetRow header = found ? rows[*found] : SheetRow{};
    EntrantColumns columns{.first_row = found ? *found + 1 : 0};
    rows = rows.subspan(columns.first_row);
    find_addresses(rows, header, columns);
    if (!found) {
        const auto is_name = [](const SheetRow&, std::string_view cell) {
            return is_like_name(cell);
        };
        guess_names(rows, count_cells(rows, is_name), 1, columns);
    } else if (!find_headed_names(header, columns)) {
        // Any column of words could be a town or an answer, so the addresses must bear it out.
        const auto is_name = [&](const SheetRow& row, std::string_view cell) {
            return is_echoed(cell, address_in(row, columns));
        };
        guess_names(rows, count_cells(rows, is_name), rows.size() / 3 + 1, columns);
    }
    return columns;
}

std::string_view address_in(const SheetRow& row, const EntrantColumns& columns) {
    for (const std::size_t column : columns.addresses) {
        if (!is_blank(row.at(column))) return row.at(column);
    }
    return {};
}

std::string name_in(const SheetRow& row, const EntrantColumns& columns) {
    std::string name = first_name_among(row, columns.names);
    std::string first = first_name_among(row, columns.first_names);
    std::string last = first_name_among(row, columns.last_names);
    // Beside "Vorname", "Name" is the surname; beside "Surname", it is the first name.
    if (!name.empty()) {
        if (contains(name, first) && contains(name, last)) return name;
        if (first.empty()) {
            first = name;
        } else if (last.empty()) {
            last = name;
        }
    }
    name = trim(first + ' ' + last);
    return name.empty() ? first_name_among(row, columns.other_names) : name;
}

}  // namespace ldb::club
