#include "store/folder.h"

#include "store/facts.h"
#include "store/packets.h"
#include "store/rows.h"
#include "store/tables.h"

namespace ldb::store {
namespace {

Fact<> folder_checked() {
    return {"folder checked"};
}

Fact<std::string> copy_awaited() {
    return {"awaited copy"};
}

struct CopiedPacket {
    std::string id;
    std::string table;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("table_id", row.table);
    }
};

}  // namespace

CopyRow copy_row(Database& database, const std::string& table) {
    return select_row<CopyRow>(database, "copies WHERE table_id = ?", table)
        .value_or(CopyRow{.table = table});
}

void put_copy_row(Database& database, const CopyRow& row) {
    put_row(database, "copies", row);
}

void want_copy(Database& database, const std::string& table) {
    database.run("INSERT INTO copies VALUES (?, 1, 0, x'') ON CONFLICT DO UPDATE SET is_due = 1",
                 table);
}

void want_copies_with(Database& database, std::int64_t person) {
    database.run(
        "UPDATE copies SET is_due = 1 WHERE table_id IN "
        "(SELECT id FROM summaries WHERE person = ? AND waiting != ?)",
        person, Waiting::nobody);
}

std::vector<std::string> tables_to_copy(Database& database) {
    return database.column<std::string>("SELECT table_id FROM copies WHERE is_due = 1");
}

void start_folder_afresh(Database& database, Copying copying) {
    database.run_script(
        "DELETE FROM inbox; DELETE FROM copies; UPDATE marks SET is_copied = 0 WHERE is_copied");
    if (copying == Copying::nothing) {
        database.run("UPDATE outbox SET sharing = 0, key = '', ticket = '' WHERE sharing > 0");
    } else {
        for (const std::string& table : club_tables(database)) copy_afresh(database, table);
    }
    if (copying == Copying::all) {
        database.run(
            "INSERT OR IGNORE INTO copies SELECT id, 1, 0, x'' FROM tables WHERE opponent != ?",
            Opponent::computer);
    }
    note_folder_checked(database);
    set_awaited_copy(database, "");
}

std::vector<std::string> club_tables(Database& database) {
    return database.column<std::string>(
        "SELECT id FROM tables WHERE id IN (SELECT entry FROM entrants UNION SELECT table_id FROM "
        "pairings JOIN events ON events.id = event WHERE events.entry = '')");
}

std::vector<std::string> finished_club_tables(Database& database) {
    return database.column<std::string>(
        "SELECT summaries.id FROM pairings JOIN summaries ON summaries.id = table_id "
        "WHERE NOT is_listed AND waiting = ?",
        Waiting::nobody);
}

std::vector<std::string> open_copied_tables(Database& database) {
    return database.column<std::string>(
        "SELECT table_id FROM copies JOIN summaries ON summaries.id = table_id "
        "WHERE waiting != ? OR table_id IN (SELECT entry FROM entrants)",
        Waiting::nobody);
}

void copy_afresh(Database& database, const std::string& table) {
    put_copy_row(database, {.table = table, .is_due = true});
    database.run("UPDATE marks SET is_copied = 0 WHERE keeping = 2 AND table_id = ?", table);
    database.run("UPDATE outbox SET sharing = 1 WHERE sharing = 2 AND table_id = ?", table);
}

bool has_copies(Database& database) {
    return database.value<std::int64_t>("SELECT 1 FROM copies WHERE serial > 0 LIMIT 1") != 0;
}

std::map<std::string, std::string> copied_packets(Database& database) {
    std::map<std::string, std::string> tables;
    for (CopiedPacket& packet : select_rows<CopiedPacket>(
             database,
             "packets WHERE scope = 0 AND standing < ? AND "
             "serial <= (SELECT serial FROM copies WHERE copies.table_id = packets.table_id)",
             Standing::refused)) {
        tables.emplace(std::move(packet.id), std::move(packet.table));
    }
    return tables;
}

std::vector<std::string> tables_never_copied(Database& database) {
    return database.column<std::string>(
        "SELECT table_id FROM copies WHERE is_due = 1 AND serial = 0");
}

bool is_folder_checked(Database& database) {
    return has_fact(database, folder_checked());
}

void note_folder_checked(Database& database) {
    set_fact(database, folder_checked());
}

void doubt_folder(Database& database) {
    forget_fact(database, folder_checked());
}

std::string awaited_copy(Database& database) {
    return fact(database, copy_awaited());
}

void set_awaited_copy(Database& database, const std::string& id) {
    set_fact(database, copy_awaited(), id);
}

void put_inbox_row(Database& database, const InboxRow& row) {
    put_row(database, "inbox", row);
}

std::vector<InboxRow> inbox(Database& database) {
    return select_rows<InboxRow>(database, "inbox ORDER BY rowid");
}

void remove_inbox_row(Database& database, const InboxRow& row) {
    database.run("DELETE FROM inbox WHERE location = ? AND mailbox = ? AND handle = ?",
                 row.location, row.mailbox, row.handle);
}

}  // namespace ldb::store
