// How tables begin: my invitations, and those that come.
#pragma once

#include <optional>
#include <string>

#include "app/table/table.h"

namespace ldb::app {

inline constexpr int kMostPending = 50;
// Beyond those, for each address in the people file. Anyone can claim an address, so it has a
// limit.
inline constexpr int kPendingKeptForEach = 5;

struct Invitation {
    // An alias or an address; not used for the computer.
    std::string opponent;
    Seat seat = kRemoteSeat;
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
// Replaces an invitation that a director proposed, and that has not gone, by one for strict dice.
Result<Table> redraw_as_strict(Client& client, const Table& proposed);

// Seats as a guest the invitee who has accepted in words. Returns the table, which is a new one if
// the invitation named a key.
Result<Table> carry_on_with_guest(Client& client, Table table);

// A new invitation from someone else. Returns the table that it makes, not yet concluded.
std::optional<Table> receive_invitation(Client& client, const protocol::Packet& invite);
// Tells the user of a pending table, or accepts it if the settings cover it.
void ask_or_accept(Client& client, Table& table);
void ask_user(Client& client, const Table& table);
// False, with a warning, when too many are pending. Strangers cannot crowd out someone known.
bool has_room_for_pending(Client& client, const protocol::Packet& packet,
                          const std::string& sender);

}  // namespace ldb::app
