#include "app/table/people.h"

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

using store::Person;

constexpr std::size_t kLongestAlias = 40;

std::string first_name_in(std::string_view text) {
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
    std::string stem = first_name_in(name);
    if (stem.empty()) stem = alias_from(address);
    std::string alias = stem;
    for (int number = 2;; ++number) {
        const auto holder = store::person_with_alias(database, alias);
        if (alias != kComputerAlias && (!holder || holder->id == owner)) return alias;
        alias = stem + std::to_string(number);
    }
}

}  // namespace

std::string alias_from(const Address& address) {
    return first_name_in(address.local_part());
}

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

Person adopt_person(Client& client, Person person) {
    auto known =
        person.key.empty() ? std::nullopt : store::person_with_key(client.database, person.key);
    if (known) return *known;
    known = store::person_with_address(client.database, person.address);
    if (known && (known->key.empty() || person.key.empty())) return *known;
    if (store::person_with_alias(client.database, person.alias)) {
        person.alias = new_alias(client.database, person.alias, {}, 0);
    }
    store::put_person(client.database, person);
    return person;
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

Acquaintance acquaintance_with_inviter(Client& client, const Table& table) {
    const protocol::Seat& seat = table.state().seats.first;
    if (store::person_with_key(client.database, seat.key.hex())) return {.has_known_key = true};
    const auto listed = store::person_with_address(client.database, seat.player.address.text());
    return {.address_owner = listed && !listed->key.empty() ? listed->alias : ""};
}

bool is_entered_from_elsewhere(const Table& entry) {
    if (!entry.is_entry() || entry.is_users() || entry.log.size() == 1 || !entry.person ||
        !entry.their_seat().exchanges_packets())
        return false;
    const protocol::Seat& seat = entry.state().seats.second;
    return seat.key.hex() != entry.person->key &&
           !equals_any_case(seat.player.address.text(), entry.person->address);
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
    client.tell(notice::AddressAnnounced{person.alias, person.new_address, person.address});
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
    store::want_copies_with(client.database, person->id);
    transaction.commit();
    return {};
}

}  // namespace ldb::app
