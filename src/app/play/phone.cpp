#include "app/play/phone.h"

#include <algorithm>

#include "app/memory/facts.h"
#include "app/outbox/to_guest.h"
#include "app/play/autoplay.h"
#include "app/play/commands.h"
#include "app/play/conclude.h"
#include "app/table/turn.h"
#include "base/format.h"
#include "rules/legal_plays.h"

namespace ldb::app {
namespace {

// Differs from decision to decision, so that a table that only waits is not loaded.
std::string moment_of(const store::Summary& summary) {
    return fmt::format("{} {} {} {}", summary.changed, static_cast<int>(summary.stage),
                       summary.position, summary.verbs);
}

void mail_turn(Client& client, Table& table) {
    int& told = table.guests[table.me()].told;
    if (!turn_at(client, table, table.me()).is_mine && told == 0) return;
    // What was played on the screen is not told again.
    if (told >= 0) told = std::max(told, table.log.size() - 2);
    table.is_phoned = true;
    conclude(client, table, SeenBy::nobody);
}

}  // namespace

void tell_phone(Client& client) {
    if (client.settings.phone.empty() || client.is_program) return;
    for (const std::string& id : store::tables_for_me(client.database)) {
        const auto fact = facts::phoned(id);
        const auto summary = store::find_summary(client.database, id);
        if (!summary || summary->person == 0 || seat_of(summary->opponent).is_engine() ||
            store::fact(client.database, fact) == moment_of(*summary))
            continue;
        store::Transaction transaction{client.database};
        Table table = load_table(client, id);
        mail_turn(client, table);
        store::set_fact(client.database, fact,
                        moment_of(store::find_summary(client.database, id).value()));
        transaction.commit();
    }
}

}  // namespace ldb::app
