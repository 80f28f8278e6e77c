#include "app/table/versions.h"

#include "base/format.h"
#include "base/text.h"
#include "store/facts.h"

namespace ldb::app {
namespace {

std::string version_fact(const protocol::Key& key) {
    return "reads " + key.hex();
}

// 0 if it is not known.
int version_read(Client& client, const protocol::Key& key) {
    return parse_int(store::fact(client.database, version_fact(key)), 1, protocol::kLatestVersion)
        .value_or(0);
}

}  // namespace

void note_version_read(Client& client, const protocol::Key& key, int version) {
    if (version > version_read(client, key))
        store::set_fact(client.database, version_fact(key), std::to_string(version));
}

Status check_can_read(Client& client, const protocol::Key& key, const std::string& who,
                      const protocol::Terms& terms) {
    const int known = version_read(client, key);
    if (known == 0 || known >= version_for(terms)) return {};
    return Error{
        fmt::format("{} has an older ldb, which knows no clocks, Nackgammon or beavers. Leave "
                    "those out (-clock none), or wait for a mail from their upgraded ldb",
                    who)};
}

}  // namespace ldb::app
