#include "store/packets.h"

#include "store/rows.h"

namespace ldb::store {

void add_packet(Database& database, const PacketRow& row) {
    put_row(database, "packets", row);
}

void set_standing(Database& database, const std::string& id, Standing standing) {
    database.run("UPDATE packets SET standing = ?1 WHERE id = ?2 AND standing != ?1", standing, id);
}

void remove_packet(Database& database, const std::string& id) {
    database.run("DELETE FROM packets WHERE id = ?", id);
}

std::int64_t serial_of(Database& database, const std::string& id) {
    return database.value<std::int64_t>("SELECT serial FROM packets WHERE id = ?", id);
}

std::optional<PacketRow> find_packet(Database& database, const std::string& id) {
    return select_row<PacketRow>(database, "packets WHERE id = ?", id);
}

std::vector<PacketRow> log_of(Database& database, const std::string& table, int first_seq,
                              int end_seq) {
    return select_rows<PacketRow>(
        database,
        "packets WHERE table_id = ? AND standing = ? AND seq >= ? AND seq < ? ORDER BY seq", table,
        Standing::in_log, first_seq, end_seq);
}

std::vector<PacketRow> packets_after(Database& database, const std::string& table,
                                     std::int64_t serial) {
    // The table's index is the shorter way only from the beginning.
    const std::string index = serial == 0 ? "" : " NOT INDEXED";
    return select_rows<PacketRow>(
        database,
        "packets" + index +
            " WHERE serial > ? AND table_id = ? AND standing < ? AND scope = 0 ORDER BY serial",
        serial, table, Standing::refused);
}

std::vector<PacketRow> unused_beginnings(Database& database) {
    return select_rows<PacketRow>(database,
                                  "packets WHERE id = table_id AND standing >= ? ORDER BY serial",
                                  Standing::refused);
}

std::vector<PacketRow> packets_of(Database& database, const std::string& table, Standing standing,
                                  Scope scope) {
    return select_rows<PacketRow>(
        database, "packets WHERE table_id = ? AND standing = ? AND scope = ? ORDER BY serial",
        table, standing, scope);
}

std::vector<PacketRow> notes_filed_alone(Database& database) {
    return select_rows<PacketRow>(
        database, "packets WHERE id = table_id AND standing = ? ORDER BY serial", Standing::note);
}

std::vector<PacketRow> reported_results(Database& database) {
    return select_rows<PacketRow>(
        database, "packets WHERE scope = 1 AND standing = ? ORDER BY serial", Standing::note);
}

int count_extras(Database& database, const std::string& table) {
    return database.value<int>(
        "SELECT count(*) FROM packets WHERE table_id = ? AND standing > ? AND scope = 0", table,
        Standing::in_log);
}

int limit_orphans(Database& database, int most) {
    static_assert(static_cast<int>(Standing::orphan) == 5, "as in the index orphans");
    return database.run(
        "DELETE FROM packets WHERE serial IN (SELECT serial FROM packets WHERE standing = 5 "
        "ORDER BY serial DESC LIMIT -1 OFFSET ?)",
        most);
}

std::vector<Blob> all_packets(Database& database) {
    return database.column<Blob>("SELECT bytes FROM packets ORDER BY serial");
}

}  // namespace ldb::store
