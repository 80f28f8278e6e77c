#include "app/club/refereeing.h"

#include <algorithm>

#include "app/club/event_tables.h"
#include "app/club/evidence.h"
#include "app/club/late_answers.h"
#include "app/club/to_entrants.h"
#include "app/club/upgrades.h"
#include "app/time/clocks.h"
#include "base/format.h"
#include "club/corrections.h"
#include "club/decisions.h"
#include "store/sent.h"

namespace ldb::app {
namespace {

using club::News;
using protocol::Time;
using store::kAtOnce;

// A question is put again after a day, and after twice as long each time up to this.
constexpr int kMostDoublingsOfQuestion = 5;
// For a table with no clock, in case both players' reports of its end were lost.
constexpr Time kTimeBetweenChecks = 30 * kDay;

// Two computers that ask on the same day send one mail between them.
std::string prompt_of_today(const Client& client, const Evidence& evidence) {
    return fmt::format("{} {}", evidence.name_of_turn(), client.now() / kDay);
}

// One look at a pairing that is in play. Each step returns when to look again, which is at once
// after a decision, since its record may not count.
class Inspection {
public:
    Inspection(Client& client, Minutes& minutes, const StoredEvent& event, PairingRow& pairing,
               Mailbox mailbox)
        : client_{client},
          minutes_{minutes},
          event_{event},
          pairing_{pairing},
          watch_{pairing.watch},
          mailbox_{mailbox},
          evidence_{client, pairing},
          turn_{evidence_.awaited_turn(event.terms)} {}

    Time run() {
        using Kind = protocol::NextStep::Kind;
        const auto result = evidence_.result();
        if (result && result->is_sure) return decide(*result);
        if (pairing_.table_id() != pairing_.table) return put(line());
        store::remove_returned(client_.database, pairing_.id, evidence_.name_of_turn());
        // The loser is given time to object, as they would be to move.
        if (result) turn_.deadline = 1;
        const bool is_late = turn_.deadline != 0 && turn_.deadline <= now_;
        // They could not read a notice, and get a whole one once they can.
        const bool is_excused =
            is_late && awaits_upgrade(client_, event_, entrant_of(client_, event_, awaited()));
        if (pairing_.notice_ends != 0 && (!is_late || is_excused || !turn_.notice_ends))
            return lift_notice();
        if (is_excused) return now_ + kTimeBetweenUpgradeMails;
        if (!is_late) return ask_when_due(false);
        if (mailbox_ == Mailbox::unread) return now_;
        const protocol::NextStep step = next_step(client_, evidence_.name_of_turn(), turn_);
        if (step.kind == Kind::wait) return wait_for(step);
        if (step.kind == Kind::give_notice)
            return result || is_news_fresh() ? give_notice(now_ + period_) : ask_when_due(true);
        note_ruling(client_, pairing_, turn_.notice_ends.value());
        return decide(
            result.value_or(PairingResult{other(evidence_.awaited()), club::Decision::on_time}));
    }

private:
    [[nodiscard]] int awaited() const { return entrant_at(pairing_, evidence_.awaited()); }

    [[nodiscard]] club::PairingLine line() const {
        club::PairingLine line = pairing_;
        line.table = pairing_.table_id();
        return line;
    }

    Time put(const club::PairingLine& line, std::optional<News::Kind> news = {}) {
        minutes_.draft(event_).put(line, news);
        return kAtOnce;
    }

    Time decide(const PairingResult& result) {
        club::decide(minutes_.draft(event_), line(), entrant_at(pairing_, result.winner),
                     result.decision);
        return kAtOnce;
    }

    Time give_notice(Time ends) {
        club::PairingLine noticed = line();
        noticed.notice_length = evidence_.length();
        noticed.notice_ends = ends;
        return put(noticed, News::Kind::notice);
    }

    Time lift_notice() {
        club::PairingLine lifted = line();
        lifted.notice_ends = 0;
        return put(lifted, News::Kind::notice_lifted);
    }

    // Players report only now and then, so an old log does not show that anyone is late. If neither
    // answers for as long as either could have had, one of them is.
    bool is_news_fresh() {
        // The director may have been away, and not have asked at all.
        const bool is_unanswered = watch_.asked_at >= turn_.deadline &&
                                   now_ >= watch_.asked_at + kDay &&
                                   now_ >= turn_.deadline + evidence_.longest_time(event_.terms);
        return evidence_.table() || evidence_.length() < 2 || watch_.heard_at >= turn_.deadline ||
               is_unanswered;
    }

    Time ask_when_due(bool is_late) {
        const bool has_begun = evidence_.length() >= 2;
        const Time due =
            is_late ? turn_.deadline + evidence_.longest_time(event_.terms) : turn_.deadline;
        if (has_begun && !is_late) {
            watch_.tries = 0;
            if (evidence_.table() || turn_.deadline != 0) return due;
        }
        const auto next = [&] {
            const Time asked_at = std::max(watch_.asked_at, pairing_.began);
            if (has_begun && !is_late)
                return std::max(asked_at, watch_.heard_at) + kTimeBetweenChecks;
            if (is_late && asked_at < turn_.deadline) return now_;
            return asked_at + (kDay << std::min(watch_.tries, kMostDoublingsOfQuestion));
        };
        if (next() <= now_ && mailbox_ == Mailbox::read) {
            watch_.asked_at = now_;
            ++watch_.tries;
            tell_players(client_, event_, pairing_,
                         {EventOccasion::question, prompt_of_today(client_, evidence_)},
                         evidence_.packets_from(0));
        }
        return due == 0 ? next() : std::min(due, next());
    }

    // A notice is sent twice, in case one is lost.
    Time wait_for(const protocol::NextStep& step) {
        tell_of_hindrance(client_, evidence_.name_of_turn(), step,
                          {.table = pairing_.shown_id(),
                           .late = entrant_of(client_, event_, awaited()).name,
                           .event = event_.row.name});
        const bool has_gone_once = watch_.asked_at + period_ <= pairing_.notice_ends;
        if (!turn_.notice_ends || !has_gone_once) return step.at;
        const Time half_time = *turn_.notice_ends - period_ / 2;
        if (now_ < half_time) return half_time;
        // The first may have been held up, and then named too early an end.
        return step.hindrance == protocol::NextStep::Hindrance::none
                   ? give_notice(*turn_.notice_ends)
                   : step.at;
    }

    Client& client_;
    Minutes& minutes_;
    const StoredEvent& event_;
    PairingRow& pairing_;
    store::Watch& watch_;
    Mailbox mailbox_;
    Evidence evidence_;
    Time now_ = client_.now();
    Time period_ = notice_period(event_.terms.clock);
    protocol::AwaitedTurn turn_;
};

// Returns whether it is undone. If more would have to be, that is for the director to say.
bool undo_ruling(Client& client, Minutes& minutes, const StoredEvent& event,
                 const PairingRow& pairing) {
    club::Draft trial = minutes.draft(event);
    const auto is_in = [&](int number) {
        return trial.entrant(number).answer == EntrantAnswer::accepted;
    };
    const bool is_undone = is_in(pairing.first) && is_in(pairing.second) &&
                           !trial.event().is_closed && take_result_away(trial, pairing) &&
                           unfounded_pairings(trial).empty();
    if (is_undone) minutes.draft(event) = std::move(trial);
    client.tell_once(
        fmt::format("in time {} {}", pairing.id, pairing.corrections),
        notice::ForDirector{event.row.name,
                            is_undone ? notice::EventMatter::ruling_undone
                                      : notice::EventMatter::answer_came_in_time,
                            entrant_of(client, event, pairing.other_than(pairing.winner)).name,
                            pairing.shown_id()});
    return is_undone;
}

// A player who still reports has not had the result.
void repeat_result(Client& client, const StoredEvent& event, PairingRow& pairing) {
    const Time told_at = std::max({pairing.watch.asked_at, pairing.decided_at, pairing.struck_at});
    if (pairing.watch.heard_at < told_at + kDay / 2) return;
    pairing.watch.asked_at = client.now();
    tell_players(client, event, pairing,
                 {EventOccasion::result, prompt_of_today(client, Evidence{client, pairing})});
}

}  // namespace

Time referee(Client& client, Minutes& minutes, const StoredEvent& event, PairingRow& pairing,
             Mailbox mailbox) {
    if (!pairing.is_open()) {
        if (was_answered_in_time(client, pairing) && undo_ruling(client, minutes, event, pairing))
            return kAtOnce;
        repeat_result(client, event, pairing);
        return 0;
    }
    if (pairing.began == 0) return 0;
    for (const int number : {pairing.first, pairing.second}) {
        const EntrantRow entrant = entrant_of(client, event, number);
        if (entrant.answer == EntrantAnswer::withdrawn) {
            minutes.draft(event);
            return kAtOnce;
        }
        // A game file that was restored may know no more of someone than their name.
        if (entrant.person == 0 && !entrant.is_director()) return client.now() + kDay;
    }
    open_event_table(client, event, pairing);
    const Time due = Inspection{client, minutes, event, pairing, mailbox}.run();
    store::put_watch(client.database, pairing);
    return due;
}

void give_time(Client& client, club::Draft& draft, const StoredEvent& event,
               const PairingRow& pairing, Time seconds) {
    // It counts from now if the time has run out already.
    const Evidence evidence{client, pairing};
    const Time deadline = evidence.awaited_turn(event.terms).deadline;
    const bool is_known_late =
        pairing.began != 0 && deadline != 0 && (pairing.notice_ends != 0 || evidence.table());
    club::PairingLine line = pairing;
    line.extra_time += seconds + (is_known_late ? std::max<Time>(client.now() - deadline, 0) : 0);
    line.notice_ends = 0;
    draft.put(line, pairing.began == 0 ? std::nullopt : std::optional{News::Kind::time_given});
}

}  // namespace ldb::app
