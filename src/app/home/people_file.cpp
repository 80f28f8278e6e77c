#include "app/home/people_file.h"

#include <algorithm>
#include <map>
#include <set>

#include "app/config/config_lines.h"
#include "app/memory/facts.h"
#include "app/table/people.h"
#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

using store::Person;

constexpr std::size_t kLargestFile = 16 * kMegabyte;
constexpr std::string_view kHeading =
    "# The people you play with ldb. Edit freely; see ldbrc(5).\n";

struct Field {
    std::string_view name;
    std::string Person::*member;
};
constexpr std::array<Field, 5> kFields{{{"alias", &Person::alias},
                                        {"name", &Person::name},
                                        {"addr", &Person::address},
                                        {"myaddr", &Person::my_address},
                                        {"key", &Person::key}}};

struct BookEntry {
    Person person;
    int line = 0;
    // Comments, and fields that we do not know.
    std::string kept;
};

struct Book {
    std::vector<BookEntry> entries;
    std::string ending;
};

Result<std::string> field_value(std::string_view name, std::string_view text) {
    if (name == "name") return printable(bare_name(text));
    const std::string word{bare_word(text)};
    if (word.empty()) return word;
    if (name == "alias") {
        if (const Status valid = check_alias(word); !valid) return valid.error();
        return word;
    }
    if (name == "key") {
        if (const auto key = protocol::Key::parse(word)) return key->hex();
        return Error{"use the 64 hexadecimal digits that ldb wrote, or remove the line"};
    }
    const auto address = Address::parse_typed(word);
    if (!address) return Error{"use an address such as name@example.org"};
    return address->text();
}

Status check_entries(const Book& book, const std::string& path) {
    std::set<std::string> aliases;
    for (const auto& [person, line, kept] : book.entries) {
        if (person.alias.empty() || person.address.empty()) {
            return Error{fmt::format("{}:{}: this person needs both alias= and addr=", path, line)};
        }
        if (!aliases.insert(lower(person.alias)).second) {
            return Error{
                fmt::format("{}:{}: the alias \"{}\" is used twice", path, line, person.alias)};
        }
    }
    return {};
}

// A person ends where a field comes again, or at a blank line once they have alias and address.
Result<Book> parse_book(std::string_view bytes, const std::string& path) {
    Book book;
    std::set<std::string> given;
    for (const ConfigLine& line : parse_config_lines(bytes)) {
        const auto* field = std::ranges::find(kFields, line.name, &Field::name);
        if (line.kind == ConfigLine::Kind::blank) {
            if (given.contains("alias") && given.contains("addr")) given.insert("blank");
        } else if (field == kFields.end()) {
            book.ending += line.whole + '\n';
        } else if (line.kind == ConfigLine::Kind::malformed) {
            return Error{fmt::format("{}:{}: write it as {}=value", path, line.line, line.name)};
        } else {
            const bool follows_gap =
                given.erase("blank") > 0 && line.name != "key" && line.name != "myaddr";
            if (book.entries.empty() || given.contains(line.name) ||
                (follows_gap && given.contains("name"))) {
                book.entries.push_back({.line = line.line});
                given.clear();
            }
            const auto value = field_value(line.name, line.value);
            if (!value) {
                return Error{fmt::format("{}:{}: {} is \"{}\"; {}", path, line.line, line.name,
                                         clipped(printable(line.value), 60),
                                         value.error().message)};
            }
            given.insert(line.name);
            book.entries.back().person.*field->member = *value;
            book.entries.back().kept += std::exchange(book.ending, "");
        }
    }
    if (const Status complete = check_entries(book, path); !complete) return complete.error();
    return book;
}

std::vector<Person> listed_people(store::Database& database) {
    std::vector<Person> people = store::all_people(database);
    std::erase_if(people, [](const Person& person) { return person.address.empty(); });
    return people;
}

// Pairs each entry with the person it stands for, whichever of its fields were edited. Unpaired
// entries keep id 0; the unpaired people are returned.
std::vector<Person> pair_up(Book& book, std::vector<Person> people) {
    for (const auto member : {&Person::key, &Person::alias, &Person::address}) {
        std::multimap<std::string, Person*> unpaired;
        for (Person& person : people) unpaired.emplace(lower(person.*member), &person);
        for (BookEntry& entry : book.entries) {
            const auto found = unpaired.find(lower(entry.person.*member));
            if (entry.person.id != 0 || found == unpaired.end() || found->first.empty()) continue;
            entry.person.id = std::exchange(found->second->id, 0);
            unpaired.erase(found);
        }
        std::erase_if(people, [](const Person& person) { return person.id == 0; });
    }
    return people;
}

void take_in(store::Database& database, Book book) {
    std::vector<Person> dropped = pair_up(book, listed_people(database));
    std::set<std::string> aliases;
    for (const BookEntry& entry : book.entries) {
        Person person = store::find_person(database, entry.person.id).value_or(Person{});
        for (const Field& field : kFields) {
            const std::string& value = entry.person.*field.member;
            // An editor that saves an older copy must not unpin a key.
            if (field.member != &Person::key || !value.empty()) person.*field.member = value;
        }
        if (equals_any_case(person.new_address, person.address)) person.new_address.clear();
        store::put_person(database, person);
        store::want_copies_with(database, person.id);
        aliases.insert(lower(person.alias));
    }
    for (Person& person : dropped) {
        if (!store::has_table_or_event(database, person.id)) {
            store::remove_person(database, person.id);
        } else if (aliases.contains(lower(person.alias))) {
            person.alias += std::to_string(person.id);
            store::put_person(database, person);
        }
    }
}

std::string fields_of(const Person& person) {
    std::string text;
    for (const auto& [name, member] : kFields) {
        const std::string& value = person.*member;
        if (value.empty()) continue;
        // A name must read back whole, even if it looks like a remark or a quotation.
        const std::string_view quote = name == "name" && bare_name(value) != value ? "\"" : "";
        text += fmt::format("{0}={1}{2}{1}\n", name, quote, value);
    }
    return text;
}

std::string digest(std::string_view bytes) {
    return protocol::Hash{"people"}.add_bytes(bytes).as<protocol::Id>().hex();
}

Result<std::string> read_if_there(const std::string& path) {
    return status_of(path) ? read_file(path, kLargestFile) : std::string{};
}

// Nothing when the book already says what the database does.
std::optional<std::string> rewritten(Book book, const std::vector<Person>& people) {
    std::string text = book.entries.empty() ? std::exchange(book.ending, "") : "";
    if (book.entries.empty() && text.empty()) text = kHeading;
    std::map<std::int64_t, const Person*> by_id;
    for (const Person& person : people) by_id[person.id] = &person;
    const std::vector<Person> added = pair_up(book, people);
    bool differs = !added.empty();
    for (const BookEntry& entry : book.entries) {
        const std::string fields = entry.person.id == 0 ? "" : fields_of(*by_id[entry.person.id]);
        differs |= fields != fields_of(entry.person);
        text += (text.empty() ? "" : "\n") + entry.kept + fields;
    }
    text += book.ending;
    for (const Person& person : added) text += '\n' + fields_of(person);
    return differs ? std::optional{text} : std::nullopt;
}

}  // namespace

Status read_people_file(store::Database& database, const std::string& path) {
    if (const auto seen = read_if_there(path);
        seen &&
        (seen->empty() || digest(*seen) == store::fact(database, facts::digest_of_people_file()))) {
        return {};
    }
    // Read again under the lock: another ldb may have been in the middle of writing it.
    store::Transaction transaction{database};
    const auto bytes = read_if_there(path);
    if (!bytes) return bytes.error();
    if (digest(*bytes) == store::fact(database, facts::digest_of_people_file())) return {};
    auto book = parse_book(*bytes, path);
    if (!book) return book.error();
    take_in(database, std::move(*book));
    store::set_fact(database, facts::digest_of_people_file(), digest(*bytes));
    transaction.commit();
    return {};
}

Status write_people_file(store::Database& database, const std::string& path) {
    store::Transaction transaction{database};
    if (Status read = read_people_file(database, path); !read) return read;
    const auto bytes = read_if_there(path);
    if (!bytes) return bytes.error();
    auto book = parse_book(*bytes, path);
    if (!book) return book.error();
    if (const auto text = rewritten(std::move(*book), listed_people(database))) {
        if (Status written = replace_file(path, *text, Access::owner_only); !written) {
            return written;
        }
        store::set_fact(database, facts::digest_of_people_file(), digest(*text));
    }
    transaction.commit();
    return {};
}

}  // namespace ldb::app
