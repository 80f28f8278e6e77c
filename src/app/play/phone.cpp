#include "app/play/phone.h"

#include <algorithm>

#include "app/outbox/to_guest.h"
#include "app/play/autoplay.h"
#include "app/play/commands.h"
#include "app/play/conclude.h"
#include "app/table/turn.h"
#include "base/format.h"
#include "rules/legal_plays.h"
#include "store/facts.h"

namespace ldb::app {
namespace {

using rules::Verb;

// Differs from decision to decision, so that a table that only waits is not loaded.
std::string moment_of(const store::Summary& summary) {
    return fmt::format("{} {} {} {}", summary.changed, static_cast<int>(summary.stage),
                       summary.position, summary.verbs);
}

// A roll with no cube to think of, and a turn with no legal play, are not worth a mail. Returns
// whether it has ended the turn.
bool skip_what_is_no_choice(Client& client, Table& table) {
    const rules::Side me = table.me();
    if (is_away(table, me)) return false;
    Turn turn = turn_at(client, table, me);
    const bool is_rolled_for = table.autoroll(me) && !is_to_be_asked(client, table, me);
    if (turn.allows(Verb::roll) && (is_rolled_for || !turn.allows(Verb::offer_double))) {
        require_accepted(act(client, table, me, {Verb::roll}, {}, Cause::program));
        turn = turn_at(client, table, me);
    }
    if (!turn.allows(Verb::move) ||
        !rules::legal_plays(turn.position.board, turn.position.dice.value()).empty())
        return false;
    require_accepted(act(client, table, me, {Verb::move}, {}, Cause::program));
    return true;
}

void mail_turn(Client& client, Table& table) {
    const rules::Side me = table.me();
    int& told = table.told(me);
    if (!turn_at(client, table, me).is_mine && told == 0) return;
    // A guest's forced answer may bring the turn straight back.
    while (skip_what_is_no_choice(client, table)) conclude(client, table, Witness::nobody);
    // What was played on the screen is not told again.
    if (told >= 0) told = std::max(told, table.log.size() - 2);
    tell_guest(client, table, me);
    conclude(client, table, Witness::nobody);
}

}  // namespace

void tell_phone(Client& client) {
    if (client.settings.phone.empty() || client.is_program) return;
    for (const std::string& id : store::tables_for_me(client.database)) {
        const std::string fact = "phoned " + id;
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
