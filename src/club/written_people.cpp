#include "club/written_people.h"

#include <algorithm>
#include <optional>

#include "base/address.h"
#include "base/characters.h"
#include "base/charset.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::club {
namespace {

constexpr std::size_t kLongestAlias = 64;
constexpr std::size_t kNotFound = std::string_view::npos;

std::string_view unquoted(std::string_view text) {
    text = trim(text);
    for (const auto& [open, close] :
         {std::pair<std::string_view, std::string_view>{"\"", "\""}, {"'", "'"}, {"“", "”"}}) {
        if (text.size() < open.size() + close.size()) continue;
        if (!text.starts_with(open) || !text.ends_with(close)) continue;
        return trim(text.substr(open.size(), text.size() - open.size() - close.size()));
    }
    return text;
}

Result<std::string> read_who(std::string_view text) {
    text = unquoted(text);
    if (starts_with_any_case(text, "mailto:")) text = trim(text.substr(7, text.find('?') - 7));
    if (!contains(text, "@")) {
        const bool is_word = text.find_first_of(" ,;:<>()\"/|") == kNotFound;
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

// "- Ann", "• Ann", "3. Ann", "3) Ann", and the "and Ann" that ends a list
std::string_view without_bullet(std::string_view text) {
    const std::string_view word = text.substr(0, text.find(' '));
    const bool is_number = word.size() > 1 && (word.back() == '.' || word.back() == ')') &&
                           std::ranges::all_of(word.substr(0, word.size() - 1), is_digit);
    const bool is_bullet = is_number || is_one_of(word, {"-", "*", "•", "–", "and"});
    return is_bullet ? trim(text.substr(word.size())) : text;
}

struct NameAndAddress {
    std::string_view name;
    std::string_view address;
};

// "Ann Lee" and "ann@example.org" of "Ann Lee <ann@example.org>", with any kind of bracket.
std::optional<NameAndAddress> parts_by_brackets(std::string_view text) {
    const std::size_t kind = text.empty() ? kNotFound : std::string_view{">])"}.find(text.back());
    if (kind == kNotFound) return std::nullopt;
    const std::size_t open = kind == 0 ? text.find('<') : text.rfind(kind == 1 ? '[' : '(');
    if (open == kNotFound) return std::nullopt;
    const std::string_view before = unquoted(text.substr(0, open));
    std::string_view inside = trim(text.substr(open + 1, text.size() - open - 2));
    if (kind != 0 && !contains(inside, "@")) {
        if (is_one_of(lower(inside), {"home", "work", "office", "personal", "preferred"}))
            inside = "";
        return contains(before, "@") ? std::optional{NameAndAddress{inside, before}} : std::nullopt;
    }
    // Outlook turns the address into a link: <ann@example.org<mailto:ann@example.org>>.
    inside = inside.substr(0, inside.find("<mailto:"));
    if (!contains(before, "@")) return NameAndAddress{before, inside};
    // Mail programs repeat the address in the name, or in its place. Any other is a second person.
    if (contains(lower(inside), lower(before))) return NameAndAddress{"", inside};
    const std::string repeat = lower(fmt::format("({})", inside));
    if (!lower(before).ends_with(repeat)) return std::nullopt;
    return NameAndAddress{unquoted(before.substr(0, before.size() - repeat.size())), inside};
}

bool starts_with_capital(std::string_view word) {
    return is_capital(take_character(word));
}

// "Ann Lee - ann@example.org", "Ann Lee: ann@example.org" and "Ann Lee ann@example.org"
std::optional<NameAndAddress> parts_by_words(std::string_view text) {
    for (const std::string_view mark : {" - ", " – ", " — ", ": ", " | "}) {
        const std::size_t at = text.find(mark);
        if (at == kNotFound) continue;
        const std::string_view left = unquoted(text.substr(0, at));
        const std::string_view right = unquoted(text.substr(at + mark.size()));
        if (contains(left, "@") == contains(right, "@")) return std::nullopt;
        return contains(right, "@") ? NameAndAddress{left, right} : NameAndAddress{right, left};
    }
    // With less than a whole name before it, the space may be a slip within the address.
    const std::vector<std::string_view> words = split_words(text);
    if (words.size() < 3) return std::nullopt;
    const std::string_view name = trim(text.substr(0, text.size() - words.back().size()));
    if (!contains(words.back(), "@") || name.find_first_of("@,;<") != kNotFound ||
        !starts_with_capital(words.front()) || !starts_with_capital(words[words.size() - 2]))
        return std::nullopt;
    return NameAndAddress{name, words.back()};
}

Result<WrittenPerson> read_person(std::string_view text) {
    if (contains(text, "@")) text = without_bullet(text);
    auto parts = parts_by_brackets(text);
    if (!parts) parts = parts_by_words(text);
    const auto [name, address] = parts.value_or(NameAndAddress{"", text});
    if (name.starts_with("=?")) {
        return Error{quoted_briefly(name) +
                     " is a name in a mail's encoding; copy it as the mail program shows it"};
    }
    auto who = read_who(address);
    if (!who) return who.error();
    return WrittenPerson{contains(name, "@") ? "" : std::string{name}, *std::move(who)};
}

// Only after an address does a comma or a semicolon end a person, since names have commas too.
std::vector<std::string_view> split_after_addresses(std::string_view text) {
    std::vector<std::string_view> pieces;
    bool has_address = false;
    char closer = 0;
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '@' && closer != '"') has_address = true;
        if (closer != 0) {
            if (c == closer) closer = 0;
        } else if (c == '"' || c == '(') {
            closer = c == '(' ? ')' : c;
        } else if ((c == ',' || c == ';') && (has_address || at == start)) {
            pieces.push_back(trim(text.substr(start, at - start)));
            start = at + 1;
            has_address = false;
        }
    }
    pieces.push_back(trim(text.substr(start)));
    std::erase(pieces, std::string_view{});
    return pieces;
}

// Of "ann@example.org bob@example.org", both. Of one person's addresses, the first.
std::vector<std::string_view> split_bare_addresses(std::string_view text) {
    std::vector<std::string_view> addresses;
    bool is_alternative = false;
    for (const std::string_view word : split_words(text)) {
        if (is_one_of(word, {"and", "&"})) continue;
        // Google Contacts puts the colons between them.
        const bool offers_another = is_one_of(word, {":::", "or", "/", "|"});
        if (!offers_another && !contains(word, "@")) return {text};
        if (!offers_another && !is_alternative) addresses.push_back(word);
        is_alternative = offers_another && !addresses.empty();
    }
    // With brackets it is one person: ann@example.org <ann@example.org>.
    return addresses.empty() || text.find_first_of("<[(") != kNotFound ? std::vector{text}
                                                                       : addresses;
}

}  // namespace

Result<std::vector<WrittenPerson>> read_people(std::string_view text) {
    while (text.ends_with(',') || text.ends_with(';')) text = trim(text.substr(0, text.size() - 1));
    std::vector<std::string_view> pieces = split_after_addresses(text);
    // In "ann@example.org, Ann" the second is no alias.
    const auto has_address = [](std::string_view piece) { return contains(piece, "@"); };
    if (pieces.empty() || !std::ranges::all_of(pieces, has_address)) pieces = {text};
    std::vector<WrittenPerson> people;
    for (const std::string_view piece : pieces) {
        for (const std::string_view one : split_bare_addresses(piece)) {
            auto person = read_person(one);
            if (!person) return person.error();
            people.push_back(*std::move(person));
        }
    }
    return people;
}

std::string quoted_briefly(std::string_view text) {
    return fmt::format("\"{}\"", clipped(text, 60));
}

}  // namespace ldb::club
