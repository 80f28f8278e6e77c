#include "app/guest/conversation.h"

#include <algorithm>
#include <array>

#include "app/guest/repeats.h"
#include "app/guest/words.h"
#include "app/outbox/guest_tokens.h"
#include "app/outbox/to_guest.h"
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

// What one reply leads to.
class Conversation {
public:
    Conversation(Client& client, Table& table, const GuestReply& reply)
        : client_{client},
          table_{table},
          words_{understand(reply.lines)},
          typed_{first_bytes(printable_lines(join(reply.lines, "\n")), protocol::kLongestComment)},
          identity_{identify_reply(reply)},
          may_be_automatic_{reply.may_be_automatic} {}

    [[nodiscard]] bool says_stop() const { return words_.says_stop(); }

    // A late command does nothing, but anything else was meant for the host to read.
    void overhear() {
        if (closure_of(client_, table_) == Closure::on_time &&
            !is_open_to(client_, table_, table_.them()) && rules::parse_command(words_.command) &&
            store::set_shared_mark(client_.database, table_.row.id, "late " + table_.row.id)) {
            client_.tell(notice::AboutTime{mention(table_), notice::ClockNews::move_came_too_late});
            post_to_guest(client_, table_, Occasion::turn, "late");
        }
        if (closure_of(client_, table_) == Closure::expired && words_.as_answer() == "accept") {
            return client_.tell(notice::GuestAcceptedLate{mention(table_)});
        }
        if (!words_.comment.empty() || (!typed_.empty() && !rules::parse_command(words_.command))) {
            pass_on();
        }
    }

    void stop() {
        if (closure_of(client_, table_) == Closure::open) {
            add_note(client_, table_, table_.them(), protocol::Quit{});
        }
        stop_mail_to_guest(client_, table_);
        client_.tell(notice::GuestStopped{mention(table_)});
    }

    // Once for each position, however many replies show it.
    void tell_of_loss() {
        if (!store::set_mark(client_.database, "lost after " + table_.state().head.hex())) return;
        client_.tell(notice::GuestTurnsLost{mention(table_)});
        if (!says_stop()) post_to_guest(client_, table_, Occasion::turns_lost, "");
    }

    void hold() {
        const int length = table_.log.size();
        if (words_.is_request() && length > 1) return grant_request();
        if (!turn_at(client_, table_, table_.them()).is_mine) return overhear();
        if (const Status done = make_move(); !done) return explain(done.error());
        if (table_.ruling().verdict == protocol::Verdict::decided) withdraw_claim(client_, table_);
        table_.row.answers = 0;
        client_.tell(
            notice::GuestPlayed{mention(table_), table_.bookmark(), length, words_.comment});
    }

private:
    void pass_on() { client_.tell(notice::GuestWrote{mention(table_), typed_}); }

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
        answer(request == "help" ? Occasion::help : Occasion::turn);
    }

    void go_away(const std::string& time) {
        const auto duration = parse_duration(time, 0, protocol::kMostTimeAway);
        if (!duration) return explain(Error{"for the time away, " + duration.error().message});
        if (!table_.clock) return pass_on();
        const auto granted = stop_clock(client_, table_, table_.them(), *duration);
        if (!granted) return explain(granted.error());
        client_.tell(
            notice::AboutTime{mention(table_), notice::ClockNews::they_are_away, *granted});
        answer(Occasion::clock_changed);
    }

    void end_series() {
        const Status done = act(client_, table_, table_.them(), {Verb::last}, {}, Cause::program);
        if (!done) return explain(done.error());
        client_.tell(notice::GuestEndsSeries{mention(table_)});
        answer(Occasion::series_ends);
    }

    Status make_move() {
        if (trim(words_.as_written).empty()) {
            return Error{"no words of yours were found; please type them at the very top"};
        }
        const bool is_invited = table_.log.size() == 1;
        const auto command = rules::parse_command(
            is_invited && !may_be_automatic_ ? words_.as_answer() : words_.command);
        const Turn turn = turn_at(client_, table_, table_.them());
        if (!command && !words_.command.empty() && is_digit(words_.command.front())) {
            return command.error();
        }
        // The parser's own list has verbs that are not a guest's, or not possible now.
        if (!command || (command->verb == Verb::beaver && !words_.is_unmistakable())) {
            return Error{
                fmt::format("\"{}\" was not understood; say {}, or help",
                            clipped(printable(words_.as_written), 40),
                            replace_all(join(names_of(turn.verbs), ", "), "move", "a play"))};
        }
        constexpr std::array kHostsVerbs{Verb::claim, Verb::abandon, Verb::extend, Verb::greedy};
        if (std::ranges::count(kHostsVerbs, command->verb) > 0)
            return Error{"only your host can do that"};
        if (!turn.allows(command->verb)) {
            return explain_refusal(client_, table_, turn, command->verb);
        }
        return act(client_, table_, table_.them(), *command, {words_.comment}, Cause::program);
    }

    void set_autoroll(bool is_on) {
        table_.row.guest_autoroll = is_on;
        // Then the next mail, with the dice, is answer enough.
        if (is_on && turn_at(client_, table_, table_.them()).allows(Verb::roll)) return;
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
        post_to_guest(client_, table_, occasion, identity_, text);
    }

    Client& client_;
    Table& table_;
    GuestWords words_;
    std::string typed_;
    std::string identity_;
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
    if (has_guest_stopped(client, table)) return false;
    Conversation conversation{client, table, reply};
    const Closure closure = closure_of(client, table);
    // The guest does not pay for the time that their reply lay unread here.
    table.replied_at = time_of_arrival(client, reply.date.value_or(client.now()));
    const bool is_current = is_open_to(client, table, table.them()) &&
                            std::ranges::any_of(reply.tokens, [&](const std::string& token) {
                                return is_current_token(client, table, token);
                            });
    const bool shows_loss =
        !is_current && closure == Closure::open && is_from_unknown_turn(client, reply);
    // Another computer may know that turn, and an invitation may have expired by a wrong clock.
    const bool is_final = !shows_loss && closure != Closure::expired;
    if (!(is_final ? store::set_shared_mark(client.database, id, mark)
                   : store::set_mark(client.database, "unused " + mark))) {
        return false;
    }
    if (!reply.may_be_automatic) note_word_from_guest(client, table);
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
