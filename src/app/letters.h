// The mail that goes to another ldb: a summary for people to read, and then the packets.
// Everything here only puts letters in the outbox.
#pragma once

#include <string>
#include <vector>

#include "app/table.h"
#include "store/outbox.h"

namespace ldb::app {

// Keeps a mail near a megabyte; a longer log goes in several.
inline constexpr std::size_t kMostPacketsInLetter = 1000;

// Whether a person caused the mail just now; other mail tells auto-responders to keep quiet.
enum class Cause { user, program };

struct Draft {
    std::string subject;
    std::string text;
    std::vector<protocol::Packet> packets;
    Cause cause = Cause::program;
};

// The words that go with a quit.
Draft farewell(const std::string& news, Cause cause);

// Does nothing unless the table is played by mail and the user has approved of it.
void post_to_opponent(Client& client, const Table& table, Draft draft);
// The caller answers for the user having approved the address.
void post_to(Client& client, const Address& recipient, const Draft& draft);

// The last packet of the log, which is mine, with what it did and the board.
void post_move(Client& client, const Table& table, Cause cause);
// The same again with the other packets, for an opponent who may not have it.
void post_reminder(Client& client, const Table& table, std::vector<protocol::Packet> others,
                   Cause cause);

// "Score: you 3, Ann 2, in a 7-point match. The cube is on 2 and yours."
std::string describe_stakes(const Table& table, const rules::Position& position,
                            rules::Side reader);
// The board from the reader's side with the opponent's last play marked, and a key to it.
std::string draw_board(const Table& table, const rules::Position& position, rules::Side reader);
// Sentences as a paragraph of mail, with its newline.
std::string paragraph(const std::string& text);
// Each line set in, under "Ann says:". Empty for no words.
std::string quotation(const std::string& speaker, const std::vector<std::string>& words);

}  // namespace ldb::app
