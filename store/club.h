// A director's club: the records of its log, and its members, whose names are kept only here.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "club/lines.h"
#include "store/sqlite.h"

namespace ldb::store {

struct RecordRow {
    std::string id;
    club::Revision revision = 0;
    bool is_restatement = false;
    // With its signature. Empty in a restatement that a later one has replaced.
    Blob bytes;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("revision", row.revision);
        each("is_restatement", row.is_restatement);
        each("bytes", row.bytes);
    }
};

void add_record(Database& database, const RecordRow& row);
bool has_record(Database& database, const std::string& id);
// The one with the latest revision, without its bytes. Blank before the first.
RecordRow head_of_log(Database& database);
// The latest restatement and all since, in order: what it takes to rebuild the club.
std::vector<RecordRow> records_in_force(Database& database);

struct MemberRow : club::MemberLine {
    std::string name;
    // As the log's copies last had it. The person's is the one that mail goes to.
    std::string address;
    // 0 for the director, and for someone who cannot be reached.
    std::int64_t person = 0;

    [[nodiscard]] const std::string& root() const { return merged_into.empty() ? id : merged_into; }

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("merged_into", row.merged_into);
        each("is_forgotten", row.is_forgotten);
        each("has_guessed_name", row.has_guessed_name);
        each("revision", row.revision);
        each("name", row.name);
        each("address", row.address);
        each("person", row.person);
    }
};

void put_member(Database& database, const MemberRow& row);
std::optional<MemberRow> find_member(Database& database, const std::string& id);
std::vector<MemberRow> all_members(Database& database);
std::vector<MemberRow> members_merged_into(Database& database, const std::string& id);
// Those whose address has been changed in the people file, or by their own announcement.
std::vector<MemberRow> members_who_moved(Database& database);

}  // namespace ldb::store
