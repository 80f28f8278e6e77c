// The moves that need no decision: the protocol's own, and forced ones.
#pragma once

#include "app/table/table.h"

namespace ldb::app {

// Play can go on, and this ldb signs the next packet.
bool is_turn_held_here(const Client& client, const Table& table);
// For a move that ldb chose itself, whose refusal is a bug.
void require_accepted(const Status& done);

// Goes on until the table waits for a person, the engine or mail.
void play_automatically(Client& client, Table& table);

// A seat that is rolled for is asked all the same before its next roll, if it could double then.
void ask_before_next_roll(Client& client, const Table& table, rules::Side side);
bool is_to_be_asked(const Client& client, const Table& table, rules::Side side);

// No move is made for such a player, since it would end their holiday.
bool is_away(const Table& table, rules::Side side);

}  // namespace ldb::app
