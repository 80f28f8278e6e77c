#include "club/entrant_columns.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "base/characters.h"
#include "base/charset.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::club {
namespace {

// The last three may head the addresses, and a later one is the likelier to.
enum class Heading { other, name, first_name, last_name, contact, about_mail, mail };

Heading heading_in_other_script(std::string_view cell) {
    std::u32string letters = to_characters(folded(cell));
    std::erase_if(letters, [](char32_t c) { return !is_part_of_word(c); });
    const std::string word = to_utf8(letters);
    const auto is_among = [&](std::string_view words) { return contains(words, ' ' + word + ' '); };
    if (is_among(
            " почта элпочта электроннаяпочта пошта електроннапошта имейл メール メールアドレス "
            "邮箱 电子邮件 電子郵件 이메일 דואל אימייל البريدالإلكتروني ایمیل อีเมล ")) {
        return Heading::mail;
    }
    if (is_among(" фамилия прізвище επώνυμο ")) return Heading::last_name;
    if (is_among(
            " имя фио імя піб име όνομα ονοματεπώνυμο 名前 氏名 姓名 이름 성명 שם الاسم نام ชื่อ ")) {
        return Heading::name;
    }
    return Heading::other;
}

Heading heading_of(std::string_view cell) {
    std::string word = folded(cell);
    std::erase_if(word, [](char c) { return !is_letter(c); });
    if (word.empty()) return heading_in_other_script(cell);
    if (word.starts_with("your")) word.erase(0, 4);
    if (is_one_of(word, {"email", "emails", "mail", "emailaddress", "emailaddresses", "mailaddress",
                         "emailvalue", "primaryemail", "emailadresse", "emailadres", "adresseemail",
                         "courriel", "correo", "correoelectronico", "epost", "eposta"})) {
        return Heading::mail;
    }
    // Ismail is a name, and "joe.email.example" an address with a slip in it.
    const bool is_like_address = contains(cell, ".") && !contains(cell, " ");
    if (!is_like_address &&
        (contains_any(word, {"email", "mailad"}) || contains(lower(cell), " mail"))) {
        return Heading::about_mail;
    }
    if (is_one_of(word, {"address", "addresses", "adresse", "alias", "contact", "who"})) {
        return Heading::contact;
    }
    if (is_one_of(word, {"first", "firstname", "givenname", "forename", "vorname", "prenom",
                         "voornaam", "fornavn", "fornamn"})) {
        return Heading::first_name;
    }
    if (is_one_of(word, {"last", "lastname", "surname", "familyname", "nachname", "apellido",
                         "apellidos", "cognome", "achternaam", "efternavn", "efternamn"})) {
        return Heading::last_name;
    }
    if (is_one_of(word, {"name",        "names",   "fullname",   "displayname", "player",
                         "playername",  "players", "entrant",    "entrants",    "member",
                         "membername",  "members", "nom",        "nombre",      "nome",
                         "participant", "naam",    "teilnehmer", "spieler",     "navn"})) {
        return Heading::name;
    }
    return Heading::other;
}

bool has_at(std::string_view cell) {
    return contains(cell, "@");
}

// One word is not enough, or "Ann Lee,,member" would be passed over in silence.
bool is_header(const std::vector<std::string>& cells) {
    std::size_t known = 0;
    for (const std::string& cell : cells) {
        const Heading heading = heading_of(cell);
        if (heading >= Heading::contact) return true;
        if (heading != Heading::other) ++known;
    }
    return 2 * known >= cells.size();
}

std::optional<std::size_t> find_header(std::span<const SheetRow> rows) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::vector<std::string>& cells = rows[i].cells;
        if (std::ranges::any_of(cells, has_at)) break;
        // Only a title may be above a header, and a list of aliases has none.
        if (i > 0 && rows[i - 1].cells.size() > 1) break;
        if (i > 0 && cells.size() == 1) continue;
        if (is_header(cells)) return i;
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
            if (test(row.cells[i])) ++counts[i];
        }
    }
    return counts;
}

std::size_t find_address_column(std::span<const SheetRow> rows, const SheetRow& header) {
    const std::vector<std::size_t> counts = count_cells(rows, has_at);
    std::size_t best = 0;
    std::tuple<bool, Heading, std::size_t> most{};
    for (std::size_t i = 0; i < counts.size(); ++i) {
        Heading heading = heading_of(header.at(i));
        if (heading < Heading::contact) heading = Heading::other;
        // With nothing to go by, as in "Ann Lee,ann", the name comes first.
        const std::tuple merit{counts[i] > 0, heading, counts[i]};
        if (merit > most || most == decltype(most){}) {
            best = i;
            most = merit;
        }
    }
    return best;
}

bool is_like_name(std::string_view cell) {
    if (cell.empty() || has_at(cell) || is_digit(cell[0]) || cell[0] == '#') return false;
    if (is_one_of(lower(cell), {"yes", "no", "y", "n", "x", "true", "false", "paid"})) return false;
    return std::ranges::any_of(cell, is_letter) || !is_ascii(cell.substr(0, 1));
}

// The first column of words has the names. If they are single words, the next has the surnames.
void guess_names(std::span<const SheetRow> rows, EntrantColumns& columns) {
    const std::vector<std::size_t> names = count_cells(rows, is_like_name);
    const std::vector<std::size_t> whole =
        count_cells(rows, [](auto& cell) { return is_like_name(cell) && contains(cell, " "); });
    const auto has_names = [&](std::size_t i) {
        return i < names.size() && i != columns.address && names[i] > 0;
    };
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!has_names(i)) continue;
        columns.first_name = i;
        if (2 * whole[i] < names[i] && has_names(i + 1)) columns.last_name = i + 1;
        return;
    }
}

}  // namespace

EntrantColumns find_columns(std::span<const SheetRow> rows) {
    const auto found = find_header(rows);
    const SheetRow header = found ? rows[*found] : SheetRow{};
    EntrantColumns columns{.first_row = found ? *found + 1 : 0};
    rows = rows.subspan(columns.first_row);
    columns.address = find_address_column(rows, header);
    if (!found) guess_names(rows, columns);
    for (std::size_t i = header.cells.size(); i-- > 0;) {
        if (i == columns.address) continue;
        const Heading heading = heading_of(header.cells[i]);
        if (heading == Heading::name) columns.name = i;
        if (heading == Heading::first_name) columns.first_name = i;
        if (heading == Heading::last_name) columns.last_name = i;
    }
    return columns;
}

std::string name_in(const SheetRow& row, const EntrantColumns& columns) {
    const auto cell = [&](std::optional<std::size_t> column) {
        const std::string_view text = column ? row.at(*column) : "";
        return std::string{has_at(text) ? "" : text};
    };
    std::string name = cell(columns.name);
    std::string first = cell(columns.first_name);
    std::string last = cell(columns.last_name);
    // Beside "Vorname", "Name" is the surname; beside "Surname", it is the first name.
    if (!name.empty()) {
        if (contains(name, first) && contains(name, last)) return name;
        if (first.empty()) {
            first = name;
        } else if (last.empty()) {
            last = name;
        }
    }
    return std::string{trim(first + ' ' + last)};
}

}  // namespace ldb::club
