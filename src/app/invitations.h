// How tables begin. No mail goes to an address until the user has approved it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/letters.h"
#include "app/table.h"

namespace ldb::app {

inline constexpr int kMostPending = 50;

struct Invitation {
    // An alias or an address; not used for the computer.
    std::string opponent;
    store::Opponent kind = store::Opponent::by_mail;
    protocol::Terms terms;
    // In place of the address remembered for this opponent.
    Address my_address;
    std::string say;
    engine::Level level = engine::Level::expert;
    std::string title;
};

// The terms that the settings give, before any option.
protocol::Terms default_terms(const Settings& settings);

// Returns the new table's id.
Result<std::string> start_table(Client& client, const Invitation& invitation);

// Signs and stores an invitation from me, without sending it.
Result<Table> draw_up_table(Client& client, protocol::Invite invite, store::TableRow row,
                            const std::string& say);

// A new invitation from someone else. Returns the table that it makes, not yet concluded.
std::optional<Table> receive_invitation(Client& client, const protocol::Packet& invite);
// Tells the user of a pending table, or accepts it if the settings cover it.
void ask_or_accept(Client& client, Table& table);
// False, with a warning, when too many are pending.
bool has_room_for_pending(Client& client, const protocol::Packet& packet);

enum class DiceWish { as_invited, strict };
struct Acceptance {
    protocol::Remarks remarks;
    Cause cause = Cause::user;
    DiceWish dice = DiceWish::as_invited;
};
// Accepts an invitation for a local seat, or agrees to send the one that a director proposed.
Status accept_invitation(Client& client, Table& table, rules::Side side, Acceptance acceptance);

// All that the user should know before consenting, a sentence to a line.
std::vector<std::string> describe_pending(Client& client, const Table& table);

}  // namespace ldb::app
