#include "app/notices/troubles.h"

#include "app/memory/facts.h"

namespace ldb::app {

void set_troubles(store::Database& database, Trouble kind,
                  const std::vector<std::string>& messages) {
    store::set_fact(database, facts::troubles(static_cast<int>(kind)), messages);
}

std::vector<std::string> troubles(store::Database& database, Trouble kind) {
    return store::fact(database, facts::troubles(static_cast<int>(kind)));
}

}  // namespace ldb::app
