#include "app/time/clocks.h"

#include <algorithm>

#include "app/memory/marks.h"
#include "app/outbox/queue.h"
#include "app/outbox/to_opponent.h"
#include "app/play/conclude.h"
#include "app/play/time_commands.h"
#include "app/table/ending.h"
#include "app/table/mail_read.h"
#include "app/table/rate_limits.h"
#include "app/table/schedule.h"
#include "app/table/waits.h"
#include "base/format.h"

namespace ldb::app {
namespace {

using protocol::Time;

void attend_to_clock(Client& client, Table& table) {
    if (table.awaits_withdrawal(client.now())) return remind(client, table, Cause::program);
    if (!table.clock || closure_of(client, table) != Closure::open || table.row.disputed) return;
    const Time left = table.clock->deadline - client.now();
    if (table.state().writer() == table.them()) {
        if (table.terms().event) return;
        const protocol::NextStep step = next_step(client, table);
        if (step.kind == protocol::NextStep::Kind::give_notice) send_final_notice(client, table);
        tell_of_hindrance(client, table.name_of_turn(), step,
                          {.table = table.row.id, .late = mention(table).opponent});
    } else if (left <= kTimeOfWarning &&
               store::set_mark(client.database, table.row.id, warning_mark(table))) {
        if (!table.clock->claim_from)
            client.tell(
                notice::AboutTime{mention(table), notice::ClockNews::my_time_is_short, left});
        client.newly_waiting.insert(table.row.id);
    }
}

}  // namespace

void run_clocks(Client& client) {
    if (store::clocks_due(client.database, client.now()).empty()) return;
    store::Transaction transaction{client.database};
    for (const std::string& id : store::clocks_due(client.database, client.now())) {
        Table table = load_table(client, id);
        attend_to_clock(client, table);
        conclude(client, table, SeenBy::nobody);
    }
    transaction.commit();
}

void tell_of_hindrance(Client& client, const std::string& turn, protocol::NextStep step,
                       notice::NoRuling notice) {
    notice.reason = unread_mail(client.database, step.hindrance);
    // By the calendar, or a daily run that began a second early would say nothing.
    const Allowance today{client, kDailyWarning, fmt::format("{} {}", turn, client.now() / kDay)};
    if (!notice.reason.empty() && today.take()) add_notice(client.database, std::move(notice));
}

void note_letter_sent(Client& client, const store::Letter& letter) {
    const bool is_notice = is_final_notice(letter);
    const bool has_waited = client.now() - letter.waits_since >= kShortestWait;
    if (!is_notice && (letter.turn.empty() || !has_waited)) return;
    if (!store::find_table(client.database, letter.table)) return;
    Table table = load_table(client, letter.table);
    if (!table.terms().clock && !table.terms().event) return;
    if (!letter.turn.empty())
        note_wait(client, letter.table, letter.turn, {letter.waits_since, client.now()});
    const auto notice =
        std::find_if(table.notes.rbegin(), table.notes.rend(), [&](const protocol::Packet& note) {
            return note.as<protocol::FinalNotice>() != nullptr && note->key == client.me.key();
        });
    if (is_notice && notice != table.notes.rend())
        observe(client, table.row.id, *notice, client.now());
    conclude(client, table, SeenBy::nobody);
}

void reconsider(Client& client, const store::Letter& letter) {
    if (!store::find_table(client.database, letter.table)) return;
    Table table = load_table(client, letter.table);
    conclude(client, table, SeenBy::nobody);
}

}  // namespace ldb::app
