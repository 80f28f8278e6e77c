// What we know of ldb's own mail folder: what has been copied there, and the mail that is to go
// there.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

// How much of a table the folder has.
struct CopyRow {
    std::string table;
    // The table has changed since it was last looked at.
    bool is_due = false;
    // Its packets up to this one are there.
    std::int64_t serial = 0;
    // As they were here when the folder last had them all.
    Blob facts;

    static void columns(auto& row, auto each) {
        each("table_id", row.table);
        each("is_due", row.is_due);
        each("serial", row.serial);
        each("facts", row.facts);
    }
};

CopyRow copy_row(Database& database, const std::string& table);
void put_copy_row(Database& database, const CopyRow& row);
void want_copy(Database& database, const std::string& table);
// Of that person's open tables that the folder has.
void want_copies_with(Database& database, std::int64_t person);
std::vector<std::string> tables_to_copy(Database& database);
// For another folder than before: it has nothing, and no mail is noted for it.
// The club's tables are then due to be copied, and with `all` every table that is played by mail.
enum class Copying { nothing, club, all };
void start_folder_afresh(Database& database, Copying copying);
// Of the events that the user directs: the entries, and the tables that are played here.
std::vector<std::string> club_tables(Database& database);
// Those of them that a rebuilt club can do without.
std::vector<std::string> finished_club_tables(Database& database);
std::vector<std::string> open_copied_tables(Database& database);
// The same for one table, whose copies have been lost.
void copy_afresh(Database& database, const std::string& table);

// Whether the folder should hold anything, and if so which packets, each with its table.
bool has_copies(Database& database);
std::map<std::string, std::string> copied_packets(Database& database);
// The tables that are due, and of which the folder has nothing yet.
std::vector<std::string> tables_never_copied(Database& database);

// Whether the folder was seen to hold all that it should, and has shown no sign of a loss since.
bool is_folder_checked(Database& database);
void note_folder_checked(Database& database);
void doubt_folder(Database& database);

// The id of the earliest copy that was written here and has not been read back, or empty.
std::string awaited_copy(Database& database);
void set_awaited_copy(Database& database, const std::string& id);

// A mail that ldb wrote, outside the folder.
struct InboxRow {
    std::string location;
    std::string mailbox;
    Blob handle;
    // The ids of its packets, separated by spaces.
    std::string packets;

    static void columns(auto& row, auto each) {
        each("location", row.location);
        each("mailbox", row.mailbox);
        each("handle", row.handle);
        each("packets", row.packets);
    }
};

void put_inbox_row(Database& database, const InboxRow& row);
// In the order in which they were noted.
std::vector<InboxRow> inbox(Database& database);
void remove_inbox_row(Database& database, const InboxRow& row);

}  // namespace ldb::store
