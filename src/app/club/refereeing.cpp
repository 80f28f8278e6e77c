#include "app/club/refereeing.h"

#include <algorithm>

#include "app/club/event_tables.h"
#include "app/club/holidays.h"
#include "app/club/progress.h"
#include "app/club/to_entrants.h"
#include "app/club/upgrades.h"
#include "app/outbox/queue.h"
#include "app/outbox/returns.h"
#include "app/outbox/to_guest.h"
#include "app/play/conclude.h"
#include "app/table/waits.h"
#include "app/time/clocks.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using protocol::Time;
using rules::Side;

// A question is put again after a day, and after twice as long each time up to this.
constexpr int kMostDoublingsOfQuestion = 5;
// For a table with no clock, in case both players' reports of its end were lost.
constexpr Time kTimeBetweenChecks = 30 * kDay;

// The player whose time must not run before a letter has reached them.
struct Summons {
    int number = 0;
    std::string turn;
};

void tell_players(Client& client, StoredEvent& event, PairingRow& pairing, EventOccasion occasion,
                  const std::vector<Packet>& evidence = {}, const Summons& summons = {}) {
    pairing.asked_at = client.now();
    sign_pairing(client, event, pairing, occasion);
    for (const int number : {pairing.first, pairing.second})
        post_pairing(client, event, pairing, number, occasion, evidence,
                     number == summons.number ? summons.turn : "");
}

// So that the table, and any guest at it, follows what the director has just said.
void refresh_table(Client& client, const PairingRow& pairing, std::optional<Occasion> for_guests) {
    auto table = table_of_pairing(client, pairing);
    if (!table) return;
    for (const Side side : rules::kSides) {
        const bool is_touched = for_guests == Occasion::clock_changed ||
                                (side == table->state().writer() && !table->has_gap);
        if (for_guests && is_touched && table->seats[side].plays_by_reply() &&
            table->log.size() > 1 && !has_guest_stopped(client, *table, side))
            post_to_guest(client, *table, side, *for_guests, std::to_string(pairing.asked_at));
    }
    conclude(client, *table, SeenBy::nobody);
}

// One look at a pairing that has no result.
class Inspection {
public:
    Inspection(Client& client, StoredEvent& event, PairingRow& pairing, Mailbox mailbox)
        : client_{client},
          event_{event},
          pairing_{pairing},
          mailbox_{mailbox},
          evidence_{client, pairing},
          turn_{evidence_.awaited_turn(event.terms)} {}

    void run() {
        using Kind = protocol::NextStep::Kind;
        const auto result = evidence_.result();
        if (result && result->is_sure) return decide(client_, event_, pairing_, *result);
        store::remove_returned(client_.database, pairing_.id, evidence_.name_of_turn());
        // The loser is given time to object, as they would be to move.
        if (result) turn_.deadline = 1;
        const bool is_late = turn_.deadline != 0 && turn_.deadline <= now_;
        if (is_late && awaits_upgrade(client_, event_, awaited_entrant()))
            return wait_for_upgrade();
        if (pairing_.notice_ends != 0 && (!is_late || !turn_.notice_ends)) lift_notice();
        const protocol::NextStep step = next_step(client_, evidence_.name_of_turn(), turn_);
        if (!is_late) {
            ask_when_due(false);
        } else if (mailbox_ == Mailbox::unread) {
            pairing_.due = now_;
        } else if (step.kind == Kind::rule) {
            note_ruling(client_, pairing_, turn_.notice_ends.value());
            return decide(client_, event_, pairing_,
                          result.value_or(
                              PairingResult{other(evidence_.awaited()), club::Decision::on_time}));
        } else if (step.kind == Kind::wait) {
            wait_for(step);
        } else if (result || is_news_fresh()) {
            give_notice();
        } else {
            ask_when_due(true);
        }
        store::put_pairing(client_.database, pairing_);
    }

private:
    // Players report only now and then, so an old log does not show that anyone is late. If neither
    // answers for as long as either could have had, one of them is.
    bool is_news_fresh() {
        // The director may have been away, and not have asked at all.
        const bool is_unanswered = pairing_.asked_at >= turn_.deadline &&
                                   now_ >= pairing_.asked_at + kDay &&
                                   now_ >= turn_.deadline + evidence_.longest_time(event_.terms);
        return evidence_.table() || evidence_.length() < 2 || pairing_.heard_at >= turn_.deadline ||
               is_unanswered;
    }

    [[nodiscard]] int awaited_entrant() const { return entrant_at(pairing_, evidence_.awaited()); }

    // They could not read a notice, and get a whole one once they can.
    void wait_for_upgrade() {
        if (pairing_.notice_ends != 0) lift_notice();
        pairing_.due = now_ + kTimeBetweenUpgradeMails;
        store::put_pairing(client_.database, pairing_);
    }

    void send_notice() {
        tell_players(client_, event_, pairing_,
                     evidence_.result() ? EventOccasion::question : EventOccasion::final_notice,
                     evidence_.packets_from(0), {awaited_entrant(), evidence_.name_of_turn()});
        refresh_table(client_, pairing_, Occasion::final_notice);
    }

    void ask_when_due(bool is_late) {
        const bool has_begun = evidence_.length() >= 2;
        pairing_.due =
            is_late ? turn_.deadline + evidence_.longest_time(event_.terms) : turn_.deadline;
        if (has_begun && !is_late) {
            pairing_.tries = 0;
            if (evidence_.table() || turn_.deadline != 0) return;
        }
        const auto next = [&] {
            if (has_begun && !is_late)
                return std::max(pairing_.asked_at, pairing_.heard_at) + kTimeBetweenChecks;
            if (is_late && pairing_.asked_at < turn_.deadline) return now_;
            return pairing_.asked_at + (kDay << std::min(pairing_.tries, kMostDoublingsOfQuestion));
        };
        if (next() <= now_ && mailbox_ == Mailbox::read) {
            tell_players(client_, event_, pairing_, EventOccasion::question,
                         evidence_.packets_from(0));
            ++pairing_.tries;
        }
        pairing_.due = pairing_.due == 0 ? next() : std::min(pairing_.due, next());
    }

    void give_notice() {
        pairing_.notice_length = evidence_.length();
        pairing_.notice_ends = now_ + period_;
        pairing_.due = now_ + period_ / 2;
        revise(client_, event_, pairing_);
        send_notice();
    }

    // The move that has answered it goes to the other player too, who may never have had it.
    void lift_notice() {
        pairing_.notice_ends = 0;
        turn_.notice_ends.reset();
        revise(client_, event_, pairing_);
        tell_players(client_, event_, pairing_, EventOccasion::more_time,
                     evidence_.packets_from(pairing_.notice_length));
        refresh_table(client_, pairing_, std::nullopt);
    }

    // A notice is sent twice, in case one is lost.
    void wait_for(const protocol::NextStep& step) {
        pairing_.due = step.at;
        tell_of_hindrance(client_, evidence_.name_of_turn(), step,
                          {.table = pairing_.table.empty() ? pairing_.id : pairing_.table,
                           .late = entrant_of(client_, event_, awaited_entrant()).name,
                           .event = event_.row.name});
        const bool has_gone_once = pairing_.asked_at + period_ <= pairing_.notice_ends;
        if (!turn_.notice_ends || !has_gone_once) return;
        const Time half_time = *turn_.notice_ends - period_ / 2;
        if (now_ < half_time) {
            pairing_.due = half_time;
        } else if (step.hindrance == protocol::NextStep::Hindrance::none) {
            // The first may have been held up, and then named too early an end.
            pairing_.notice_ends = *turn_.notice_ends;
            revise(client_, event_, pairing_);
            send_notice();
        }
    }

    Client& client_;
    StoredEvent& event_;
    PairingRow& pairing_;
    Mailbox mailbox_;
    Evidence evidence_;
    Time now_ = client_.now();
    Time period_ = notice_period(event_.terms.clock);
    protocol::AwaitedTurn turn_;
};

// A game file that was restored may know no more of someone than their name.
bool can_play(const StoredEvent& event, const EntrantRow& entrant) {
    return entrant.answer != EntrantAnswer::withdrawn &&
           (entrant.person != 0 || entrant.number == event.row.my_number);
}

// Returns whether the table must wait for a player to come back, or to upgrade.
bool put_off(Client& client, StoredEvent& event, PairingRow& pairing) {
    Time back = 0;
    for (const int number : {pairing.first, pairing.second}) {
        back = std::max(back, end_of_holiday(client, event, number));
        if (awaits_upgrade(client, event, number))
            back = std::max(back, client.now() + kTimeBetweenUpgradeMails);
    }
    if (back <= client.now()) return false;
    pairing.due = back;
    store::put_pairing(client.database, pairing);
    return true;
}

// A player who still reports has not had the result.
void repeat_result(Client& client, StoredEvent& event, PairingRow& pairing) {
    pairing.due = 0;
    store::put_pairing(client.database, pairing);
    if (pairing.heard_at >= pairing.asked_at + kDay / 2)
        tell_players(client, event, pairing, EventOccasion::result);
}

}  // namespace

void referee(Client& client, StoredEvent& event, PairingRow& pairing, Mailbox mailbox) {
    if (!pairing.is_open()) return repeat_result(client, event, pairing);
    const auto is_in = [&](Side side) {
        return can_play(event, entrant_of(client, event, entrant_at(pairing, side)));
    };
    if (!is_in(Side::first) || !is_in(Side::second)) {
        // What they had won or lost before they withdrew stands.
        const auto played = Evidence{client, pairing}.result();
        PairingResult forfeit{.decision = club::Decision::forfeited};
        for (const Side side : rules::kSides) {
            if (is_in(side)) forfeit.winner = side;
        }
        const bool stands = played && played->is_sure &&
                            (forfeit.winner || played->decision == club::Decision::played);
        return decide(client, event, pairing, stands ? *played : forfeit);
    }
    // One that a restored game file has recalled has been asked about, and has begun already.
    if (pairing.asked_at == 0) {
        if (put_off(client, event, pairing)) return;
        pairing.began = client.now();
        tell_players(client, event, pairing, EventOccasion::pairing, {},
                     {entrant_at(pairing, Side::first), name_of_turn(pairing.id, 0)});
    }
    open_event_table(client, event, pairing);
    Inspection{client, event, pairing, mailbox}.run();
}

void decide(Client& client, StoredEvent& event, PairingRow& pairing, const PairingResult& result) {
    const Evidence evidence{client, pairing};
    const Side of_first = pairing.second_invites ? Side::second : Side::first;
    pairing.first_score = counted_score(event, evidence.score()[of_first]);
    pairing.second_score = counted_score(event, evidence.score()[other(of_first)]);
    pairing.winner = result.winner ? entrant_at(pairing, *result.winner) : 0;
    pairing.decision = static_cast<int>(result.decision);
    pairing.decided_at = client.now();
    pairing.is_rated = result.winner && (result.decision == club::Decision::played ||
                                         evidence.has_played(other(*result.winner)));
    store::remove_returned(client.database, pairing.id, "");
    pairing.notice_ends = pairing.due = 0;
    if (event.format() == club::Format::ladder && event.row.due == 0)
        event.row.due = client.now() + kLadderStandingsWait;
    revise(client, event, pairing);
    rerate(client, event);
    // A walkover that was never announced shows in the standings.
    if (pairing.asked_at != 0)
        tell_players(client, event, pairing, EventOccasion::result,
                     evidence.packets_from(std::max(1, evidence.length() - 1)));
    refresh_table(client, pairing, std::nullopt);
    tell_of_result(client, event, pairing);
    advance_event(client, event);
}

void give_time(Client& client, StoredEvent& event, PairingRow& pairing, Time seconds) {
    // It counts from now if the time has run out already.
    const Evidence evidence{client, pairing};
    const Time deadline = evidence.awaited_turn(event.terms).deadline;
    retry_returned(client, evidence.name_of_turn());
    const bool is_known_late = deadline != 0 && (pairing.notice_ends != 0 || evidence.table());
    pairing.extra_time +=
        seconds + (is_known_late ? std::max<Time>(client.now() - deadline, 0) : 0);
    pairing.notice_ends = 0;
    pairing.due = store::kAtOnce;
    revise(client, event, pairing);
    tell_players(client, event, pairing, EventOccasion::more_time);
    refresh_table(client, pairing, Occasion::clock_changed);
}

}  // namespace ldb::app
