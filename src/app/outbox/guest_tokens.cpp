#include "app/outbox/guest_tokens.h"

#include "app/memory/marks.h"
#include "base/encodings.h"
#include "base/text.h"
#include "store/seats.h"

namespace ldb::app {
namespace {

using protocol::Hash;
using protocol::Id;
using rules::Side;

constexpr std::size_t kHalfToken = kTokenLength / 2;

// Only its hash is stored, as the game file must hold no secret.
store::SharedMark<std::string> token_mark(const std::string& token) {
    return marks::token(Hash{"token mark"}.add_bytes(token).as<Id>());
}

std::string letters_from(const Hash& hash, std::size_t count) {
    return lower(to_base32(hash.as<Id>().bytes())).substr(0, count);
}

std::string letters_after(const Client& client, const Table& table, Side side, const Id& head,
                          int rolls, std::size_t count) {
    return letters_from(Hash{side == table.me() ? "near token" : "token"}
                            .add(client.me.seed())
                            .add(head)
                            .add(rolls),
                        count);
}

std::string letters_of_turn(const Client& client, const Table& table, Side side,
                            std::size_t count) {
    const int rolls = table.row.rolled == table.state().roll ? 1 : 0;
    return letters_after(client, table, side, table.state().head, rolls, count);
}

// Of the seat called mine, and of the one opposite.
constexpr std::string_view kNearSeat = "near table token";
constexpr std::string_view kFarSeat = "table token";

std::string letters_of_table(const Client& client, const std::string& id, std::string_view seat) {
    return letters_from(Hash{seat}.add(client.me.seed()).add_bytes(id), kHalfToken);
}

std::string letters_of_seat(const Client& client, const Table& table, Side side) {
    return letters_of_table(client, table.row.id, side == table.me() ? kNearSeat : kFarSeat);
}

}  // namespace

std::string current_token(const Client& client, const Table& table, Side side) {
    return letters_of_turn(client, table, side, kHalfToken) + letters_of_seat(client, table, side);
}

bool is_past_token(const Client& client, const Table& table, Side side, const std::string& token) {
    for (int seq = table.log.size() - 1; seq >= 0; --seq) {
        for (const int rolls : {0, 1}) {
            // The present head with a roll that this file has not made is a turn that is lost.
            if ((rolls == 0 || seq + 1 < table.log.size()) &&
                token.starts_with(
                    letters_after(client, table, side, table.log.at(seq).id(), rolls, kHalfToken)))
                return true;
        }
    }
    return false;
}

std::string token_of_question(const Client& client, const Table& table, Side side,
                              const std::string& reply) {
    return letters_from(Hash{"question token"}.add(client.me.seed()).add_bytes(reply), kHalfToken) +
           letters_of_seat(client, table, side);
}

bool is_current_token(const Client& client, const Table& table, Side side,
                      const std::string& token) {
    return token == current_token(client, table, side) ||
           token == letters_of_turn(client, table, side, kTokenLength);
}

Side seat_of_token(const Client& client, const Table& table, const std::string& token) {
    return token.ends_with(letters_of_table(client, table.row.id, kNearSeat)) ? table.me()
                                                                              : table.them();
}

void issue_token(Client& client, const Table& table, Side side) {
    issue_token(client, table, current_token(client, table, side));
}

void issue_token(Client& client, const Table& table, const std::string& token) {
    store::set_mark(client.database, table.row.id, token_mark(token), table.row.id);
}

bool has_issued_token(const Client& client, const Table& table, Side side) {
    return was_issued(client, current_token(client, table, side)) ||
           was_issued(client, letters_of_turn(client, table, side, kTokenLength));
}

bool was_issued(const Client& client, const std::string& token) {
    return store::has_mark(client.database, token_mark(token));
}

std::string TokenReader::table_of(const std::string& token) {
    std::string issued_for = store::marked(client_.database, token_mark(token)).value_or("");
    if (!issued_for.empty() || token.size() != kTokenLength) return issued_for;
    if (!tables_by_half_) {
        tables_by_half_.emplace();
        for (const std::string& id : store::tables_with_seats(client_.database)) {
            for (const std::string_view seat : {kNearSeat, kFarSeat})
                tables_by_half_->emplace(letters_of_table(client_, id, seat), id);
        }
    }
    const auto found = tables_by_half_->find(token.substr(kHalfToken));
    return found == tables_by_half_->end() ? "" : found->second;
}

}  // namespace ldb::app
