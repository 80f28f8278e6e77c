#include "app/time/holiday.h"

#include <set>

#include "app/outbox/to_guest.h"
#include "app/outbox/to_opponent.h"
#include "app/play/conclude.h"
#include "app/play/time_commands.h"
#include "app/table/ending.h"
#include "app/table/signing.h"
#include "base/format.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using protocol::Time;

bool say_to_opponent(Client& client, Table& table, const std::string& text) {
    const Packet note = add_note(client, table, table.me(), protocol::Chat{text});
    return post_to_opponent(client, table,
                            {purpose::Chat{table.name_of(table.me())}, {note}, Cause::user}) ||
           write_to_guest(client, table, Occasion::message, text);
}

// A guest hears nothing before accepting. Another ldb may accept while I am away.
bool is_in_play(const Table& table) {
    return table.person && !table.is_entry() &&
           (table.log.size() > 1 ||
            (table.me() == rules::Side::first && table.their_seat().exchanges_packets()));
}

}  // namespace

Holiday go_away(Client& client, Time duration) {
    store::Transaction transaction{client.database};
    const std::string words = duration == 0
                                  ? "I am back."
                                  : fmt::format("I am away for {}.", describe_duration(duration));
    Holiday holiday;
    std::set<std::int64_t> told;
    for (const store::Summary& summary : store::all_summaries(client.database)) {
        if (summary.waiting == store::Waiting::nobody || seat_of(summary.opponent).is_engine())
            continue;
        Table table = load_table(client, summary.id);
        if (!is_in_play(table) || closure_of(client, table) != Closure::open) continue;
        if (table.terms().clock)
            holiday.clocks.push_back(
                {mention(table), stop_clock(client, table, table.me(), duration)});
        const bool has_note = table.terms().clock && holiday.clocks.back().granted &&
                              table.their_seat().exchanges_packets();
        // At every table, since each counts its own silence. One mail carries them all.
        if (has_note || (table.log.size() > 1 && say_to_opponent(client, table, words)))
            told.insert(summary.person);
        conclude(client, table, SeenBy::user);
    }
    transaction.commit();
    holiday.opponents = static_cast<int>(told.size());
    return holiday;
}

}  // namespace ldb::app
