#include "store/seats.h"

#include "store/rows.h"

namespace ldb::store {

std::vector<SeatRow> seats_of(Database& database, const std::string& table) {
    return select_rows<SeatRow>(database, "seats WHERE table_id = ?", table);
}

void put_seat(Database& database, const SeatRow& row) {
    put_row(database, "seats", row);
}

std::vector<std::string> tables_with_seats(Database& database) {
    return database.column<std::string>("SELECT DISTINCT table_id FROM seats");
}

void put_held_reply(Database& database, const HeldReplyRow& row) {
    put_row(database, "held_replies", row);
}

std::vector<HeldReplyRow> held_replies(Database& database, const std::string& table, int side) {
    return select_rows<HeldReplyRow>(
        database, "held_replies WHERE table_id = ? AND side = ? ORDER BY rowid", table, side);
}

void remove_held_reply(Database& database, const std::string& id) {
    database.run("DELETE FROM held_replies WHERE id = ?", id);
}

void remove_replies_held_before(Database& database, std::int64_t time) {
    database.run("DELETE FROM held_replies WHERE held_at < ?", time);
}

}  // namespace ldb::store
