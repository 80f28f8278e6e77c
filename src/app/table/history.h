// What has happened at a table, read from its log.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/table/table.h"
#include "record/match.h"

namespace ldb::app {

using protocol::GameResult;

// Of the part of the log that counts.
int counted_length(const Table& table);
// The game that a deserter gives up, if any.
std::optional<GameResult> forfeit_of(const Table& table);
// Every finished game, and last the one that a deserter forfeits.
std::vector<GameResult> results_of(const Table& table);

// The position to show: the game in play, or how the last one ended. It has the dice only when
// both players know them.
rules::Position position_of(const Table& table);

// Nothing for a packet that is no move, such as an acceptance.
std::optional<record::Move> move_of(const protocol::Entry& entry);
// With the players' comments and chat.
record::Match match_of(const Table& table);
// Without them.
record::Match moves_in(const protocol::Log& log, rules::BySide<std::string> players);

// What a player has said since the log had that length, in moves and in chat.
std::vector<std::string> said_since(const Table& table, int first_seq, rules::Side speaker);

struct Said {
    rules::Side author = rules::Side::first;
    std::string text;
    // The latest move then; both count from 1, and are 0 before the first.
    int game = 0;
    int move = 0;
    // 0 if its packet does not say.
    protocol::Time time = 0;
};
struct History {
    record::Match match;
    // All that either player has said, oldest first.
    std::vector<Said> conversation;
};
History history_of(const Table& table);

// The last play of that player in the log, if it belongs to the game on the board.
std::optional<record::Move> last_play(const Table& table, rules::Side side);

// Goes with each play that ldb makes for a user who has said greedy.
inline constexpr const char* kGreedyRemark = "(greedy: ldb played this for me)";
// Not for that alone.
bool is_played_by_program(const Table& table, rules::Side side);

}  // namespace ldb::app
