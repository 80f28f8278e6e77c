#include "app/time/timers.h"

#include <algorithm>

#include "app/memory/facts.h"
#include "app/memory/marks.h"
#include "app/outbox/returns.h"
#include "app/outbox/to_opponent.h"
#include "app/play/conclude.h"
#include "app/table/ending.h"
#include "app/table/schedule.h"
#include "app/time/clocks.h"
#include "store/uses.h"

namespace ldb::app {

void run_timers(Client& client) {
    if (!store::returned_letters(client.database).empty()) {
        store::Transaction transaction{client.database};
        for (const store::Letter& letter : retry_returned(client)) reconsider(client, letter);
        transaction.commit();
    }
    if (store::tables_due(client.database, client.now()).empty()) return;
    store::Transaction transaction{client.database};
    for (const std::string& id : store::tables_due(client.database, client.now())) {
        Table table = load_table(client, id);
        if (is_owed_reminder(client, table, turn_at(client, table, table.me()))) {
            remind(client, table, Cause::program);
            ++table.row.reminders;
            client.tell(notice::Reminded{mention(table)});
        }
        if (closure_of(client, table) == Closure::expired) {
            client.tell(notice::InvitationExpired{mention(table)});
        }
        table.row.wake_at = 0;
        conclude(client, table, SeenBy::nobody);
    }
    transaction.commit();
}

void follow_timeout(Client& client) {
    if (store::fact(client.database, facts::timeout_days()) == client.settings.timeout_days) return;
    store::Transaction transaction{client.database};
    for (const store::Summary& summary : store::all_summaries(client.database)) {
        if (summary.waiting != store::Waiting::opponent || client.settings.timeout_days == 0) {
            continue;
        }
        store::TableRow row = store::find_table(client.database, summary.id).value();
        // A timer only ever comes forward, since it may also be the end of an invitation.
        const protocol::Time due = summary.changed + wait_before_reminder(client, row);
        row.wake_at = row.wake_at == 0 ? due : std::min(row.wake_at, due);
        store::put_table(client.database, row);
    }
    store::set_fact(client.database, facts::timeout_days(), client.settings.timeout_days);
    transaction.commit();
}

void prune(Client& client) {
    // Longer than a claim can be undone, or another computer is likely to be off.
    constexpr protocol::Time kTimeClosed = 90 * kDay;
    store::prune_closed_tables(client.database, client.now() - kTimeClosed);
    store::prune_uses(client.database, client.now());
}

}  // namespace ldb::app
