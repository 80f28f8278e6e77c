#include "app/upkeep.h"

#include <algorithm>

#include "app/autoplay.h"
#include "app/catch_up.h"
#include "app/directors.h"
#include "app/guest.h"
#include "app/history.h"
#include "app/people.h"
#include "app/turn.h"
#include "base/text.h"
#include "rules/ids.h"
#include "store/jottings.h"

namespace ldb::app {
namespace {

using protocol::Phase;
using store::Opponent;
using store::Waiting;

// The wait doubles with each reminder, up to eight times the first.
constexpr int kMostDoublings = 3;

bool is_owed_reminder(const Client& client, const Table& table, const Turn& turn) {
    if (client.settings.timeout_days == 0 || !turn.allows(rules::Verb::resend)) return false;
    // A guest is a person with no program to sift their mail, so one reminder is all they get.
    return table.is_by_mail() || table.row.reminders == 0;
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

std::string dice_of(const Turn& turn) {
    return turn.allows(rules::Verb::move) ? turn.position.dice.value().digits() : "";
}

store::Summary summarize(Client& client, const Table& table, const Turn& turn) {
    const rules::Position& position = turn.position;
    const bool is_open = closure_of(client, table) == Closure::open && !table.row.disputed;
    store::Summary summary{.id = table.row.id,
                           .person = table.row.person,
                           .label = table.person ? table.row.title : stranger_label(client, table),
                           .waiting = !is_open       ? Waiting::nobody
                                      : turn.is_mine ? Waiting::me
                                                     : Waiting::opponent,
                           .status = status_of(client, table, turn),
                           .verbs = join(names_of(turn.verbs), " "),
                           .dice = dice_of(turn_at(client, table, table.me(), Rolling::automatic)),
                           .position = rules::position_id(position.board_of(table.me())),
                           .cube = position.cube.value,
                           .my_score = position.score[table.me()],
                           .their_score = position.score[table.them()],
                           .match_length = position.rules.match_length,
                           .opponent = table.row.opponent};
    if (table.row.opponent == Opponent::guest) {
        const Turn theirs = turn_at(client, table, table.them());
        summary.guest_verbs = join(names_of(theirs.verbs), " ");
        summary.guest_dice = dice_of(theirs);
    }
    return summary;
}

void store_summary(Client& client, const Table& table, const Turn& turn, Witness witness) {
    const auto old = store::find_summary(client.database, table.row.id);
    store::Summary summary = summarize(client, table, turn);
    const bool has_changed =
        !old || old->status != summary.status || old->position != summary.position;
    summary.changed = has_changed ? client.now() : old->changed;
    const bool was_open = old && (old->waiting != Waiting::nobody || old->unseen);
    summary.unseen = summary.waiting == Waiting::nobody && was_open && table.person &&
                     witness == Witness::nobody;
    if (summary.waiting == Waiting::me && (has_changed || old->waiting != Waiting::me)) {
        client.newly_waiting.insert(table.row.id);
    }
    store::put_summary(client.database, summary);
}

void store_record(Client& client, const Table& table) {
    if (!table.person) return;
    store::Record record{.person = table.person->id};
    for (const auto& [outcome, ends_match, length] : results_of(table)) {
        (outcome.winner == table.me() ? record.won : record.lost) +=
            {.points = outcome.points,
             .games = 1,
             .gammons = outcome.win == rules::Win::gammon ? 1 : 0,
             .backgammons = outcome.win == rules::Win::backgammon ? 1 : 0,
             .matches = ends_match ? 1 : 0};
    }
    store::put_record(client.database, table.row.id, record);
}

}  // namespace

void conclude(Client& client, Table& table, Witness witness) {
    play_automatically(client, table);
    if (table.row.opponent == Opponent::guest) tell_guest(client, table);
    send_reports(client, table);
    const Turn turn = turn_at(client, table, table.me(), Rolling::on_request);
    set_timer(client, table, turn);
    store::put_table(client.database, table.row);
    store_summary(client, table, turn, witness);
    store_record(client, table);
    client.changed_tables.insert(table.row.id);
}

void run_timers(Client& client) {
    if (store::tables_due(client.database, client.now()).empty()) return;
    store::Transaction transaction{client.database};
    for (const std::string& id : store::tables_due(client.database, client.now())) {
        Table table = load_table(client, id);
        if (is_owed_reminder(client, table, turn_at(client, table, table.me()))) {
            table.is_by_mail() ? resend(client, table, Cause::program)
                               : remind_guest(client, table);
            ++table.row.reminders;
            client.announce(mention(table) + ": no answer yet, so a reminder goes out");
        }
        if (closure_of(client, table) == Closure::expired) {
            client.announce(mention(table) + ": the invitation has expired");
        }
        table.row.wake_at = 0;
        conclude(client, table, Witness::nobody);
    }
    transaction.commit();
}

void follow_timeout(Client& client) {
    constexpr const char* kTimeout = "timeout";
    const std::string days = std::to_string(client.settings.timeout_days);
    if (store::fact(client.database, kTimeout) == days) return;
    store::Transaction transaction{client.database};
    for (const store::Summary& summary : store::all_summaries(client.database)) {
        if (summary.waiting != Waiting::opponent || client.settings.timeout_days == 0) continue;
        store::TableRow row = store::find_table(client.database, summary.id).value();
        // A timer only ever comes forward, since it may also be the end of an invitation.
        const protocol::Time due = summary.changed + wait_before_reminder(client, row);
        row.wake_at = row.wake_at == 0 ? due : std::min(row.wake_at, due);
        store::put_table(client.database, row);
    }
    store::set_fact(client.database, kTimeout, days);
    transaction.commit();
}

void review_tables(Client& client, Scope scope) {
    store::Transaction transaction{client.database};
    for (const store::Summary& summary : scope == Scope::all
                                             ? store::all_summaries(client.database)
                                             : store::summaries_on_my_turn(client.database)) {
        Table table = load_table(client, summary.id);
        conclude(client, table, Witness::nobody);
    }
    transaction.commit();
}

}  // namespace ldb::app
