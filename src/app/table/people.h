// Opponents: their aliases, their pinned keys and their addresses.
#pragma once

#include <string>
#include <string_view>

#include "app/table/table.h"

namespace ldb::app {

inline constexpr std::string_view kComputerAlias = "computer";

Status check_alias(std::string_view alias);
// For someone of whom nothing else is known. It may be taken.
std::string alias_from(const Address& address);

// The person with this alias or address. An address that is new becomes a person, so call this
// only for what the user has typed or approved.
Result<store::Person> approve_person(Client& client, std::string_view alias_or_address);
store::Person computer_person(Client& client);
// The person with this key, or else at this address with no key yet, or else a new one. A pinned
// key is never replaced here.
store::Person approve_player(Client& client, const protocol::Key& key,
                             const protocol::Player& player);
// Someone whom the user has approved on another computer, as they are known here.
store::Person adopt_person(Client& client, store::Person person);

// What lists call an opponent whom the user has not approved.
std::string stranger_label(Client& client, const Table& table);
Acquaintance acquaintance_with_inviter(Client& client, const Table& table);

// At a director's: the ldb that has accepted has neither the invitee's address nor their key.
bool is_entered_from_elsewhere(const Table& entry);
// Pins the key and learns the name of an invitee who has accepted.
void note_opponent(Client& client, Table& table);
// Holds an opponent's new address until the user confirms it.
void note_new_address(Client& client, Table& table, const Address& address, protocol::Time time);

// These are the user's own acts, each in its own transaction.
Result<store::Person> find_by_alias(store::Database& database, const std::string& alias);
Status rename_person(Client& client, const std::string& alias, const std::string& new_alias);
// `shown` is the announced address as the user saw it; a later one stays unanswered.
enum class AddressAnswer { use_it, keep_the_old };
Status answer_new_address(Client& client, const std::string& alias, const std::string& shown,
                          AddressAnswer answer);
}  // namespace ldb::app
