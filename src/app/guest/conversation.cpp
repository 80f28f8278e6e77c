#include "app/guest/conversation.h"

#include <algorithm>
#include <array>

#include "app/guest/choices.h"
#include "app/guest/rematch_wish.h"
#include "app/guest/repeats.h"
#include "app/guest/words.h"
#include "app/outbox/guest_tokens.h"
#include "app/outbox/to_guest.h"
#include "app/play/autoplay.h"
#include "app/play/clocks.h"
#include "app/play/commands.h"
#include "app/play/conclude.h"
#include "app/play/time_commands.h"
#include "app/table/timing.h"
#include "app/table/turn.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "store/facts.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

using rules::Verb;

// A game file that is rebuilt reads old replies again, and must not invite anyone for them.
constexpr protocol::Time kLifeOfRematchWish = 7 * kDay;

// What one reply leads to.
class Conversation {
public:
    Conversation(Client& client, Table& table, rules::Side side, const GuestReply& reply)
        : client_{client},
          table_{table},
          side_{side},
          words_{understand(reply.lines)},
          typed_{first_bytes(printable_lines(join(reply.lines, "\n")), protocol::kLongestComment)},
          identity_{identify_reply(reply)},
          age_{client.now() - reply.date.value_or(client.now())},
          may_be_automatic_{reply.may_be_automatic} {}

    [[nodiscard]] bool says_stop() const { return words_.says_stop(); }

    // A late command does nothing, but anything else was meant for the host to read.
    void overhear() {
        if (words_.command == "rematch" && !may_be_automatic_ && age_ < kLifeOfRematchWish &&
            may_ask_for_rematch(client_, table_, side_)) {
            ask_for_rematch(client_, table_, side_);
            if (words_.comment.empty()) return;
        }
        if (closure_of(client_, table_) == Closure::on_time &&
            !is_open_to(client_, table_, side_) && words_.is_move() &&
            store::set_shared_mark(client_.database, table_.row.id, "late " + table_.row.id)) {
            client_.tell(notice::AboutTime{mention(table_), notice::ClockNews::move_came_too_late});
            post_to_guest(client_, table_, side_, Occasion::turn, "late");
        }
        if (closure_of(client_, table_) == Closure::expired && words_.as_answer() == "accept") {
            return client_.tell(notice::GuestAcceptedLate{mention(table_)});
        }
        if (!words_.comment.empty() || (!typed_.empty() && !words_.is_move())) {
            pass_on();
        }
    }

    void stop() {
        if (is_my_phone()) return stop_mail_to_guest(client_, table_, side_);
        if (closure_of(client_, table_) == Closure::open) {
            add_note(client_, table_, side_, protocol::Quit{});
        }
        stop_mail_to_guest(client_, table_, side_);
        client_.tell(notice::GuestStopped{mention(table_)});
    }

    // Once for each position, however many replies show it.
    void tell_of_loss() {
        if (!store::set_mark(client_.database, "lost after " + table_.state().head.hex())) return;
        client_.tell(notice::GuestTurnsLost{mention(table_)});
        if (!says_stop()) post_to_guest(client_, table_, side_, Occasion::turns_lost, "");
    }

    void hold() {
        const int length = table_.log.size();
        if (words_.is_request() && length > 1) return grant_request();
        const Turn turn = turn_at(client_, table_, side_);
        if (!turn.is_mine) return overhear();
        if (const auto number = shortlist_chosen(turn)) {
            if (!words_.comment.empty()) pass_on();
            return answer(Occasion::shortlist, std::to_string(*number));
        }
        // Before the move, which brings the next roll nearer.
        if (words_.wish == RollWish::ask_once) ask_before_next_roll(client_, table_, side_);
        if (const Status done = make_move(turn); !done) return explain(done.error());
        if (words_.wish == RollWish::roll_for_me) table_.autoroll(side_) = true;
        if (table_.ruling().verdict == protocol::Verdict::decided) withdraw_claim(client_, table_);
        table_.row.answers = 0;
        if (is_my_phone()) return;
        client_.tell(
            notice::GuestPlayed{mention(table_), table_.bookmark(), length, words_.comment});
    }

private:
    [[nodiscard]] bool is_my_phone() const { return side_ == table_.me() && table_.is_users(); }

    // A slip on my own phone is not meant for anyone.
    void pass_on() {
        if (is_my_phone()) return;
        if (!table_.is_users())
            return say_aside(client_, table_, side_, may_be_automatic_ ? "" : typed_);
        client_.tell(notice::GuestWrote{mention(table_), typed_});
    }

    void explain(const Error& refusal) {
        if (!note_new_text(client_, table_, words_, typed_)) return;
        if (table_.log.size() == 1 && !may_be_automatic_) {
            return client_.tell(notice::GuestWrote{
                .table = mention(table_), .text = typed_, .needs_to_accept = true});
        }
        if (!typed_.empty()) pass_on();
        if (!may_be_automatic_) answer(Occasion::refusal, refusal.message);
    }

    void grant_request() {
        const std::string& request = words_.command;
        if (!words_.comment.empty()) pass_on();
        if (request.starts_with("away ")) return go_away(request.substr(5));
        if (request == "last") return end_series();
        if (request.starts_with("autoroll")) return set_autoroll(request == "autoroll on");
        if (request == kAskOnce) {
            ask_before_next_roll(client_, table_, side_);
            return answer(Occasion::will_ask);
        }
        answer(request == "help" ? Occasion::help : Occasion::turn);
    }

    void go_away(const std::string& time) {
        const auto duration = parse_duration(time, 0, protocol::kMostTimeAway);
        if (!duration) return explain(Error{"for the time away, " + duration.error().message});
        if (!table_.clock) return pass_on();
        const auto granted = stop_clock(client_, table_, side_, *duration);
        if (!granted) return explain(granted.error());
        client_.tell(
            notice::AboutTime{mention(table_), notice::ClockNews::they_are_away, *granted});
        answer(Occasion::clock_changed);
    }

    void end_series() {
        const Status done = act(client_, table_, side_, {Verb::last}, {}, Cause::program);
        if (!done) return explain(done.error());
        client_.tell(notice::GuestEndsSeries{mention(table_)});
        answer(Occasion::series_ends);
    }

    [[nodiscard]] std::optional<int> shortlist_chosen(const Turn& turn) const {
        const auto number = choice_number(words_.command);
        if (!number || !turn.allows(Verb::move)) return std::nullopt;
        const PlayChoices choices = choices_for(turn.position.board, turn.position.dice.value());
        return choices.shortlist(*number) != nullptr ? number : std::nullopt;
    }

    [[nodiscard]] Result<rules::Command> command_meant(const Turn& turn) const {
        const std::string written = clipped(printable(words_.as_written), 40);
        if (!words_.doubt.empty()) {
            return Error{fmt::format(
                "\"{}\" was followed by \"{}\", so it may not be what you meant; tap your answer, "
                "or send it alone",
                written, clipped(printable(words_.doubt), 40))};
        }
        if (trim(written).empty()) {
            return Error{"no words of yours were found; please type them at the very top"};
        }
        const bool is_invited = table_.log.size() == 1;
        auto command = rules::parse_command(is_invited && !may_be_automatic_ ? words_.as_answer()
                                                                             : words_.command);
        const bool is_number = choice_number(words_.command).has_value();
        if (turn.allows(Verb::move) && (is_number || (command && command->verb == Verb::move))) {
            const auto play = play_meant(words_, turn.position.board, turn.position.dice.value());
            if (!play) return play.error();
            return rules::Command::to_play(*play);
        }
        if (command ||
            (!is_number && !words_.command.empty() && is_digit(words_.command.front()))) {
            return command;
        }
        // The parser's own list has verbs that are not a guest's, or not possible now.
        return Error{fmt::format(
            "\"{}\" was not understood; say {}, or help", written,
            replace_all(join(names_of(turn.verbs), ", "), "move", "a play or its number"))};
    }

    Status make_move(const Turn& turn) {
        const auto command = command_meant(turn);
        if (!command) return command.error();
        constexpr std::array kHostsVerbs{Verb::claim, Verb::abandon, Verb::extend, Verb::greedy};
        if (std::ranges::count(kHostsVerbs, command->verb) > 0)
            return Error{"only your host can do that"};
        if (!turn.allows(command->verb)) {
            return explain_refusal(client_, table_, turn, command->verb);
        }
        return act(client_, table_, side_, *command, {words_.comment}, Cause::program);
    }

    void set_autoroll(bool is_on) {
        table_.autoroll(side_) = is_on;
        // Then the next mail, with the dice, is answer enough.
        if (is_on && turn_at(client_, table_, side_).allows(Verb::roll) &&
            (!is_to_be_asked(client_, table_, side_) ||
             act(client_, table_, side_, {Verb::roll}, {}, Cause::program))) {
            return;
        }
        answer(is_on ? Occasion::autoroll_on : Occasion::autoroll_off);
    }

    // Counted, so that an automatic reply that we fail to recognize cannot keep us talking.
    void answer(Occasion occasion, const std::string& text = "") {
        if (table_.log.size() == 1) return;
        const int sent = table_.row.answers;
        const bool hour_is_used = sent > 0 && sent % kMostGuestAnswersAnHour == 0 &&
                                  client_.now() < table_.row.answers_since + kHour;
        if (hour_is_used || sent >= kMostGuestAnswersATurn) return;
        if (sent % kMostGuestAnswersAnHour == 0) table_.row.answers_since = client_.now();
        ++table_.row.answers;
        post_to_guest(client_, table_, side_, occasion, identity_, text);
    }

    Client& client_;
    Table& table_;
    rules::Side side_;
    GuestWords words_;
    std::string typed_;
    std::string identity_;
    protocol::Time age_;
    bool may_be_automatic_;
};

}  // namespace

bool is_from_unknown_turn(const Client& client, const GuestReply& reply) {
    return std::ranges::none_of(
        reply.tokens, [&](const std::string& token) { return was_issued(client, token); });
}

bool take_guest_reply(Client& client, const std::string& id, const GuestReply& reply) {
    const std::string mark = "reply " + identify_reply(reply);
    if (reply.is_our_own || !store::marked(client.database, mark).empty()) return false;
    Table table = load_table(client, id);
    const rules::Side side = seat_of_token(client, table, reply.tokens.at(0));
    if (has_guest_stopped(client, table, side)) return false;
    Conversation conversation{client, table, side, reply};
    const Closure closure = closure_of(client, table);
    // The guest does not pay for the time that their reply lay unread here.
    table.replied_at = time_of_arrival(client, reply.date.value_or(client.now()));
    const bool is_current = is_open_to(client, table, side) &&
                            std::ranges::any_of(reply.tokens, [&](const std::string& token) {
                                return is_current_token(client, table, side, token);
                            });
    const bool shows_loss =
        !is_current && closure == Closure::open && is_from_unknown_turn(client, reply);
    // Another computer may know that turn, and an invitation may have expired by a wrong clock.
    const bool is_final = !shows_loss && closure != Closure::expired;
    if (!(is_final ? store::set_shared_mark(client.database, id, mark)
                   : store::set_mark(client.database, "unused " + mark))) {
        return false;
    }
    if (!reply.may_be_automatic && side == table.them()) note_word_from_guest(client, table);
    if (shows_loss) conversation.tell_of_loss();
    // Whoever wants the mail to end should not have to find the latest one first.
    if (conversation.says_stop()) {
        conversation.stop();
    } else {
        is_current ? conversation.hold() : conversation.overhear();
    }
    table.replied_at.reset();
    conclude(client, table, Witness::nobody);
    return true;
}

}  // namespace ldb::app
