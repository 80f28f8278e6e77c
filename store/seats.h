// The seats that are played by replying to mail, and the replies that wait to be confirmed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

// When a seat that could double is asked "roll or double?". The numbers are stored.
enum class Asking { usual = 0, never = 1, always = 2, when_close = 3 };

struct SeatRow {
    std::string table;
    // 0 for the inviter, 1 for the invitee.
    int side = 0;
    // The guest, or 0 for the user on their phone.
    std::int64_t person = 0;
    // The length of the log at its last mail.
    int told = 0;
    Asking asking = Asking::usual;

    static void columns(auto& row, auto each) {
        each("table_id", row.table);
        each("side", row.side);
        each("person", row.person);
        each("told", row.told);
        each("asking", row.asking);
    }
};

std::vector<SeatRow> seats_of(Database& database, const std::string& table);
void put_seat(Database& database, const SeatRow& row);
std::vector<std::string> tables_with_seats(Database& database);

// A reply from an address that is not known to be that of the seat's player.
struct HeldReplyRow {
    std::string id;
    std::string table;
    int side = 0;
    std::int64_t held_at = 0;
    // It has the turn's code, and the game file holds no secret.
    Blob sealed;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("table_id", row.table);
        each("side", row.side);
        each("held_at", row.held_at);
        each("sealed", row.sealed);
    }
};

void put_held_reply(Database& database, const HeldReplyRow& row);
// The oldest first.
std::vector<HeldReplyRow> held_replies(Database& database, const std::string& table, int side);
void remove_held_reply(Database& database, const std::string& id);
void remove_replies_held_before(Database& database, std::int64_t time);

}  // namespace ldb::store
