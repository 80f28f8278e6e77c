#include "app/outbox/guest_tokens.h"

#include "base/encodings.h"
#include "base/text.h"
#include "store/facts.h"

namespace ldb::app {
namespace {

using protocol::Hash;
using protocol::Id;

// Only its hash is stored, as the game file must hold no secret.
std::string token_mark(const std::string& token) {
    return "token " + Hash{"token mark"}.add_bytes(token).as<Id>().hex();
}

}  // namespace

std::string current_token(const Client& client, const Table& table) {
    const bool has_rolled = table.row.rolled == table.state().roll;
    const auto hash =
        Hash{"token"}.add(client.me.seed()).add(table.state().head).add(has_rolled ? 1 : 0);
    return lower(to_base32(hash.as<Id>().bytes())).substr(0, kTokenLength);
}

void issue_token(Client& client, const Table& table) {
    store::set_mark(client.database, token_mark(current_token(client, table)), table.row.id);
}

bool has_issued_token(const Client& client, const Table& table) {
    return !store::marked(client.database, token_mark(current_token(client, table))).empty();
}

std::string table_of_token(Client& client, const std::string& token) {
    return store::marked(client.database, token_mark(token));
}

}  // namespace ldb::app
