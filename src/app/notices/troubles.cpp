#include "app/notices/troubles.h"

#include "store/facts.h"
#include "store/fields.h"

namespace ldb::app {
namespace {

std::string trouble_fact(Trouble kind) {
    return "trouble " + std::to_string(static_cast<int>(kind));
}

}  // namespace

void set_troubles(store::Database& database, Trouble kind,
                  const std::vector<std::string>& messages) {
    if (troubles(database, kind) == messages) return;
    std::vector<std::string> kept = messages;
    store::set_fact(database, trouble_fact(kind), store::bytes_of(kept));
}

std::vector<std::string> troubles(store::Database& database, Trouble kind) {
    std::vector<std::string> messages;
    store::read_bytes(store::fact(database, trouble_fact(kind)), messages);
    return messages;
}

}  // namespace ldb::app
