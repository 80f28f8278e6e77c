#include "app/guest.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/actions.h"
#include "app/guest_letter.h"
#include "app/guest_words.h"
#include "app/history.h"
#include "app/turn.h"
#include "app/upkeep.h"
#include "base/printable.h"
#include "base/text.h"
#include "store/jottings.h"

namespace ldb::app {
namespace {

using rules::Verb;

// The value of `guest_told` once the last mail has gone.
constexpr int kToldAll = -1;

std::string stop_mark(const Table& table) {
    return "stopped " + table.row.id;
}

void post(Client& client, Table& table, GuestLetter letter, Cause cause) {
    letter.token = issue_token(client, table);
    store::Letter written = write_guest_letter(table, turn_at(client, table, table.them()), letter);
    written.automatic = cause == Cause::program;
    written.created = client.now();
    store::enqueue(client.database, std::move(written));
}

// What one reply leads to.
class Conversation {
public:
    Conversation(Client& client, Table& table, const GuestReply& reply)
        : client_{client},
          table_{table},
          words_{understand(reply.lines)},
          typed_{first_bytes(printable_lines(join(reply.lines, "\n")), protocol::kLongestComment)},
          may_be_automatic_{reply.may_be_automatic} {}

    [[nodiscard]] bool says_stop() const { return words_.says_stop(); }

    // A late command does nothing, but anything else was meant for the host to read.
    void overhear() {
        if (closure_of(client_, table_) == Closure::expired && words_.as_answer() == "accept") {
            return client_.pass_on(
                mention(table_) +
                ": the guest accepted after the invitation had expired; invite them again");
        }
        if (!words_.comment.empty() || (!typed_.empty() && !rules::parse_command(words_.command))) {
            pass_on();
        }
    }

    void stop() {
        store::remove_letters(client_.database, table_.row.id);
        if (closure_of(client_, table_) == Closure::open) {
            add_note(client_, table_, table_.them(), protocol::Quit{});
        }
        store::set_mark(client_.database, stop_mark(table_));
        table_.row.guest_told = kToldAll;
        client_.pass_on(mention(table_) +
                        ": the guest said stop, so the table is closed and no more mail goes");
    }

    void hold() {
        const int length = table_.log.size();
        if (words_.is_request() && length > 1) return grant_request();
        if (!turn_at(client_, table_, table_.them()).is_mine) return overhear();
        if (const Status done = make_move(); !done) return explain(done.error());
        table_.row.answers = 0;
        std::vector<std::string> story = narrate(table_, length, table_.me());
        if (table_.log.size() == 1) story.emplace_back("The guest declined.");
        if (!words_.comment.empty()) story.push_back("They say: " + words_.comment);
        if (!story.empty()) client_.announce(mention(table_) + ": " + join(story, " "));
    }

private:
    void pass_on() {
        client_.pass_on(fmt::format("{}: the guest wrote: {}", mention(table_), typed_));
    }

    void explain(const Error& refusal) {
        if (table_.log.size() == 1 && !may_be_automatic_) {
            return client_.pass_on(
                fmt::format("{}: the guest wrote: {}\nNo mail goes to them until they accept, so "
                            "tell them yourself to reply with the one word accept.",
                            mention(table_), typed_));
        }
        if (!typed_.empty()) pass_on();
        if (!may_be_automatic_) {
            answer({.opening = "That did not make a move: " + refusal.message + '.'});
        }
    }

    void grant_request() {
        const std::string& request = words_.command;
        if (!words_.comment.empty()) pass_on();
        if (request == "last") return end_series();
        if (request.starts_with("autoroll")) return set_autoroll(request == "autoroll on");
        answer({.with_help = request == "help"});
    }

    void end_series() {
        const Status done = act(client_, table_, table_.them(), {Verb::last}, {}, Cause::program);
        if (!done) return explain(done.error());
        client_.pass_on(mention(table_) +
                        ": the guest asked to end the series after the game or match in play");
        answer({.opening = "The series will end with the game or match in play."});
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
        if (!command) {
            return Error{
                fmt::format("\"{}\" was not understood; say {}, or help",
                            clipped(printable(words_.as_written), 40),
                            replace_all(join(names_of(turn.verbs), ", "), "move", "a play"))};
        }
        if (!turn.allows(command->verb)) {
            return explain_refusal(client_, table_, turn, command->verb);
        }
        return act(client_, table_, table_.them(), *command, {words_.comment}, Cause::program);
    }

    void set_autoroll(bool is_on) {
        table_.row.guest_autoroll = is_on;
        // Then the next mail, with the dice, is answer enough.
        if (is_on && turn_at(client_, table_, table_.them()).allows(Verb::roll)) return;
        answer({.opening =
                    is_on ? "From now on you are rolled for, even when you could double."
                          : "From now on you are asked before any roll when you could double."});
    }

    // Counted, so that an automatic reply that we fail to recognize cannot keep us talking.
    void answer(GuestLetter letter) {
        if (table_.log.size() == 1) return;
        const int sent = table_.row.answers;
        const bool hour_is_used = sent > 0 && sent % kMostGuestAnswersAnHour == 0 &&
                                  client_.now() < table_.row.answers_since + kHour;
        if (hour_is_used || sent >= kMostGuestAnswersATurn) return;
        if (sent % kMostGuestAnswersAnHour == 0) table_.row.answers_since = client_.now();
        ++table_.row.answers;
        letter.first_seq = table_.log.size() - 1;
        post(client_, table_, std::move(letter), Cause::program);
    }

    Client& client_;
    Table& table_;
    GuestWords words_;
    std::string typed_;
    bool may_be_automatic_;
};

}  // namespace

void take_guest_reply(Client& client, const GuestReply& reply) {
    if (reply.tokens.empty() || !store::set_mark(client.database, "reply " + reply.fingerprint)) {
        return;
    }
    Table table = load_table(client, reply.table);
    if (has_guest_stopped(client, table)) return;
    Conversation conversation{client, table, reply};
    // Whoever wants the mail to end should not have to find the latest one first.
    if (conversation.says_stop()) {
        conversation.stop();
    } else if (closure_of(client, table) == Closure::open &&
               std::ranges::count(reply.tokens, current_token(client, table)) > 0) {
        conversation.hold();
    } else {
        conversation.overhear();
    }
    conclude(client, table, Witness::nobody);
}

bool has_guest_stopped(const Client& client, const Table& table) {
    return !store::marked(client.database, stop_mark(table)).empty();
}

void tell_guest(Client& client, Table& table) {
    int& told = table.row.guest_told;
    // A lost key may yet be found.
    if (told == kToldAll || closure_of(client, table) == Closure::key_lost) return;
    if (closure_of(client, table) != Closure::open) {
        if (table.log.size() > 1) post(client, table, {.first_seq = told}, Cause::program);
        told = kToldAll;
        return;
    }
    if (!turn_at(client, table, table.them()).is_mine || has_issued_token(client, table)) {
        return;
    }
    post(client, table, {.first_seq = told}, told == 0 ? Cause::user : Cause::program);
    told = table.log.size();
}

void remind_guest(Client& client, Table& table) {
    post(client, table,
         {.opening = "A reminder: the game is waiting for you.", .first_seq = table.log.size() - 1},
         Cause::program);
}

bool write_to_guest(Client& client, Table& table, const std::string& text) {
    if (table.log.size() == 1 || has_guest_stopped(client, table)) return false;
    post(client, table, {.first_seq = table.log.size(), .message = text}, Cause::user);
    return true;
}

}  // namespace ldb::app
