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
#include "mail/reply.h"
#include "store/jottings.h"

namespace ldb::app {
namespace {

using protocol::Hash;
using protocol::Id;
using rules::Verb;

// Eighty bits.
constexpr std::size_t kTokenLength = 16;
constexpr std::size_t kMostTokensRead = 100;
// The value of `guest_told` once the last mail has gone.
constexpr int kToldAll = -1;

// New for each decision of the guest's, and known only to the host's key and the guest's mailbox.
std::string current_token(const Client& client, const Table& table) {
    const bool has_rolled = table.row.rolled == table.state().roll;
    const auto hash =
        Hash{"token"}.add(client.me.seed()).add(table.state().head).add(has_rolled ? 1 : 0);
    return lower(to_base32(hash.as<Id>().bytes())).substr(0, kTokenLength);
}

// Only its hash is stored, as the game file must hold no secret.
std::string token_mark(const std::string& token) {
    return "token " + Hash{"token mark"}.add_bytes(token).as<Id>().hex();
}

std::string stop_mark(const Table& table) {
    return "stopped " + table.row.id;
}

std::vector<std::string> tokens_in(const mail::Message& message) {
    const std::string text = lower(message.subject + '\n' + join(message.texts, "\n"));
    std::vector<std::string> tokens;
    for (std::size_t at = text.find(kTokenWord);
         at != std::string::npos && tokens.size() < kMostTokensRead;
         at = text.find(kTokenWord, at + 1)) {
        std::string token;
        const std::string_view after =
            std::string_view{text}.substr(at + kTokenWord.size(), 2 * kTokenLength);
        for (const char c : after) {
            if (is_alphanumeric(c) && token.size() < kTokenLength) token += c;
        }
        tokens.push_back(std::move(token));
    }
    return tokens;
}

// Nothing for our own mail, found in a sent folder.
std::optional<std::vector<std::string>> typed_in(std::string_view text) {
    std::vector<std::string> lines = mail::own_lines(text);
    if (lines.empty()) {
        // What follows our last line is the guest's, or else a footer that a server has added.
        lines = mail::own_lines(mail::text_after_line(text, fmt::format("[{}", kTokenWord)));
        if (!understand(lines).is_unmistakable()) lines.clear();
    }
    if (!lines.empty() && contains(lines.front(), kGuestBanner)) return std::nullopt;
    // From our own first line on it is our mail, quoted without marks.
    lines.erase(std::ranges::find_if(lines,
                                     [](const std::string& line) {
                                         return contains(line, kGuestBanner) ||
                                                contains(lower(line), kTokenWord);
                                     }),
                lines.end());
    return lines;
}

// Some phones make the plain part by running the lines of the HTML together.
bool are_run_together(const std::vector<std::string>& plain, const std::vector<std::string>& html) {
    return !plain.empty() && !html.empty() && plain.front() != html.front() &&
           plain.front().starts_with(html.front()) && understand(html).is_unmistakable();
}

void post(Client& client, Table& table, GuestLetter letter, Cause cause) {
    letter.token = current_token(client, table);
    store::set_mark(client.database, token_mark(letter.token), table.row.id);
    store::Letter written = write_guest_letter(table, turn_at(client, table, table.them()), letter);
    written.automatic = cause == Cause::program;
    written.created = client.now();
    store::enqueue(client.database, std::move(written));
}

// One reply that carries the current token.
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
        if (!words_.comment.empty() || (!typed_.empty() && !rules::parse_command(words_.command)))
            pass_on();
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
        if (!may_be_automatic_)
            answer({.opening = "That did not make a move: " + refusal.message + '.'});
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
        if (!command && !words_.command.empty() && is_digit(words_.command.front()))
            return command.error();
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

std::optional<GuestReply> read_guest_reply(Client& client, const mail::Message& message) {
    GuestReply reply;
    for (std::string& token : tokens_in(message)) {
        const std::string table = store::marked(client.database, token_mark(token));
        if (reply.table.empty()) reply.table = table;
        if (!table.empty() && table == reply.table) reply.tokens.push_back(std::move(token));
    }
    if (reply.table.empty()) return std::nullopt;
    const auto lines = typed_in(message.own_text);
    if (!lines) reply.tokens.clear();
    reply.lines = lines.value_or(std::vector<std::string>{});
    if (auto other = typed_in(message.own_alternative);
        other && are_run_together(reply.lines, *other)) {
        reply.lines = std::move(*other);
    }
    reply.may_be_automatic = message.may_be_automatic;
    reply.fingerprint =
        Hash{"reply"}
            .add_bytes(
                join({message.message_id, join(reply.tokens, ""), join(reply.lines, "\n")}, "\n"))
            .as<Id>()
            .hex();
    return reply;
}

void take_guest_reply(Client& client, const GuestReply& reply) {
    if (reply.tokens.empty() || !store::set_mark(client.database, "reply " + reply.fingerprint))
        return;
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
    if (!turn_at(client, table, table.them()).is_mine ||
        !store::marked(client.database, token_mark(current_token(client, table))).empty()) {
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
