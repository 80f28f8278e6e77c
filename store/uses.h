// When each thing that has a rate limit was lately done.
#pragma once

#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

struct Use {
    std::string limit;
    // Whom or what the limit is counted for.
    std::string subject;
    std::int64_t time = 0;
    // It counts until then.
    std::int64_t until = 0;
    int count = 1;

    static void columns(auto& row, auto each) {
        each("name", row.limit);
        each("subject", row.subject);
        each("time", row.time);
        each("until", row.until);
        each("count", row.count);
    }
};

void add_use(Database& database, const Use& use);
// The earliest first. One that is still to come was counted by a wrong clock, and is left out.
std::vector<Use> uses_counting(Database& database, std::string_view limit,
                               const std::string& subject, std::int64_t now);
void forget_uses(Database& database, std::string_view limit, const std::string& subject);
void prune_uses(Database& database, std::int64_t now);

}  // namespace ldb::store
