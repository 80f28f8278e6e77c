#include "app/play/conclude.h"

#include "app/outbox/to_director.h"
#include "app/outbox/to_guest.h"
#include "app/play/autoplay.h"
#include "app/table/ending.h"
#include "app/table/history.h"
#include "app/table/people.h"
#include "app/table/schedule.h"
#include "app/table/shortcuts.h"
#include "app/table/timing.h"
#include "base/text.h"
#include "rules/ids.h"
#include "store/agenda.h"
#include "store/sent.h"

namespace ldb::app {
namespace {

using store::Waiting;

std::string dice_of(const Turn& turn) {
    return turn.allows(rules::Verb::move) ? turn.position.dice.value().digits() : "";
}

store::Summary summarize(Client& client, const Table& table, const Turn& turn) {
    const rules::Position& position = turn.position;
    const bool is_open = closure_of(client, table) == Closure::open && !table.row.disputed;
    // These two come with time, so a listing adds them.
    std::vector<rules::Verb> verbs = turn.verbs;
    std::erase_if(verbs, [](rules::Verb verb) {
        return verb == rules::Verb::claim || verb == rules::Verb::abandon;
    });
    const words::Situation situation = situation_of(client, table, turn);
    store::Summary summary{
        .id = table.row.id,
        .person = table.row.person,
        .label = table.person ? table.row.title : stranger_label(client, table),
        .waiting = !is_open ? Waiting::nobody
                   : (turn.is_mine || turn.allows(rules::Verb::guest)) && table.is_users()
                       ? Waiting::me
                       : Waiting::opponent,
        .stage = situation.stage,
        .offered = situation.offered ? static_cast<int>(*situation.offered) : 0,
        .verbs = join(names_of(verbs), " "),
        .dice = dice_of(turn_at(client, table, table.me(), Rolling::automatic)),
        .position = rules::position_id(position.board_of(table.me())),
        .cube = position.cube.value,
        .my_score = position.score[table.me()],
        .their_score = position.score[table.them()],
        .match_length = position.rules.match_length,
        .opponent = table.row.opponent,
        .is_listed = table.is_users() && !(table.is_entry() && table.log.size() > 1)};
    store_timing(timing_of(client, table), summary);
    if (table.their_seat().plays_by_reply()) {
        const Turn theirs = turn_at(client, table, table.them());
        summary.guest_verbs = join(names_of(theirs.verbs), " ");
        summary.guest_dice = dice_of(theirs);
    }
    return summary;
}

bool is_under_notice(const store::Summary& summary) {
    return summary.stage != Stage::they_claim &&
           timing_of(summary, summary.changed, TurnMail::gone).is_my_last_chance();
}

void tell_of_notice(Client& client, const Table& table, protocol::Time ends) {
    using enum notice::ClockNews;
    client.tell(notice::AboutTime{mention(table),
                                  table.terms().event ? directors_notice : notice_received,
                                  ends - client.now()});
    client.newly_waiting.insert(table.row.id);
}

void store_summary(Client& client, const Table& table, const Turn& turn, SeenBy seen_by) {
    const auto old = store::find_summary(client.database, table.row.id);
    store::Summary summary = summarize(client, table, turn);
    const bool has_changed = !old || old->stage != summary.stage ||
                             old->offered != summary.offered || old->position != summary.position;
    summary.changed = has_changed ? client.now() : old->changed;
    if (old && old->stage != summary.stage && summary.stage == Stage::lost_on_time)
        client.tell(notice::AboutTime{mention(table), notice::ClockNews::lost_on_time});
    if (old && old->stage != summary.stage && summary.stage == Stage::contested)
        client.tell(notice::AboutTime{
            mention(table), notice::ClockNews::contested,
            table.awaits_withdrawal(client.now()) ? table.ruling().final_at - client.now() : 0});
    if (is_under_notice(summary) && !(old && is_under_notice(*old)))
        tell_of_notice(client, table, summary.may_end_at);
    const bool was_open = old && (old->waiting != Waiting::nobody || old->unseen);
    summary.unseen = summary.waiting == Waiting::nobody && was_open && table.person &&
                     summary.is_listed && seen_by == SeenBy::nobody;
    const bool is_users_turn =
        summary.waiting == Waiting::me && !(table.person && table.seats[table.me()].is_engine());
    if (is_users_turn && (has_changed || old->waiting != Waiting::me)) {
        client.newly_waiting.insert(table.row.id);
    }
    store::put_summary(client.database, summary);
}

void store_record(Client& client, const Table& table) {
    if (!table.person || !table.is_users() || table.is_entry()) return;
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

void forget_old_returns(Client& client, const Table& table) {
    if (table.is_practice()) return;
    store::remove_returned(client.database, table.name_of_clock(),
                           closure_of(client, table) == Closure::open ? table.name_of_turn() : "");
}

void store_shortcuts(Client& client, const Table& table) {
    if (closure_of(client, table) != Closure::open)
        return drop_shortcuts(client.database, table.state());
    keep_checkpoint(client.database, client.me.seed(), table.log);
    for (const rules::Side side : {table.me(), table.them()}) {
        if (!table.seats[side].is_held_here()) continue;
        client.keep_chain_if_walked(identity_at(client, table, side),
                                    table.state().seats[side].player.nonce);
    }
}

}  // namespace

void conclude(Client& client, Table& table, SeenBy seen_by) {
    retime(client, table);
    play_automatically(client, table);
    if (!table.is_greedy() || closure_of(client, table) != Closure::open) table.row.greedy_game = 0;
    for (const rules::Side side : rules::kSides) {
        if (table.is_mailed(side) && !table.is_entry()) tell_guest(client, table, side);
    }
    forget_old_returns(client, table);
    // A guest's clock stands while the letter that has just been written waits.
    if (table.clock && table.seats[table.state().writer()].plays_by_reply()) retime(client, table);
    send_fate(client, table);
    send_reports(client, table);
    const Turn turn = turn_at(client, table, table.me(), Rolling::on_request);
    set_timer(client, table, turn);
    if (table.terms().event)
        store::put_on_agenda(client.database, store::Subject::table, table.row.id);
    store_table(client, table);
    store_summary(client, table, turn, seen_by);
    store_record(client, table);
    store_shortcuts(client, table);
    want_copy(client, table);
    client.changed_tables.insert(table.row.id);
}

void conclude_all(Client& client) {
    store::Transaction transaction{client.database};
    for (const store::Summary& summary : store::all_summaries(client.database)) {
        Table table = load_table(client, summary.id);
        conclude(client, table, SeenBy::nobody);
    }
    transaction.commit();
}

}  // namespace ldb::app
