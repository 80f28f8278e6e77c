// Every signed packet that has been sent or taken in. Ids are in hexadecimal.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

// The numbers are stored.
enum class Standing {
    in_log = 0,
    note = 1,
    // Not yet placed: new, or following a packet that has not come.
    loose = 2,
    // Legal but displaced, or still unplaced after the opponent has sent all they have.
    aside = 3,
    refused = 4,
    // For a table that is not here.
    orphan = 5,
};

// What a packet is filed under, so that no id which a stranger names can mix two of these. The
// numbers are stored.
enum class Scope {
    // A table's own; or those of the proposal or the event that has the id.
    own = 0,
    // The results that have been reported of a table. Their `seq` is the number of the game.
    results = 1,
    // Bulletins of an event that is not known here yet.
    early = 2,
};

struct PacketRow {
    std::string id;
    std::string table;
    Standing standing = Standing::loose;
    int seq = 0;
    Blob bytes;
    Scope scope = Scope::own;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("table_id", row.table);
        each("standing", row.standing);
        each("seq", row.seq);
        each("bytes", row.bytes);
        each("scope", row.scope);
    }
};

void add_packet(Database& database, const PacketRow& row);
void set_standing(Database& database, const std::string& id, Standing standing);
void remove_packet(Database& database, const std::string& id);

// The order of arrival, from 1; 0 for a packet that is not stored.
std::int64_t serial_of(Database& database, const std::string& id);

std::optional<PacketRow> find_packet(Database& database, const std::string& id);

// The log from `first_seq` on and before `end_seq`, in order.
std::vector<PacketRow> log_of(Database& database, const std::string& table, int first_seq,
                              int end_seq = std::numeric_limits<int>::max());
// In order of arrival.
std::vector<PacketRow> packets_of(Database& database, const std::string& table, Standing standing,
                                  Scope scope = Scope::own);
// Those of a table that arrived after that serial, and have not been refused.
std::vector<PacketRow> packets_after(Database& database, const std::string& table,
                                     std::int64_t serial);
// The invitations and proposals that were kept, but made no table.
std::vector<PacketRow> unused_beginnings(Database& database);
// The notes that are filed under their own id, and all reported results. In order of arrival.
std::vector<PacketRow> notes_filed_alone(Database& database);
std::vector<PacketRow> reported_results(Database& database);
// Those of a table that are outside its log.
int count_extras(Database& database, const std::string& table);

// Drops the oldest beyond that many, and returns how many that was.
int limit_orphans(Database& database, int most);
std::vector<Blob> all_packets(Database& database);

}  // namespace ldb::store
