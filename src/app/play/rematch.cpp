#include "app/play/rematch.h"

#include <algorithm>
#include <utility>

#include "app/outbox/to_guest.h"
#include "app/play/invitations.h"
#include "app/table/ending.h"

namespace ldb::app {
namespace {

using protocol::Direction;

protocol::Terms terms_for_rematch(const Client& client, const Table& table) {
    protocol::Terms terms = table.terms();
    // A set position is played again from its own score.
    if (terms.start.empty()) {
        terms.score = {};
        terms.crawford = rules::crawford_at(terms.rules, terms.score);
    }
    // The director asked to hear of one table only.
    terms.notify = {};
    terms.event = {};
    terms.autodouble = client.settings.autodouble;
    // Terms are stated from the inviter's side, and each player keeps their letter and direction.
    if (table.me() == rules::Side::second) {
        std::swap(terms.colors.at(0), terms.colors.at(1));
        terms.direction = terms.direction == Direction::up ? Direction::down : Direction::up;
    }
    return terms;
}

}  // namespace

bool may_play_again(const Client& client, const Table& table) {
    return (table.state().phase == protocol::Phase::over || ending_of(table).stopped_at > 0) &&
           table.person && table.is_users() && !table.is_entry() &&
           !has_guest_stopped(client, table, table.them());
}

Result<std::string> play_again(Client& client, const std::string& id, const std::string& say) {
    const Table table = load_table(client, id);
    if (!may_play_again(client, table)) return Error{"this table cannot be played again"};
    return start_table(client, {.opponent = table.person->alias,
                                .seat = table.their_seat(),
                                .terms = terms_for_rematch(client, table),
                                .say = say,
                                .level = static_cast<engine::Level>(table.row.level)});
}

bool has_only_been_guest(Client& client, const std::string& alias) {
    const auto person = store::person_with_alias(client.database, alias);
    if (!person || !person->key.empty()) return false;
    return std::ranges::any_of(
        store::summaries_with(client.database, person->id),
        [](const auto& table) { return seat_of(table.opponent).plays_by_reply(); });
}

}  // namespace ldb::app
