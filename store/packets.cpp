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

std::vector<PacketRow> log_of(Database& database, const std::string& table, int first_seq) {
    return select_rows<PacketRow>(
        database, "packets WHERE table_id = ? AND standing = ? AND seq >= ? ORDER BY seq", table,
        Standing::in_log, first_seq);
}

std::vector<PacketRow> packets_of(Database& database, const std::string& table, Standing standing) {
    return select_rows<PacketRow>(
        database, "packets WHERE table_id = ? AND standing = ? ORDER BY serial", table, standing);
}

int count_extras(Database& database, const std::string& table) {
    return database.value<int>("SELECT count(*) FROM packets WHERE table_id = ? AND standing > ?",
                               table, Standing::in_log);
}

int limit_orphans(Database& database, int most) {
    return database.run(
        "DELETE FROM packets WHERE serial IN (SELECT serial FROM packets WHERE standing = ? "
        "ORDER BY serial DESC LIMIT -1 OFFSET ?)",
        Standing::orphan, most);
}

std::vector<Blob> all_packets(Database& database) {
    return database.column<Blob>("SELECT bytes FROM packets ORDER BY serial");
}

}  // namespace ldb::store
