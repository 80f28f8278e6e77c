#include "app/outbox/to_director.h"

#include <algorithm>
#include <span>

#include "app/memory/marks.h"
#include "app/outbox/queue.h"
#include "app/table/ending.h"
#include "app/table/history.h"
#include "base/printable.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using protocol::ProposalOutcome;
using rules::Side;

// After the last of those games.
protocol::MatchScore score_after(const protocol::Terms& terms, std::span<const GameResult> games) {
    rules::Score score = terms.score;
    bool is_over = false;
    for (const GameResult& game : games) {
        if (is_over) score = {};
        score[game.outcome.winner] += game.outcome.points;
        is_over = game.ends_match;
    }
    return {terms.rules.match_length, score};
}

// Not `said_since`, which has the director's own words, as the invitation's comment.
std::string my_parting_words(const Table& table) {
    for (const Packet& note : table.notes) {
        const auto* chat = note.as<protocol::Chat>();
        if (chat != nullptr && note->key == table.my_key)
            return std::string{first_bytes(chat->text, protocol::kLongestComment)};
    }
    return "";
}

std::optional<ProposalOutcome> fate_of(const Client& client, const Table& table) {
    const Packet* my_quit = table.quit_of(Side::first);
    if (!table.person) {
        if (my_quit == nullptr) return std::nullopt;
        return ProposalOutcome{.kind = ProposalOutcome::Kind::inviter_declined,
                               .say = my_parting_words(table)};
    }
    // Even if the acceptance has crossed it.
    if (my_quit != nullptr && (*my_quit)->seq == 1)
        return ProposalOutcome{ProposalOutcome::Kind::withdrawn};
    if (table.log.size() > 1)
        return ProposalOutcome{ProposalOutcome::Kind::begun, table.state().table,
                               table.state().seats.second.key};
    if (table.quit_of(Side::second) != nullptr)
        return ProposalOutcome{ProposalOutcome::Kind::invitee_declined};
    if (closure_of(client, table) == Closure::expired)
        return ProposalOutcome{ProposalOutcome::Kind::expired};
    return std::nullopt;
}

}  // namespace

void send_reports(Client& client, Table& table) {
    const protocol::State& state = table.state();
    if (state.terms.notify.empty() || !table.person || table.row.disputed) return;
    const std::vector<GameResult> results = results_of(table);
    for (int sent = table.row.reported; sent < std::ssize(results); ++sent) {
        const GameResult& result = results[static_cast<std::size_t>(sent)];
        if (result.outcome.ending == rules::Ending::timed_out &&
            client.now() < table.ruling().final_at)
            return;
        // A packet that crossed the leaving may yet end that game, and is then reported too.
        if (!result.outcome.is_forfeit()) {
            table.row.reported = sent + 1;
        } else if (!store::set_mark(client.database, table.row.id,
                                    marks::forfeit_reported(table.row.id, sent))) {
            return;
        }
        const protocol::Report report{
            sent + 1,
            result.outcome,
            {state.seats.first.key, state.seats.second.key},
            {state.seats.first.player.address, state.seats.second.player.address}};
        // With no time, a report made again after a restore is the same packet.
        const auto packet = protocol::Packet::sign({.table = state.table,
                                                    .seq = result.length,
                                                    .prev = table.log.at(result.length - 1).id(),
                                                    .content = report,
                                                    .version = state.version},
                                                   client.me);
        Draft draft{purpose::Report{}, {packet}};
        if (state.terms.rules.match_length > 0) {
            const auto games = std::span{results}.first(static_cast<std::size_t>(sent) + 1);
            draft.packets.push_back(sign_about(client, packet, score_after(state.terms, games)));
        }
        enqueue(client, state.terms.notify, draft);
    }
}

void send_fate(Client& client, const Table& table) {
    const Packet* cover = table.cover();
    const auto fate = cover == nullptr ? std::nullopt : fate_of(client, table);
    if (!fate) return;
    const Packet packet = sign_about(client, *cover, *fate);
    if (!store::set_mark(client.database, table.row.id, marks::outcome_sent(packet.id()))) return;
    enqueue(client, cover->as<protocol::ProposalDetails>()->director,
            {purpose::ProposalOutcome{table.name_of(Side::first), table.opponent_address().text()},
             {packet},
             table.person ? Cause::program : Cause::user});
}

Packet sign_about(const Client& client, const Packet& subject, protocol::Content content) {
    return Packet::sign({.table = subject.table(),
                         .seq = 1,
                         .prev = subject.id(),
                         .content = std::move(content),
                         .version = subject->version},
                        client.me);
}

bool plays_at_directors(const Client& client, const Table& table) {
    if (!table.pairing) return false;
    const auto opponent = store::find_entrant(client.database, table.pairing->event,
                                              entrant_at(*table.pairing, table.them()));
    return opponent && (opponent->is_guest || opponent->key == table.terms().event.director.hex());
}

}  // namespace ldb::app
