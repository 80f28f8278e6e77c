#include "store/uses.h"

#include "store/rows.h"

namespace ldb::store {

void add_use(Database& database, const Use& use) {
    put_row(database, "uses", use);
}

std::vector<Use> uses_counting(Database& database, std::string_view limit,
                               const std::string& subject, std::int64_t now) {
    return select_rows<Use>(
        database,
        "uses WHERE name = ?1 AND subject = ?2 AND until > ?3 AND time <= ?3 ORDER BY until", limit,
        subject, now);
}

void forget_uses(Database& database, std::string_view limit, const std::string& subject) {
    database.run("DELETE FROM uses WHERE name = ? AND subject = ?", limit, subject);
}

void prune_uses(Database& database, std::int64_t now) {
    database.run("DELETE FROM uses WHERE until <= ?1 OR time > ?1", now);
}

}  // namespace ldb::store
