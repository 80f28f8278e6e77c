#include "session/tables/sitting.h"

#include <algorithm>

#include "app/outbox/queue.h"
#include "app/play/actions.h"
#include "app/table/people.h"
#include "session/tables/overview.h"
#include "session/tables/viewing.h"
#include "store/schema.h"

namespace ldb::session {
namespace {

// Whether the same ldb's player has another table at which it is my turn.
bool awaits_me_elsewhere(app::Client& client, const std::string& id) {
    const auto here = store::find_summary(client.database, id);
    if (!here || here->person == 0 || !app::seat_of(here->opponent).exchanges_packets())
        return false;
    const auto waits = [&](const store::Summary& other) {
        return other.id != id && other.opponent == here->opponent &&
               other.waiting == store::Waiting::me;
    };
    const std::string key = store::find_person(client.database, here->person).value().key;
    const auto is_their_invitation = [&](const store::Summary& pending) {
        return waits(pending) && client.log(pending.id).at(0)->key.hex() == key;
    };
    return std::ranges::any_of(store::summaries_with(client.database, here->person), waits) ||
           std::ranges::any_of(store::summaries_with(client.database, 0), is_their_invitation);
}

}  // namespace

std::optional<std::string> first_table(app::Client& client) {
    if (const auto waiting = store::tables_for_me(client.database); !waiting.empty()) {
        return waiting.front();
    }
    const std::vector<store::Summary> all = store::all_summaries(client.database);
    return all.empty() ? std::nullopt : std::optional{all.front().id};
}

std::optional<std::string> next_among(const std::vector<std::string>& ids,
                                      const std::string& current) {
    const auto here = std::ranges::find(ids, current);
    if (ids.empty() || (ids.size() == 1 && here != ids.end())) return std::nullopt;
    return here == ids.end() || here + 1 == ids.end() ? ids.front() : *(here + 1);
}

TableView load_view(app::Client& client, const std::string& id) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    TableView view = view_of(client, load_table(client, id), words::Plays::left_out);
    view.waiting_tables = store::count_tables(client.database, store::Waiting::me);
    view.open_tables =
        view.waiting_tables + store::count_tables(client.database, store::Waiting::opponent);
    const std::vector<std::string> ahead = store::tables_for_me(client.database);
    view.tables_ahead = static_cast<int>(std::ssize(ahead) - std::ranges::count(ahead, id));
    return view;
}

Status rename_opponent(app::Client& client, const std::string& id, const std::string& alias) {
    const auto person = read_table(client, id).person;
    return person ? rename_person(client, person->alias, alias)
                  : Error{"answer the invitation first"};
}

bool ChangeWatch::has_changed() {
    const std::int64_t now = store::change_count(client_.database);
    return std::exchange(count_, now) != now;
}

Sitting::Change Sitting::open(const std::string& id) {
    watch_.has_changed();
    opened_at_ = client_.now();
    const TableView before = std::exchange(view_, load_view(client_, id));
    mark_seen(client_, id);
    if (before.id != id) return {};
    return {.needs_attention = view_.length > before.length && !is_waiting_for_opponent(),
            .hides_an_ending = view_.is_open && finished_games(view_) > finished_games(before)};
}

bool Sitting::has_news() {
    constexpr protocol::Time kMinute = 60;
    return watch_.has_changed() || (!view_.timing.empty() && client_.now() >= opened_at_ + kMinute);
}

bool Sitting::has_moved_on() {
    return client_.log(view_.id).size() != view_.length;
}

Status Sitting::perform(const rules::Command& command, const std::string& comment) {
    // With the mail thread's delay, a move is on its way within two minutes.
    constexpr protocol::Time kHold = 110;
    Status done = app::perform(client_, view_.id, command, {comment}, view_.length);
    is_held_ = done && awaits_me_elsewhere(client_, view_.id);
    if (is_held_) hold_letters(client_, view_.id, kHold);
    return done;
}

std::optional<std::string> Sitting::next_waiting() const {
    return next_among(store::tables_for_me(client_.database), view_.id);
}

std::optional<std::string> Sitting::next_game() const {
    const auto waiting = next_waiting();
    return waiting ? waiting : next_among(Overview{client_}.open_tables(), view_.id);
}

}  // namespace ldb::session
