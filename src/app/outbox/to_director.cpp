#include "app/outbox/to_director.h"

#include "app/outbox/queue.h"
#include "app/table/history.h"
#include "base/format.h"
#include "store/folder.h"

namespace ldb::app {

void send_reports(Client& client, Table& table) {
    const protocol::State& state = table.state();
    if (state.terms.notify.empty() || !table.person || table.row.disputed) return;
    const std::vector<GameResult> results = results_of(table);
    for (int sent = table.row.reported; sent < std::ssize(results); ++sent) {
        GameResult result = results[static_cast<std::size_t>(sent)];
        if (result.outcome.ending == rules::Ending::timed_out) {
            if (client.now() < table.ruling().final_at) return;
            // A result is of version 1, which any director reads.
            result.outcome.ending = rules::Ending::forfeited;
        }
        // A packet that crossed the leaving may yet end that game, and is then reported too.
        if (!result.outcome.is_forfeit()) {
            table.row.reported = sent + 1;
        } else if (!store::set_shared_mark(client.database, table.row.id,
                                           fmt::format("forfeit {} {}", table.row.id, sent))) {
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
                                                    .content = report},
                                                   client.me);
        enqueue(client, state.terms.notify, {purpose::Report{}, {packet}});
    }
}

}  // namespace ldb::app
