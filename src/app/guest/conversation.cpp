#include "app/guest/conversation.h"

#include <algorithm>
#include <array>

#include "app/guest/choices.h"
#include "app/guest/rematch_wish.h"
#include "app/guest/repeats.h"
#include "app/guest/typing.h"
#include "app/guest/waiting_turns.h"
#include "app/guest/words.h"
#include "app/memory/marks.h"
#include "app/outbox/guest_tokens.h"
#include "app/outbox/returns.h"
#include "app/outbox/to_guest.h"
#include "app/play/autoplay.h"
#include "app/play/commands.h"
#include "app/play/conclude.h"
#include "app/play/time_commands.h"
#include "app/table/ending.h"
#include "app/table/guests.h"
#include "app/table/rate_limits.h"
#include "app/table/signing.h"
#include "app/table/timing.h"
#include "app/table/turn.h"
#include "app/table/waits.h"
#include "app/time/clocks.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::app {
namespace {

using rules::Verb;
using store::Asking;
using words::Refusal;
using Reason = Refusal::Reason;

// A game file that is rebuilt reads old replies again, and must not act on them.
constexpr protocol::Time kLifeOfLateRequest = 7 * kDay;
// A move that was written so soon after a turn began may be the one that began it, or its twin.
constexpr protocol::Time kTimeOfEcho = 300;

// What one reply leads to.
class Conversation {
public:
    Conversation(Client& client, Table& table, rules::Side side, const GuestReply& reply)
        : client_{client},
          table_{table},
          side_{side},
          reply_{reply},
          words_{reply.words},
          arrived_{time_of_arrival(client, reply.postmark, table.row.since)},
          unsaid_{words_.comment} {}

    Effect run() {
        // The guest does not pay for the time that their reply lay unread here.
        table_.replied_at = arrived_;
        const bool is_current = is_open_to(client_, table_, side_) &&
                                answers_present_turn(client_, table_, side_, reply_);
        if (!reply_.may_be_automatic && side_ == table_.them())
            note_word_from_guest(client_, table_);
        const bool is_lost = shows_lost_turn(client_, table_, side_, reply_);
        if (is_lost) tell_of_loss();
        const int length = table_.log.size();
        const int rolled = table_.row.rolled;
        // Whoever wants the mail to end should not have to find the latest one first.
        if (words_.says_stop()) {
            stop();
        } else if (is_request() && (is_current || (!is_lost && holds_at_any_turn()))) {
            grant_request();
        } else if (is_current) {
            hold();
        } else {
            overhear();
            if (!is_lost && has_mistaken_turn()) send_waiting_turn();
        }
        // A roll makes no packet here, but is as free as any decision that does.
        if (table_.log.size() == length && table_.row.rolled != rolled)
            stop_clock_from(arrived_ - table_.terms().clock.increment);
        table_.replied_at.reset();
        // They are within reach after all.
        if (is_current && !reply_.may_be_automatic && table_.state().writer() == side_)
            retry_returned(client_, table_.name_of_turn());
        pass_on_comment();
        conclude(client_, table_, SeenBy::nobody);
        return effect_;
    }

private:
    [[nodiscard]] bool is_my_phone() const { return side_ == table_.me() && table_.is_users(); }

    [[nodiscard]] bool is_request() const {
        return (words_.is_request() || words_.is_about_event()) && table_.log.size() > 1;
    }

    // Nobody should have to find the latest mail to ask for it. But `last` cannot be undone.
    [[nodiscard]] bool holds_at_any_turn() const {
        return words_.intent != Intent::last && !reply_.may_be_automatic && is_recent() &&
               !is_my_phone();
    }

    // A late command does nothing.
    void overhear() {
        const Closure closure = closure_of(client_, table_);
        if (words_.is_move()) effect_ = Effect::too_late;
        if (words_.intent == Intent::rematch && !reply_.may_be_automatic && is_recent() &&
            may_ask_for_rematch(client_, table_, side_)) {
            ask_for_rematch(client_, table_, side_);
            effect_ = Effect::acted;
        }
        if (closure == Closure::on_time && !is_open_to(client_, table_, side_) &&
            words_.is_move() &&
            store::set_mark(client_.database, table_.row.id,
                            marks::told_of_late_move(table_.row.id))) {
            client_.tell(notice::AboutTime{mention(table_), notice::ClockNews::move_came_too_late});
            post_to_guest(client_, table_, side_, Occasion::turn, "late");
        }
        if (table_.log.size() > 1 || closure == Closure::open || words_.answer != Answer::accept)
            return;
        const bool had_declined = table_.quit_of(side_) != nullptr;
        effect_ = Effect::too_late;
        if (had_declined || closure == Closure::expired)
            client_.tell(notice::GuestAcceptedLate{mention(table_), had_declined});
        if (had_declined && may_answer())
            post_to_guest(client_, table_, side_, Occasion::accepted_too_late, "");
    }

    // Their move answers an old mail, so they may think that they have played. A roll makes no
    // packet, and so cannot be dated against its turn.
    [[nodiscard]] bool has_mistaken_turn() const {
        return words_.is_move() && !(words_.parsed && words_.parsed->verb == Verb::roll) &&
               !reply_.may_be_automatic && is_recent() &&
               reply_.postmark.stated > table_.row.since + kTimeOfEcho &&
               turn_at(client_, table_, side_).is_mine;
    }

    // Once for each turn.
    void send_waiting_turn() {
        if (store::set_mark(client_.database, table_.row.id,
                            marks::told_of_earlier_turn(table_.state().head)) &&
            may_answer_in_play())
            post_to_guest(client_, table_, side_, Occasion::earlier_turn, "");
    }

    [[nodiscard]] bool is_recent() const {
        const protocol::Time date = reply_.postmark.stated;
        return date == 0 || client_.now() - date < kLifeOfLateRequest;
    }

    void stop() {
        effect_ = Effect::acted;
        pass_on_comment();
        if (is_my_phone()) return stop_mail_to_guest(client_, table_, side_);
        if (closure_of(client_, table_) == Closure::open) {
            add_note(client_, table_, side_, protocol::Quit{});
        }
        stop_mail_to_guest(client_, table_, side_);
        client_.tell(notice::GuestStopped{mention(table_)});
    }

    // Once for each position, however many replies show it.
    void tell_of_loss() {
        if (!store::set_mark(client_.database, table_.row.id,
                             marks::told_of_lost_turns(table_.state().head)))
            return;
        client_.tell(notice::GuestTurnsLost{mention(table_)});
        if (!words_.says_stop()) post_to_guest(client_, table_, side_, Occasion::turns_lost, "");
    }

    void hold() {
        if (const Turn turn = turn_at(client_, table_, side_); !turn.is_mine) {
            overhear();
        } else if (const auto number = shortlist_chosen(turn)) {
            effect_ = Effect::acted;
            const protocol::Time free =
                answers(kAnswersInTurn).used() == 0 ? table_.terms().clock.increment : 0;
            if (answer(Occasion::shortlist, std::to_string(*number)))
                stop_clock_from(arrived_ - free);
        } else {
            decide(turn);
        }
    }

    void decide(const Turn& turn) {
        const int length = table_.log.size();
        // Before the move, which brings the next roll nearer.
        if (words_.wish == RollWish::ask_once) ask_before_next_roll(client_, table_, side_);
        if (auto refusal = make_move(turn)) return explain(std::move(*refusal));
        effect_ = Effect::acted;
        unsaid_.clear();
        if (const auto asking = asking_wished(words_)) set_asking(*asking);
        if (table_.ruling().state == protocol::ClaimState::decided) withdraw_claim(client_, table_);
        answers(kAnswersInTurn).renew();
        answers(kAnswersToGuest).renew();
        if (is_my_phone()) return;
        client_.tell(
            notice::GuestPlayed{mention(table_), table_.bookmark(), length, words_.comment});
    }

    // They need our answer to go on, and its letter takes over from now.
    void stop_clock_from(protocol::Time time) {
        if (table_.clock && table_.seats[side_].plays_by_reply())
            note_wait(client_, table_.row.id, table_.name_of_turn(), {time, client_.now()});
    }

    // One that no move has taken along.
    void pass_on_comment() {
        const std::string comment = std::exchange(unsaid_, "");
        if (comment.empty()) return;
        if (table_.is_users() && !is_my_phone())
            client_.tell(notice::Said{table_.name_of(side_), comment, mention(table_)});
        if (table_.log.size() == 1) return;
        say_aside(client_, table_, side_, comment);
        // Another guest finds it in their next turn's mail, if there is to be one.
        const rules::Side listener = other(side_);
        if (table_.seats[listener].plays_by_reply() &&
            closure_of(client_, table_) != Closure::open &&
            !has_guest_stopped(client_, table_, listener) && may_answer()) {
            post_to_guest(client_, table_, listener, Occasion::message, identify_reply(reply_),
                          comment);
        }
    }

    void explain(Refusal refusal) {
        effect_ = Effect::none;
        const bool is_only_talk = !words_.comment.empty() && !words_.is_move() &&
                                  words_.doubt.empty() && !has_digit(words_.as_written);
        if (is_only_talk || reply_.may_be_automatic || !note_new_text(client_, table_, words_))
            return;
        if (!may_answer_in_play()) return;
        post_refusal(client_, table_, side_, std::move(refusal), identify_reply(reply_));
        if (table_.state().writer() == side_ &&
            answers_present_turn(client_, table_, side_, reply_))
            stop_clock_from(arrived_);
    }

    void grant_request() {
        const Intent intent = words_.intent;
        effect_ = Effect::acted;
        if (intent == Intent::board) return send_boards();
        if (intent == Intent::last) return end_series();
        if (words_.is_about_event())
            return explain({table_.terms().event ? Reason::only_for_host : Reason::not_in_event});
        if (intent != Intent::help && !is_open_to(client_, table_, side_))
            return explain(
                refusal_of(client_, table_, turn_at(client_, table_, side_), Verb::roll));
        if (intent == Intent::away) return go_away();
        if (const auto asking = asking_wished(words_)) return grant_asking(*asking);
        if (intent == Intent::ask_once) ask_before_next_roll(client_, table_, side_);
        answer(intent == Intent::ask_once ? Occasion::will_ask : Occasion::help);
    }

    void send_boards() {
        if (is_my_phone()) {
            answer(Occasion::turn);
            return;
        }
        const auto seats = seats_mailed_at(client_, guest_at(client_, table_, side_).address);
        if (!send_waiting_turns(client_, seats, identify_reply(reply_)))
            answer(Occasion::nothing_waits);
    }

    void go_away() {
        const auto duration = words_.time_away;
        if (!duration)
            return explain(
                {Reason::bad_time_away, words_.command.substr(words_.command.find(' '))});
        if (!table_.clock) return explain({Reason::no_clock});
        const auto granted = stop_clock(client_, table_, side_, *duration);
        if (!granted) return explain(granted.error());
        client_.tell(
            notice::AboutTime{mention(table_), notice::ClockNews::they_are_away, *granted});
        answer(Occasion::clock_changed);
    }

    void end_series() {
        if (closure_of(client_, table_) != Closure::open)
            return explain(
                refusal_of(client_, table_, turn_at(client_, table_, side_), Verb::last));
        if (!act(client_, table_, side_, {Verb::last}, {}, Cause::program))
            return explain({Reason::not_a_series});
        client_.tell(notice::GuestEndsSeries{mention(table_)});
        answer(Occasion::series_ends);
    }

    [[nodiscard]] std::optional<int> shortlist_chosen(const Turn& turn) const {
        const auto number = words_.number;
        if (!number || !turn.allows(Verb::move)) return std::nullopt;
        const PlayChoices choices = choices_for(turn.position.board, turn.position.dice.value());
        return choices.shortlist(*number) != nullptr ? number : std::nullopt;
    }

    [[nodiscard]] Result<rules::Command, Refusal> command_meant(const Turn& turn) const {
        if (!words_.doubt.empty())
            return Refusal{Reason::in_doubt, words_.as_written, words_.doubt};
        if (trim(printable(words_.as_written)).empty()) return Refusal{Reason::no_words};
        if (table_.log.size() == 1 && !reply_.may_be_automatic && words_.answer != Answer::none)
            return rules::Command{words_.answer == Answer::accept ? Verb::accept : Verb::decline};
        const auto& parsed = words_.parsed;
        if (turn.allows(Verb::move) && (words_.number || (parsed && parsed->verb == Verb::move))) {
            const auto play = play_meant(words_, turn.position.board, turn.position.dice.value());
            if (!play) return play.error();
            return rules::Command::to_play(*play);
        }
        if (parsed) return *parsed;
        if (!words_.number && !words_.command.empty() && is_digit(words_.command.front()))
            return Refusal{Reason::bad_play, words_.command};
        // The parser's own list has verbs that are not a guest's, or not possible now.
        return Refusal{Reason::not_understood, words_.as_written, join(names_of(turn.verbs), " ")};
    }

    std::optional<Refusal> make_move(const Turn& turn) {
        const auto command = command_meant(turn);
        if (!command) return command.error();
        constexpr std::array kHostsVerbs{Verb::claim, Verb::abandon, Verb::extend, Verb::greedy};
        if (std::ranges::count(kHostsVerbs, command->verb) > 0)
            return Refusal{Reason::only_for_host};
        if (!turn.allows(command->verb) ||
            (command->level && *command->level < least_resignation(table_)))
            return refusal_of(client_, table_, turn, command->verb);
        const Status done = act(client_, table_, side_, *command, {words_.comment}, Cause::program);
        return done ? std::nullopt : std::optional{Refusal{Reason::worded, done.error().message}};
    }

    void set_asking(Asking asking) {
        table_.guests[side_].asking = asking;
        if (is_my_phone() && asking != Asking::never) table_.row.autoroll = false;
    }

    void grant_asking(Asking asking) {
        set_asking(asking);
        // Then the next mail, with the dice, is answer enough.
        if (asking == Asking::never && turn_at(client_, table_, side_).allows(Verb::roll) &&
            act(client_, table_, side_, {Verb::roll}, {}, Cause::program)) {
            return;
        }
        answer(asking == Asking::never    ? Occasion::autoroll_on
               : asking == Asking::always ? Occasion::autoroll_off
                                          : Occasion::asked_when_close);
    }

    [[nodiscard]] Allowance answers(RateLimit limit) const {
        return {client_, limit, table_.row.id};
    }

    bool may_answer() { return may_answer_guest(client_, table_); }

    // Nothing more is sent to a guest until they accept.
    bool may_answer_in_play() { return table_.log.size() > 1 && may_answer(); }

    // Returns whether it goes.
    bool answer(Occasion occasion, const std::string& text = "") {
        if (!may_answer_in_play()) return false;
        post_to_guest(client_, table_, side_, occasion, identify_reply(reply_), text);
        return true;
    }

    Client& client_;
    Table& table_;
    rules::Side side_;
    const GuestReply& reply_;
    const GuestWords& words_;
    protocol::Time arrived_;
    std::string unsaid_;
    Effect effect_ = Effect::none;
};

}  // namespace

std::optional<Asking> asking_wished(const GuestWords& words) {
    if (words.intent == Intent::ask_never || words.wish == RollWish::roll_for_me)
        return Asking::never;
    if (words.intent == Intent::ask_always || words.wish == RollWish::always_ask)
        return Asking::always;
    return words.intent == Intent::ask_when_close ? std::optional{Asking::when_close}
                                                  : std::nullopt;
}

bool answers_present_turn(const Client& client, const Table& table, rules::Side side,
                          const GuestReply& reply) {
    return std::ranges::any_of(reply.tokens, [&](const std::string& token) {
        return is_current_token(client, table, side, token);
    });
}

bool shows_lost_turn(const Client& client, const Table& table, rules::Side side,
                     const GuestReply& reply) {
    return closure_of(client, table) == Closure::open &&
           std::ranges::none_of(reply.tokens, [&](const std::string& token) {
               return was_issued(client, token) || is_current_token(client, table, side, token) ||
                      is_past_token(client, table, side, token);
           });
}

Effect take_guest_reply(Client& client, Table& table, rules::Side side, const GuestReply& reply) {
    return Conversation{client, table, side, reply}.run();
}

}  // namespace ldb::app
