// The engine's moves. It thinks with no transaction open, so that no other ldb waits for it, and a
// turn that was stopped or lost in a crash is simply still the engine's.
#pragma once

#include "app/play/conclude.h"

namespace ldb::app {

// After the commit that left the table like this. Goes on until it is another seat's turn. The
// change has been made, so a disk that now fails is no refusal of it, and nothing is thrown for it.
void play_engine_turns(Client& client, const Table& concluded, SeenBy seen_by);
// The same at every game against the computer that was left on its turn.
void resume_computer(Client& client);
// Takes the user's turns, if the client is a program.
void play_for_user(Client& client);

// Whether a game against the computer was left on its turn.
bool is_computer_to_move(store::Database& database);

}  // namespace ldb::app
