#include "app/outbox/to_guest.h"

#include "app/memory/facts.h"
#include "app/memory/marks.h"
#include "app/outbox/guest_tokens.h"
#include "app/outbox/tickets.h"
#include "app/table/ending.h"
#include "app/table/turn.h"
#include "base/format.h"

namespace ldb::app {
namespace {

using rules::Side;

// The value of `told` once the last mail has gone.
constexpr int kToldAll = -1;

store::SharedMark<> stop_mark(const Table& table, Side side) {
    const int returns = table.entrants[side].returns;
    return side == table.me() ? marks::my_seat_stopped(table.row.id, returns)
                              : marks::guest_stopped(table.row.id, returns);
}

// Their dice and tokens come from the key. It may yet be found, and the guest then gets their turn.
void hold_back_letters(Client& client, const Table& table) {
    if (store::count_letters(client.database, table.row.id) == 0) return;
    store::remove_letters(client.database, table.row.id);
    store::set_fact(client.database, facts::held_back(table.row.id));
}

// Without these the guest cannot go on: the turn, its second step, why their answer was none, and
// the notice.
bool holds_up_turn(Occasion occasion) {
    return occasion == Occasion::turn || occasion == Occasion::shortlist ||
           occasion == Occasion::refusal || occasion == Occasion::turns_lost ||
           occasion == Occasion::final_notice;
}

Draft draft_for(const Client& client, const Table& table, Side side, purpose::ToGuest letter,
                Cause cause, const std::string& prompt) {
    letter.at = table.bookmark();
    letter.is_for_my_seat = side == table.me();
    const std::string occasion = fmt::format("{} {} {} {}", current_token(client, table, side),
                                             static_cast<int>(letter.occasion),
                                             table.quit_of(other(side)) != nullptr, prompt);
    // A club's table can end more than once, and with no move between.
    const std::string ending = table.is_clubs && table.pairing && !is_open_to(client, table, side)
                                   ? fmt::format(" ended {}", table.pairing->corrections)
                                   : "";
    return {
        std::move(letter), {}, cause, cause == Cause::user ? "" : letter_key(occasion + ending)};
}

void post(Client& client, const Table& table, Side side, const purpose::ToGuest& letter,
          Cause cause, const std::string& prompt = "") {
    issue_token(client, table, side);
    Draft draft = draft_for(client, table, side, letter, cause, prompt);
    const bool is_first = table.guests[side].told < table.log.size();
    // A guest can ask for the board as often as they like, and has it already.
    const bool is_repeat = letter.occasion == Occasion::turn && !prompt.empty();
    if (holds_up_turn(letter.occasion) && !is_repeat && table.seats[side].plays_by_reply() &&
        table.state().writer() == side && closure_of(client, table) == Closure::open) {
        draft.turn = table.name_of_turn();
        draft.waits_since = is_first ? table.row.since : client.now();
    }
    enqueue(client, table, side, draft);
}

}  // namespace

void tell_guest(Client& client, Table& table, Side side) {
    int& told = table.guests[side].told;
    const Closure closure = closure_of(client, table);
    // An expiry may be by a wrong clock, and there is nothing to tell of it.
    if (told == kToldAll || closure == Closure::expired) return;
    if (closure == Closure::key_lost) return hold_back_letters(client, table);
    if (!is_open_to(client, table, side)) {
        // The mail about the claim has said it all.
        if (table.log.size() > 1 && closure != Closure::on_time)
            post(client, table, side, {.first_seq = told}, Cause::program);
        told = kToldAll;
        return;
    }
    if (store::has_fact(client.database, facts::held_back(table.row.id))) {
        store::forget_fact(client.database, facts::held_back(table.row.id));
        post_to_guest(client, table, side, Occasion::turn, "held back");
    }
    if (!turn_at(client, table, side).is_mine || has_issued_token(client, table, side)) return;
    const bool invites = told == 0 && table.log.size() == 1;
    post(client, table, side, {.first_seq = told}, invites ? Cause::user : Cause::program);
    told = table.log.size();
}

void post_to_guest(Client& client, const Table& table, Side side, Occasion occasion,
                   const std::string& prompt, const std::string& text) {
    post(client, table, side,
         {.occasion = occasion, .first_seq = table.log.size() - 1, .text = text}, Cause::program,
         prompt);
}

void post_refusal(Client& client, const Table& table, Side side, words::Refusal refusal,
                  const std::string& prompt) {
    post(client, table, side,
         {.occasion = Occasion::refusal,
          .first_seq = table.log.size() - 1,
          .refusal = std::move(refusal)},
         Cause::program, prompt);
}

void ask_who_wrote(Client& client, const Table& table, Side side, const std::string& reply) {
    issue_token(client, table, token_of_question(client, table, side, reply));
    const Draft draft =
        draft_for(client, table, side, {.occasion = Occasion::who_wrote, .text = reply},
                  Cause::program, reply);
    enqueue(client, table, side, draft);
}

bool is_answered(const Table& table, const purpose::ToGuest& letter) {
    const Side reader = letter.is_for_my_seat ? table.me() : table.them();
    const bool asks = holds_up_turn(letter.occasion) || letter.occasion == Occasion::reminder ||
                      letter.occasion == Occasion::help;
    return asks && letter.at.length % 2 == static_cast<int>(reader) &&
           (letter.at.length < table.log.size() || letter.at.rolled < table.row.rolled);
}

bool write_to_guest(Client& client, const Table& table, Occasion occasion,
                    const std::string& text) {
    if (!table.their_seat().plays_by_reply() || table.log.size() == 1 ||
        has_guest_stopped(client, table, table.them())) {
        return false;
    }
    post(client, table, table.them(),
         {.occasion = occasion, .first_seq = table.log.size(), .text = text}, Cause::user);
    return true;
}

void withdraw_news_for_guests(Client& client, std::int64_t after) {
    for (const store::Letter& letter : store::outbox(client.database, after)) {
        const Purpose why = draft_in(letter).purpose;
        const auto* to_guest = std::get_if<purpose::ToGuest>(&why);
        const bool is_news = to_guest != nullptr ? to_guest->occasion == Occasion::turn &&
                                                       letter.turn.empty() && letter.person != 0
                                                 : std::holds_alternative<purpose::ToEntrant>(why);
        if (is_news && letter.automatic) store::remove_letter(client.database, letter.id);
    }
}

void stop_mail_to_guest(Client& client, Table& table, Side side) {
    for (const store::Letter& letter : store::letters_of(client.database, table.row.id)) {
        if (reader_of(table, letter) == side) store::remove_letter(client.database, letter.id);
    }
    store::set_mark(client.database, table.row.id, stop_mark(table, side));
    table.guests[side].told = kToldAll;
}

bool has_guest_stopped(const Client& client, const Table& table, Side side) {
    return store::has_mark(client.database, stop_mark(table, side));
}

void reopen_for_guest(const Client& client, Table& table, Side side) {
    if (table.guests[side].told == kToldAll && !has_guest_stopped(client, table, side))
        table.guests[side].told = table.log.size();
}

void resume_mail_to_guest(const Client& client, Table& table) {
    table.guests[table.them()].told = closure_of(client, table) == Closure::open ? 1 : kToldAll;
}

}  // namespace ldb::app
