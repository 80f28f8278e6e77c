#include "app/club/open_tables.h"

#include <algorithm>

#include "app/club/evidence.h"
#include "app/club/holidays.h"
#include "app/club/upgrades.h"
#include "app/table/history.h"
#include "app/table/waits.h"

namespace ldb::app {
namespace {

using club::Wait;
using rules::Side;

struct Sight {
    Wait wait;
    // The inviter's first.
    std::optional<rules::Score> score;
};

// From its summary, since a ladder can have thousands.
std::optional<Sight> sight_here(Client& client, const StoredEvent& event,
                                const PairingRow& pairing) {
    const auto row = store::find_table(client.database, pairing.table_id());
    const auto summary = store::find_summary(client.database, pairing.table_id());
    if (!row || !summary) return std::nullopt;
    const Side writer = row->counted % 2 == 0 ? Side::first : Side::second;
    Sight sight{{entrant_at(pairing, writer), summary->since, summary->deadline},
                rules::Score{summary->my_score, summary->their_score}};
    if (row->side == 1) sight.score = rules::Score{summary->their_score, summary->my_score};
    // Until it is accepted a table has no clock of its own, but the director keeps one.
    if (row->counted == 1 && event.is_mine())
        sight.wait.deadline = Evidence{client, pairing}.awaited_turn(event.terms).deadline;
    if (summary->away_until > client.now()) sight.wait.hold = Wait::Hold::holiday;
    const protocol::Delivery delivery = delivery_of(client, name_of_turn(pairing.id, row->counted));
    if (delivery == protocol::Delivery::unsent) sight.wait.hold = Wait::Hold::outbox;
    if (delivery == protocol::Delivery::returned) sight.wait.hold = Wait::Hold::bounce;
    if (pairing.notice_ends != 0 && pairing.notice_length == row->counted)
        sight.wait.notice_ends = std::max(pairing.notice_ends, summary->may_end_at);
    return sight;
}

Sight sight_reported(Client& client, const StoredEvent& event, const PairingRow& pairing) {
    const Evidence evidence{client, pairing};
    const protocol::AwaitedTurn turn = evidence.awaited_turn(event.terms);
    Sight sight{{.entrant = entrant_at(pairing, evidence.awaited()),
                 .since = evidence.turn_began(),
                 .deadline = turn.deadline,
                 .notice_ends = turn.notice_ends.value_or(0),
                 .reported_at = pairing.watch.heard_at}};
    if (evidence.length() > 1) sight.score = evidence.score();
    if (delivery_of(client, evidence.name_of_turn()) == protocol::Delivery::returned)
        sight.wait.hold = Wait::Hold::bounce;
    return sight;
}

Sight sight_before_start(Client& client, const StoredEvent& event, const PairingRow& pairing) {
    Wait wait{pairing.first, pairing.revision / club::kRevisionsInSecond};
    for (const int number : {pairing.first, pairing.second}) {
        const bool is_away = end_of_holiday(client, event, number) > client.now();
        if (!is_away && !must_upgrade(client, event, entrant_of(client, event, number))) continue;
        wait.entrant = number;
        wait.hold = is_away ? Wait::Hold::holiday : Wait::Hold::upgrade;
    }
    return {wait};
}

}  // namespace

void add_open_tables(Client& client, const StoredEvent& event, const std::vector<PairingRow>& rows,
                     club::EventView& view) {
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const PairingRow& row = rows[at];
        if (!row.is_open()) continue;
        auto sight = sight_here(client, event, row);
        if (!sight && event.is_mine())
            sight = row.began == 0 ? sight_before_start(client, event, row)
                                   : sight_reported(client, event, row);
        club::Pairing& pairing = view.event.pairings[at];
        pairing.has_score = sight && sight->score;
        if (!sight) continue;
        view.waits[at] = sight->wait;
        const rules::Score score = sight->score.value_or(rules::Score{});
        const Side first = row.second_invites ? Side::second : Side::first;
        const int length = event.terms.rules.match_length;
        pairing.first_score = counted_score(event.row, length, score[first]);
        pairing.second_score = counted_score(event.row, length, score[other(first)]);
    }
}

Result<SeenMatch> match_at(Client& client, const std::string& event_id, const std::string& id) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    const std::vector<PairingRow> rows = store::pairings_of(client.database, event_id);
    const auto row = std::ranges::find(rows, id, &PairingRow::shown_id);
    if (row == rows.end()) return Error{"that table is no longer in the event"};
    const StoredEvent event = event_from(store::find_event(client.database, event_id).value());
    const Evidence evidence{client, *row};
    SeenMatch seen{.is_over = !row->is_open()};
    if (const auto& table = evidence.table()) {
        seen.match = match_of(*table);
    } else if (const auto& log = evidence.log()) {
        const auto name = [&](Side side) {
            return entrant_of(client, event, entrant_at(*row, side)).name;
        };
        seen.match = moves_in(*log, {name(Side::first), name(Side::second)});
    }
    if (!seen.match.games.empty()) return seen;
    return Error{event.is_mine() || evidence.table()
                     ? "no move at that table is known here"
                     : "only its players and the director can see that table"};
}

}  // namespace ldb::app
