#include "app/intake/bounces.h"

#include <algorithm>

#include "app/guest/reply.h"
#include "app/outbox/to_guest.h"
#include "app/outbox/to_opponent.h"
#include "app/table/ending.h"
#include "app/table/guests.h"
#include "app/table/waits.h"
#include "app/time/clocks.h"
#include "base/format.h"
#include "base/text.h"
#include "mail/message/header.h"
#include "mail/send/outgoing.h"

namespace ldb::app {
namespace {

using Sent = std::vector<store::SentLetter>;

// A report may return only the header of our mail, in which the thread is named for the table, or
// only the subject.
std::string table_of_thread(store::Database& database, const std::string& text) {
    const std::string ending = fmt::format("@{}>", mail::kNoDomain);
    std::vector<std::string> ids;
    for (std::size_t end = text.find(ending); end != std::string::npos && ids.empty();
         end = text.find(ending, end + 1)) {
        const std::size_t start = text.rfind('<', end) + 1;
        if (end - start == kMailIdDigits)
            ids = store::tables_starting(database, text.substr(start, end - start), 2);
    }
    if (const std::string tag{mail::find_subject_tag(text)}; ids.empty() && !tag.empty())
        ids = store::tables_starting(database, tag, 2);
    return ids.size() == 1 ? ids.front() : "";
}

std::vector<std::string> mail_ids_in(std::string_view text) {
    constexpr std::size_t kMostIds = 10;
    std::vector<std::string> ids;
    for (std::size_t at = text.find('@', kMailIdDigits);
         at != std::string_view::npos && ids.size() < kMostIds; at = text.find('@', at + 1)) {
        const std::string_view digits = text.substr(at - kMailIdDigits, kMailIdDigits);
        if (digits.find_first_not_of("0123456789abcdef") == std::string_view::npos)
            ids.emplace_back(digits);
    }
    return ids;
}

rules::Side seat_meant(const Client& client, const Table& table, const Bounce& bounce) {
    if (!bounce.tokens.empty()) return seat_of_token(client, table, bounce.tokens.front());
    const std::string mine = guest_at(client, table, table.me()).address;
    if (!mine.empty() && equals_any_case(mine, bounce.recipient)) return table.me();
    // Two guests' mails have one subject. Most go to whoever is to move.
    const bool is_unclear = bounce.recipient.empty() && !table.is_users() && !table.is_entry() &&
                            table.their_seat().plays_by_reply();
    return is_unclear ? table.state().writer() : table.them();
}

// For a report that shows no Message-ID known here: the turn's last mail to that seat before it.
Sent likeliest_letters(Client& client, const Table& table, rules::Side side, protocol::Time came) {
    Sent sent = store::sent_for_table(client.database, table.row.id);
    std::erase_if(sent, [&](const store::SentLetter& one) {
        const bool is_past = one.letter.turn.empty() ? one.sent_at < table.row.since
                                                     : one.letter.turn != table.name_of_turn();
        return is_past || reader_of(table, one.letter) != side ||
               one.sent_at > came + kShortestWait;
    });
    return sent.empty() ? Sent{} : store::sent_in_mail(client.database, sent.back().mail);
}

// Another computer sent it, or an older ldb that kept nothing. So the turn is written out anew.
Sent letter_of_turn(Client& client, const Table& table, rules::Side side, protocol::Time came) {
    if (table.state().writer() != side || table.seats[side].source == Source::user ||
        came + kShortestWait < table.row.since || table.is_entry() ||
        closure_of(client, table) != Closure::open)
        return {};
    const std::int64_t before = store::last_letter_id(client.database);
    table.seats[side].plays_by_reply()
        ? post_to_guest(client, table, side, Occasion::reminder, "returned")
        : post_move(client, table, Cause::program);
    Sent sent;
    for (store::Letter& letter : store::letters_of(client.database, table.row.id)) {
        if (letter.id <= before) continue;
        store::remove_letter(client.database, letter.id);
        letter.turn = table.name_of_turn();
        letter.waits_since = table.row.since;
        sent.push_back({.letter = std::move(letter), .sent_at = client.now()});
    }
    return sent;
}

// Such as a turn that the user forwarded to someone else.
bool is_of_users_own_mail(const Bounce& bounce, const std::string& players_address) {
    return bounce.mail_ids.empty() && !bounce.recipient.empty() &&
           !equals_any_case(bounce.recipient, players_address);
}

void name_reader(Client& client, const Table& table, rules::Side side, notice::Bounced& told) {
    const Guest guest = guest_at(client, table, side);
    told.table = guest.table;
    if (told.address.empty()) told.address = guest.address;
    if (table.terms().event.director == client.me.key()) told.event = table.terms().event.name;
}

}  // namespace

Bounce read_bounce(store::Database& database, const mail::Message& report,
                   const std::string& table) {
    const std::string text = report.subject + '\n' + join(report.texts, "\n");
    return {.identity = report.message_id + join(report.texts, ""),
            .cause = report.bounce.value(),
            .prospect = report.bounce_may_pass ? Prospect::may_pass : Prospect::lasting,
            .postmark = {report.date.value_or(0), report.arrived.value_or(0)},
            .mail_ids = mail_ids_in(text + '\n' + report.in_reply_to),
            .tokens = tokens_in(report),
            .table = store::find_table(database, table) ? table : table_of_thread(database, text),
            .recipient = report.bounced_recipient};
}

void take_bounce(Client& client, Bounce bounce) {
    store::Database& database = client.database;
    if (!is_new_cause(database, bounce.identity)) return;
    Sent sent;
    for (const std::string& id : bounce.mail_ids) {
        if (sent.empty()) sent = store::sent_in_mail(database, id);
    }
    TokenReader reader{client};
    std::string id = find_table_of(bounce.tokens, reader);
    if (!sent.empty() || id.empty()) id = sent.empty() ? bounce.table : sent.front().letter.table;
    notice::Bounced told{.reason = bounce.cause,
                         .address = sent.empty() ? "" : sent.front().letter.recipient};
    if (store::find_table(database, id)) {
        const Table table = load_table(client, id);
        const rules::Side side = sent.empty() ? seat_meant(client, table, bounce)
                                              : reader_of(table, sent.front().letter);
        name_reader(client, table, side, told);
        const protocol::Time came = time_of_arrival(client, bounce.postmark, table.row.created);
        if (sent.empty() && is_of_users_own_mail(bounce, told.address)) return;
        if (sent.empty()) sent = likeliest_letters(client, table, side, came);
        if (sent.empty()) sent = letter_of_turn(client, table, side, came);
        told.stops_clock = table.terms().clock && std::ranges::any_of(sent, [&](const auto& one) {
                               return one.letter.turn == table.name_of_turn();
                           });
    }
    bool is_retold = false;
    for (const store::SentLetter& one : sent) {
        // A second report of the same mail changes nothing.
        told.goes_again = one.failure.empty()
                              ? note_return(client, one, bounce.cause, bounce.prospect)
                              : one.retry_at != 0;
        is_retold = told.goes_again && one.letter.returns > 0;
        reconsider(client, one.letter);
    }
    if (!is_retold) client.tell(std::move(told));
}

}  // namespace ldb::app
