#include "app/intake/wrong_clock.h"

#include <algorithm>
#include <cstdlib>

#include "app/intake/intake.h"
#include "app/memory/facts.h"
#include "app/outbox/to_guest.h"
#include "app/play/conclude.h"
#include "app/table/ending.h"
#include "app/table/schedule.h"
#include "app/time/timers.h"

namespace ldb::app {
namespace {

// It was the earlier time that was wrong, and the timers that were set by it would all run out now.
void undo_retiming(Client& client, protocol::Time left_behind) {
    for (const std::string& id : store::tables_due(client.database, left_behind)) {
        Table table = load_table(client, id);
        table.row.wake_at = 0;
        conclude(client, table, SeenBy::nobody);
    }
    store::forget_fact(client.database, facts::time_left_behind());
}

void retime_table(Client& client, const store::Summary& summary) {
    Table table = load_table(client, summary.id);
    store::TableRow& row = table.row;
    // If the clock says that it has not been made yet, it is the clock that is wrong now.
    if (summary.stage == store::Stage::expired && client.now() + kDay < row.created) return;
    if (row.wake_at > client.now() + wait_before_reminder(client, row)) {
        row.wake_at = 0;
        row.reminders = std::max(0, row.reminders - 1);
    }
    row.since = std::min(row.since, client.now());
    if (summary.stage == store::Stage::expired && table.their_seat().plays_by_reply() &&
        closure_of(client, table) == Closure::open) {
        resume_mail_to_guest(client, table);
        // Their acceptance may have been read, and found late.
        store::forget_facts(client.database, facts::cursor());
    }
    conclude(client, table, SeenBy::nobody);
}

protocol::Time expiry_of(const protocol::Packet& packet) {
    if (const auto* invite = packet.as<protocol::Invite>()) return invite->expires;
    const auto* proposal = packet.as<protocol::Propose>();
    return proposal == nullptr ? 0 : proposal->expires;
}

void offer_invitations_again(Client& client, protocol::Time wrong_time) {
    Intake intake{client};
    for (store::PacketRow& row : store::unused_beginnings(client.database)) {
        protocol::Packet packet = stored_packet(std::move(row.bytes.bytes));
        const protocol::Time expires = expiry_of(packet);
        // Not one from far ahead, since it may be the present clock that is wrong.
        if (expires <= client.now() ||
            expires > std::min(wrong_time + kHour, client.now() + 2 * kInvitationLife + kDay))
            continue;
        store::remove_packet(client.database, row.id);
        intake.offer_again(std::move(packet));
    }
    intake.take_in();
}

}  // namespace

void follow_clock(Client& client) {
    const protocol::Time now = client.now();
    const protocol::Time latest = store::fact(client.database, facts::latest_time());
    // Less does no harm, and most runs then write nothing.
    if (std::abs(now - latest) < kHour) return;
    store::Transaction transaction{client.database};
    store::set_fact(client.database, facts::latest_time(), now);
    if (const protocol::Time left = store::fact(client.database, facts::time_left_behind());
        left != 0 && now >= left && latest < left - kDay)
        undo_retiming(client, left);
    if (now / kDay != latest / kDay) prune(client);
    if (now < latest) {
        store::set_fact(client.database, facts::time_left_behind(), latest);
        if (latest - now >= kDay)
            client.tell(notice::ClockWentBack{static_cast<int>((latest - now + kDay / 2) / kDay)});
        for (const store::Summary& summary : store::all_summaries(client.database)) {
            if (summary.waiting != store::Waiting::nobody || summary.stage == store::Stage::expired)
                retime_table(client, summary);
        }
        offer_invitations_again(client, latest);
    }
    transaction.commit();
}

}  // namespace ldb::app
