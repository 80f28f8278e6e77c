// The opponents whom the user has approved. Mail goes only to them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

struct Person {
    // 0 until stored.
    std::int64_t id = 0;
    std::string alias;
    std::string name;
    // Empty only for the computer.
    std::string address;
    // The address by which they know me.
    std::string my_address;
    // The pinned key in hexadecimal, if any.
    std::string key;
    // An address that they have announced and the user has not confirmed, and when they did.
    std::string new_address;
    std::int64_t moved_at = 0;
    // My own latest announcement to them, to attach to later mail.
    Blob my_move;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("alias", row.alias);
        each("name", row.name);
        each("address", row.address);
        each("my_address", row.my_address);
        each("key", row.key);
        each("new_address", row.new_address);
        each("moved_at", row.moved_at);
        each("my_move", row.my_move);
    }
};

// Gives a new person an id.
void put_person(Database& database, Person& person);
void remove_person(Database& database, std::int64_t id);

std::vector<Person> all_people(Database& database);
std::optional<Person> find_person(Database& database, std::int64_t id);
std::optional<Person> person_with_alias(Database& database, const std::string& alias);
std::optional<Person> person_with_address(Database& database, const std::string& address);
std::optional<Person> person_with_key(Database& database, const std::string& key);

}  // namespace ldb::store
