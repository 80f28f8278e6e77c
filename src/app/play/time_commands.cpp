#include "app/play/time_commands.h"

#include <algorithm>

#include "app/outbox/to_guest.h"
#include "app/outbox/to_opponent.h"
#include "app/table/mail_read.h"
#include "app/table/schedule.h"
#include "app/table/signing.h"
#include "base/format.h"
#include "store/agenda.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using protocol::Time;

enum class Enclosing { nothing, what_they_may_lack };

// To whichever kind of seat is opposite.
void post_note(Client& client, Table& table, const Packet& note, Cause cause, Occasion occasion,
               Enclosing enclosing = Enclosing::nothing) {
    if (table.their_seat().plays_by_reply()) {
        // Two computers sign two notices for one deadline, and must send one.
        const std::string prompt =
            cause == Cause::user ? note.id().hex() : std::to_string(table.clock.value().deadline);
        return post_to_guest(client, table, table.them(), occasion, prompt);
    }
    std::vector<Packet> packets{note};
    if (enclosing == Enclosing::what_they_may_lack) {
        packets.push_back(table.log.last().packet);
        packets.push_back(add_note(client, table, table.me(), protocol::Ask{}));
    }
    Draft draft{purpose::AboutTime{table.bookmark()}, std::move(packets), cause};
    if (occasion == Occasion::final_notice) {
        draft.turn = table.name_of_turn();
        draft.waits_since = client.now();
    }
    post_to_opponent(client, table, std::move(draft));
}

}  // namespace

Result<Time, words::Refusal> stop_clock(Client& client, Table& table, rules::Side side,
                                        Time duration) {
    using enum words::Refusal::Reason;
    const Time from = table.replied_at.value_or(client.now());
    const Time granted = std::min(duration, time_left_to_be_away(timeline_of(client, table), side));
    if (duration > 0 && granted == 0) return words::Refusal{days_away_used_up};
    const auto claim_from =
        table.clock && table.state().writer() == side ? table.clock->claim_from : std::nullopt;
    if (duration > 0 && (table.ruling().state != protocol::ClaimState::none ||
                         (claim_from && *claim_from <= from))) {
        return words::Refusal{too_late_to_go_away};
    }
    const Packet note = add_note(client, table, side, protocol::Away{from, from + granted});
    if (table.their_seat().exchanges_packets())
        post_note(client, table, note, Cause::user, Occasion::clock_changed);
    return granted;
}

Status extend_time(Client& client, Table& table, Time seconds) {
    if (!table.clock)
        return Error{table.terms().clock ? "the invitation must be accepted first"
                                         : "this table has no clock"};
    // It counts from now if their time has run out already.
    const Time overrun = table.state().writer() == table.them()
                             ? std::max<Time>(client.now() - table.clock->deadline, 0)
                             : 0;
    post_note(client, table,
              add_note(client, table, table.me(), protocol::Extend{seconds + overrun}), Cause::user,
              Occasion::clock_changed);
    return {};
}

void send_final_notice(Client& client, Table& table) {
    post_note(client, table,
              add_note(client, table, table.me(), protocol::FinalNotice{client.now(), true}),
              Cause::program, Occasion::final_notice, Enclosing::what_they_may_lack);
    client.tell(notice::AboutTime{mention(table), notice::ClockNews::notice_sent});
}

void claim_on_time(Client& client, Table& table) {
    if (table.pairing)
        return store::put_on_agenda(client.database, store::Subject::pairing, table.pairing->id);
    post_note(client, table, add_note(client, table, table.me(), protocol::Claim{client.now()}),
              Cause::user, Occasion::claimed, Enclosing::what_they_may_lack);
}

void abandon_table(Client& client, Table& table) {
    if (table.their_seat().exchanges_packets()) {
        const Packet note = add_note(client, table, table.me(), protocol::Abandon{});
        post_to_opponent(
            client, table,
            {purpose::AboutTime{table.bookmark()}, {note, table.log.last().packet}, Cause::user});
    }
    table.row.abandoned_at = table.log.size();
}

void withdraw_claim(Client& client, Table& table) {
    const Packet note =
        add_note(client, table, table.me(), protocol::Withdraw{table.ruling().claim});
    if (table.their_seat().exchanges_packets())
        post_note(client, table, note, Cause::program, Occasion::turn);
    client.tell(notice::AboutTime{mention(table), notice::ClockNews::my_claim_undone});
}

Status check_all_is_read(const Client& client, const Table& table) {
    // At an event's table the director rules.
    if (table.terms().event) return {};
    const protocol::NextStep step = next_step(client, table);
    if (step.kind == protocol::NextStep::Kind::rule) return {};
    const std::string reason = unread_mail(client.database, step.hindrance);
    return Error{fmt::format(
        "their answer may be in mail that has not been read{}. To claim all the same, run: ldb "
        "-game {} -do claim -force",
        reason.empty() ? "" : ": " + reason, short_id(table.row.id))};
}

}  // namespace ldb::app
