// Taking a seat at a table. No mail goes to an address until the user has approved it.
#pragma once

#include <string>

#include "app/outbox/queue.h"
#include "app/table/table.h"

namespace ldb::app {

enum class DiceWish { as_invited, strict };
struct Acceptance {
    protocol::Remarks remarks;
    Cause cause = Cause::user;
    DiceWish dice = DiceWish::as_invited;
};
// Accepts an invitation for a local seat, or agrees to send the one that a director proposed.
Status accept_invitation(Client& client, Table& table, rules::Side side, Acceptance acceptance);

// How a seat introduces itself, with a new chain of dice.
protocol::Player new_player(Client& client, const protocol::Identity& identity, std::string name,
                            const std::string& address, int chain_length);
// The first address used with someone is the one they go on seeing, unless another is `chosen`.
std::string my_address_for(Client& client, store::Person& person, const Address& chosen);

}  // namespace ldb::app
