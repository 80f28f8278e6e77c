#include "app/table/schedule.h"

#include <algorithm>

namespace ldb::app {
namespace {

using protocol::Phase;

// The wait doubles with each reminder, up to eight times the first.
constexpr int kMostDoublings = 3;

}  // namespace

bool is_owed_reminder(const Client& client, const Table& table, const Turn& turn) {
    if (client.settings.timeout_days == 0 || !turn.allows(rules::Verb::resend)) return false;
    return table.row.reminders < table.their_seat().most_reminders(table.state().phase);
}

protocol::Time wait_before_reminder(const Client& client, const store::TableRow& row) {
    return client.settings.timeout_days * kDay << std::min(row.reminders, kMostDoublings);
}

void set_timer(const Client& client, Table& table, const Turn& turn) {
    protocol::Time& wake_at = table.row.wake_at;
    if (!is_owed_reminder(client, table, turn)) {
        wake_at = 0;
    } else if (wake_at == 0) {
        wake_at = client.now() + wait_before_reminder(client, table.row);
    }
    if (table.state().phase == Phase::invited && closure_of(client, table) == Closure::open &&
        table.expires() > client.now()) {
        wake_at = wake_at == 0 ? table.expires() : std::min(wake_at, table.expires());
    }
}

}  // namespace ldb::app
