// What has happened at a table, in the forms that people and the game reader use.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/table.h"
#include "record/match.h"

namespace ldb::app {

struct GameResult {
    rules::Outcome outcome;
    bool ends_match = false;
    // The length of the log when the game ended.
    int length = 0;
};
// Every finished game, and last the one that a deserter forfeits.
std::vector<GameResult> results_of(const Table& table);

// The position to show: the game in play, or how the last one ended. It has the dice only when
// both players know them.
rules::Position position_of(const Table& table);

// With the players' comments and chat.
record::Match match_of(const Table& table);

// Notation counts from the mover's side. The screen numbers the points its own way, and a guest's
// board has only the guest's numbers.
enum class Plays { written, left_out, only_readers };

// A sentence or two for each entry from `first_seq` on, with `reader` as "You". What people said
// is left out.
std::vector<std::string> narrate(const Table& table, int first_seq, rules::Side reader,
                                 Plays plays = Plays::written);
// What a player has said since the log had that length, in moves and in chat.
std::vector<std::string> said_since(const Table& table, int first_seq, rules::Side speaker);

// The last play of that player in the log, if it belongs to the game on the board.
std::optional<record::Move> last_play(const Table& table, rules::Side side);

}  // namespace ldb::app
