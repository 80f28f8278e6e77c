#include "app/people.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/actions.h"
#include "app/guest.h"
#include "app/letters.h"
#include "app/upkeep.h"
#include "base/printable.h"
#include "base/text.h"
#include "store/jottings.h"

namespace ldb::app {
namespace {

using store::Person;

constexpr std::size_t kLongestAlias = 40;

std::string first_word(std::string_view text) {
    std::string word;
    for (const char c : to_ascii(text)) {
        if (is_alphanumeric(c)) word += lower(c);
        if (!word.empty() && (is_space(c) || c == '.' || c == '+')) break;
    }
    return word.substr(0, kLongestAlias / 2);
}

// `owner` may keep an alias that they already have.
std::string new_alias(store::Database& database, std::string_view name, const Address& address,
                      std::int64_t owner) {
    std::string stem = first_word(name);
    if (stem.empty()) stem = first_word(address.local_part());
    std::string alias = stem;
    for (int number = 2;; ++number) {
        const auto holder = store::person_with_alias(database, alias);
        if (alias != kComputerAlias && (!holder || holder->id == owner)) return alias;
        alias = stem + std::to_string(number);
    }
}

// The table through which to write to each person: an open one if there is one.
std::vector<Table> one_table_each(Client& client, store::Waiting last_wanted) {
    std::vector<Table> tables;
    std::set<std::int64_t> reached{0};
    for (const store::Summary& summary : store::all_summaries(client.database)) {
        if (summary.waiting > last_wanted || summary.opponent == store::Opponent::computer ||
            reached.contains(summary.person)) {
            continue;
        }
        Table table = load_table(client, summary.id);
        const Closure closure = closure_of(client, table);
        const bool never_began =
            table.log.size() == 1 && (closure != Closure::open || !table.is_by_mail());
        if (never_began || closure == Closure::key_lost) continue;
        reached.insert(summary.person);
        tables.push_back(std::move(table));
    }
    return tables;
}

void use_address_at_open_tables(Client& client, const Address& address) {
    for (const store::Summary& summary : store::all_summaries(client.database)) {
        if (summary.waiting == store::Waiting::nobody) break;
        store::TableRow row = store::find_table(client.database, summary.id).value();
        row.my_address = address.text();
        store::put_table(client.database, row);
    }
}

// The tables of the old key close with no forfeit, and open again if it is trusted once more.
void replace_key(Client& client, Person& person, const std::string& key) {
    if (!person.key.empty()) {
        store::set_fact(client.database, replacement_of(person, person.key), key);
    }
    store::set_fact(client.database, replacement_of(person, key), "");
    person.key = key;
    store::put_person(client.database, person);
    for (const store::Summary& summary : store::summaries_with(client.database, person.id)) {
        Table table = load_table(client, summary.id);
        conclude(client, table, Witness::user);
        if (summary.waiting != store::Waiting::nobody && table.is_their_key_replaced) {
            client.pass_on(mention(table) + " was played with the old key, and is closed");
        }
    }
}

}  // namespace

Status check_alias(std::string_view alias) {
    if (equals_any_case(alias, kComputerAlias)) {
        return Error{"\"computer\" is the built-in opponent"};
    }
    if (alias.empty() || alias.size() > kLongestAlias || alias.starts_with('-') ||
        alias.find_first_of(" @") != std::string_view::npos || printable(alias) != alias) {
        return Error{
            fmt::format("an alias is one word of at most {} bytes, with no @ and no "
                        "leading -",
                        kLongestAlias)};
    }
    return {};
}

Result<Person> approve_person(Client& client, std::string_view alias_or_address) {
    if (auto known = store::person_with_alias(client.database, std::string{alias_or_address})) {
        return *known;
    }
    const auto address = Address::parse_typed(alias_or_address);
    if (!address) return address.error();
    if (auto known = store::person_with_address(client.database, address->text())) return *known;
    Person person{.alias = new_alias(client.database, "", *address, 0), .address = address->text()};
    store::put_person(client.database, person);
    return person;
}

Person computer_person(Client& client) {
    const std::string alias{kComputerAlias};
    if (auto known = store::person_with_alias(client.database, alias)) return *known;
    Person person{.alias = alias, .name = "Computer"};
    store::put_person(client.database, person);
    return person;
}

Person approve_player(Client& client, const protocol::Key& key, const protocol::Player& player) {
    if (auto known = store::person_with_key(client.database, key.hex())) return *known;
    auto person = store::person_with_address(client.database, player.address.text());
    if (!person || !person->key.empty()) {
        person = Person{.alias = new_alias(client.database, player.name, player.address, 0),
                        .address = player.address.text()};
    }
    if (person->name.empty()) person->name = player.name;
    person->key = key.hex();
    store::put_person(client.database, *person);
    return *person;
}

std::string stranger_label(Client& client, const Table& table) {
    const protocol::Seat& seat = table.state().seats[table.them()];
    if (const auto known = store::person_with_key(client.database, seat.key.hex())) {
        return known->alias;
    }
    const Address address = table.opponent_address();
    const auto listed = store::person_with_address(client.database, address.text());
    if (listed && listed->key.empty()) return listed->alias;
    return new_alias(client.database, seat.player.name, address, 0);
}

std::string key_warning(Client& client, const Table& table) {
    const protocol::Seat& seat = table.state().seats[table.them()];
    const auto listed = store::person_with_address(client.database, seat.player.address.text());
    if (table.person || seat.player.address.empty() || !listed || listed->key.empty() ||
        store::person_with_key(client.database, seat.key.hex())) {
        return "";
    }
    return fmt::format(
        "Warning: this is {0}'s address but not {0}'s key. If they tell you, other "
        "than by this mail, that their key has changed, run: ldb -trust {0} {1}",
        listed->alias, fingerprint(seat.key));
}

void note_opponent(Client& client, Table& table) {
    Person& person = *table.person;
    const protocol::Seat& seat = table.state().seats[table.them()];
    if (!person.key.empty()) return;
    person.key = seat.key.hex();
    if (person.name.empty()) {
        const Address address = table.opponent_address();
        // Until now the alias could only be made from the address; one set by hand stays.
        if (person.alias == new_alias(client.database, "", address, person.id)) {
            person.alias = new_alias(client.database, seat.player.name, address, person.id);
        }
        person.name = seat.player.name;
    }
    store::put_person(client.database, person);
}

void note_new_address(Client& client, Table& table, const Address& address, protocol::Time time) {
    if (!table.person || time < table.person->moved_at) return;
    Person& person = *table.person;
    person.moved_at = time;
    person.new_address = address == table.opponent_address() ? "" : address.text();
    store::put_person(client.database, person);
    if (person.new_address.empty()) return;
    client.pass_on(
        fmt::format("{0} has a new address, {1}. Mail still goes to {2} until you run: "
                    "ldb -confirm {0}",
                    person.alias, person.new_address, person.address));
}

Result<Person> find_by_alias(store::Database& database, const std::string& alias) {
    auto person = store::person_with_alias(database, alias);
    if (!person && !alias.empty()) person = store::person_with_address(database, alias);
    if (person) return *person;
    return Error{
        fmt::format("nobody has the alias \"{}\"; ldb -fingerprint lists the people you know",
                    clipped(printable(alias), 40))};
}

Status rename_person(Client& client, const std::string& alias, const std::string& new_alias) {
    if (Status valid = check_alias(new_alias); !valid) return valid;
    store::Transaction transaction{client.database};
    auto person = find_by_alias(client.database, alias);
    if (!person) return person.error();
    if (person->alias == kComputerAlias) return Error{"the computer keeps its alias"};
    if (const auto holder = store::person_with_alias(client.database, new_alias);
        holder && holder->id != person->id) {
        return Error{fmt::format("\"{}\" is taken", new_alias)};
    }
    person->alias = new_alias;
    store::put_person(client.database, *person);
    transaction.commit();
    return {};
}

Status answer_new_address(Client& client, const std::string& alias, const std::string& shown,
                          AddressAnswer answer) {
    store::Transaction transaction{client.database};
    auto person = find_by_alias(client.database, alias);
    if (!person) return person.error();
    if (person->new_address.empty()) return Error{person->alias + " has announced no new address"};
    if (person->new_address != shown) {
        return Error{person->alias + " has just announced another address"};
    }
    if (answer == AddressAnswer::use_it) person->address = shown;
    person->new_address.clear();
    store::put_person(client.database, *person);
    transaction.commit();
    return {};
}

Status trust_key(Client& client, const std::string& alias, const std::string& typed_fingerprint) {
    const auto wanted = protocol::parse_fingerprint(typed_fingerprint);
    if (!wanted) {
        return Error{"a fingerprint is 24 letters and digits, as ldb -fingerprint shows it"};
    }
    store::Transaction transaction{client.database};
    auto person = find_by_alias(client.database, alias);
    if (!person) return person.error();
    for (const store::Summary& summary : store::all_summaries(client.database)) {
        if (summary.opponent != store::Opponent::by_mail) continue;
        const Table table = load_table(client, summary.id);
        const protocol::Key& key = table.state().seats[table.them()].key;
        if (fingerprint(key) != *wanted) continue;
        // Accepting before trusting has made a second person of them.
        if (const auto twin = store::person_with_key(client.database, key.hex());
            twin && twin->id != person->id) {
            store::move_tables(client.database, twin->id, person->id);
            store::remove_person(client.database, twin->id);
        }
        replace_key(client, *person, key.hex());
        if (!table.person) {
            store::Summary relabelled = summary;
            relabelled.label = person->alias;
            store::put_summary(client.database, relabelled);
        }
        transaction.commit();
        return {};
    }
    return Error{
        fmt::format("no invitation here is signed with the key {}; ask {} to invite you, "
                    "then run ldb -read",
                    *wanted, person->alias)};
}

Result<int> announce_address(Client& client) {
    const Address& address = client.settings.my_address;
    store::Transaction transaction{client.database};
    use_address_at_open_tables(client, address);
    int told = 0;
    for (Table& table : one_table_each(client, store::Waiting::nobody)) {
        Person& person = *table.person;
        person.my_address = table.row.my_address = address.text();
        const std::string news = fmt::format("{} has a new address", table.name_of(table.me()));
        if (table.is_by_mail()) {
            person.my_move = {
                add_note(client, table, table.me(), protocol::NewAddress{address}).bytes()};
            post_to_opponent(
                client, table,
                {news,
                 paragraph(fmt::format("{}: {}. Run ldb to confirm it.", news, address.text())),
                 {},
                 Cause::user});
            ++told;
        } else if (closure_of(client, table) == Closure::open) {
            told +=
                write_to_guest(client, table, "My address is now " + address.text() + '.') ? 1 : 0;
        }
        store::put_person(client.database, person);
    }
    transaction.commit();
    return told;
}

Result<int> broadcast(Client& client, std::string_view text) {
    const auto words = clean_text(text, protocol::kLongestChat);
    if (!words) return words.error();
    if (words->empty()) return Error{"there is nothing to broadcast"};
    store::Transaction transaction{client.database};
    int told = 0;
    for (Table& table : one_table_each(client, store::Waiting::opponent)) {
        const protocol::Packet note = add_note(client, table, table.me(), protocol::Chat{*words});
        post_to_opponent(
            client, table,
            {"A message from " + table.name_of(table.me()), *words + '\n', {note}, Cause::user});
        if (table.is_by_mail() || write_to_guest(client, table, *words)) ++told;
    }
    transaction.commit();
    return told;
}

}  // namespace ldb::app
