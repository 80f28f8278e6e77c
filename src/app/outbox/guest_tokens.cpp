#include "app/outbox/guest_tokens.h"

#include "base/encodings.h"
#include "base/text.h"
#include "store/facts.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

using protocol::Hash;
using protocol::Id;

constexpr std::size_t kHalfToken = kTokenLength / 2;

// Only its hash is stored, as the game file must hold no secret.
std::string token_mark(const std::string& token) {
    return "token " + Hash{"token mark"}.add_bytes(token).as<Id>().hex();
}

std::string letters_from(const Hash& hash, std::size_t count) {
    return lower(to_base32(hash.as<Id>().bytes())).substr(0, count);
}

std::string letters_of_turn(const Client& client, const Table& table, std::size_t count) {
    const bool has_rolled = table.row.rolled == table.state().roll;
    return letters_from(
        Hash{"token"}.add(client.me.seed()).add(table.state().head).add(has_rolled ? 1 : 0), count);
}

std::string letters_of_table(const Client& client, const std::string& id) {
    return letters_from(Hash{"table token"}.add(client.me.seed()).add_bytes(id), kHalfToken);
}

}  // namespace

std::string current_token(const Client& client, const Table& table) {
    return letters_of_turn(client, table, kHalfToken) + letters_of_table(client, table.row.id);
}

bool is_current_token(const Client& client, const Table& table, const std::string& token) {
    return token == current_token(client, table) ||
           token == letters_of_turn(client, table, kTokenLength);
}

void issue_token(Client& client, const Table& table) {
    store::set_shared_mark(client.database, table.row.id, token_mark(current_token(client, table)),
                           table.row.id);
}

bool has_issued_token(const Client& client, const Table& table) {
    return was_issued(client, current_token(client, table)) ||
           was_issued(client, letters_of_turn(client, table, kTokenLength));
}

bool was_issued(const Client& client, const std::string& token) {
    return !store::marked(client.database, token_mark(token)).empty();
}

std::string TokenReader::table_of(const std::string& token) {
    std::string issued_for = store::marked(client_.database, token_mark(token));
    if (!issued_for.empty() || token.size() != kTokenLength) return issued_for;
    if (!tables_by_half_) {
        tables_by_half_.emplace();
        for (const std::string& id :
             store::tables_against(client_.database, stored_as(kGuestSeat))) {
            tables_by_half_->emplace(letters_of_table(client_, id), id);
        }
    }
    const auto found = tables_by_half_->find(token.substr(kHalfToken));
    return found == tables_by_half_->end() ? "" : found->second;
}

}  // namespace ldb::app
