#include "store/club.h"

#include "store/rows.h"

namespace ldb::store {

void add_record(Database& database, const RecordRow& row) {
    if (row.is_restatement) {
        database.run("UPDATE records SET bytes = x'' WHERE is_restatement AND revision < ?",
                     row.revision);
    }
    put_row(database, "records", row);
}

bool has_record(Database& database, const std::string& id) {
    return database.value<bool>("SELECT 1 FROM records WHERE id = ?", id);
}

RecordRow head_of_log(Database& database) {
    RecordRow head;
    // Of two as late, the first to come is the head.
    Query rows = database.query(
        "SELECT id, revision FROM records WHERE revision = (SELECT max(revision) FROM records) "
        "ORDER BY rowid LIMIT 1");
    if (!rows.next()) return head;
    rows.read(head.id);
    rows.read(head.revision);
    return head;
}

std::vector<RecordRow> records_in_force(Database& database) {
    return select_rows<RecordRow>(
        database,
        "records WHERE revision >= (SELECT coalesce(max(revision), 0) FROM records WHERE "
        "is_restatement) ORDER BY revision");
}

void put_member(Database& database, const MemberRow& row) {
    put_row(database, "members", row);
}

std::optional<MemberRow> find_member(Database& database, const std::string& id) {
    return select_row<MemberRow>(database, "members WHERE id = ?", id);
}

std::vector<MemberRow> all_members(Database& database) {
    return select_rows<MemberRow>(database, "members ORDER BY id");
}

std::vector<MemberRow> members_merged_into(Database& database, const std::string& id) {
    return select_rows<MemberRow>(database, "members WHERE merged_into != '' AND merged_into = ?",
                                  id);
}

std::vector<MemberRow> members_who_moved(Database& database) {
    return select_rows<MemberRow>(
        database, "members WHERE address != (SELECT address FROM people WHERE id = person)");
}

}  // namespace ldb::store
