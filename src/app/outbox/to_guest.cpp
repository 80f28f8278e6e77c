#include "app/outbox/to_guest.h"

#include "app/outbox/guest_tokens.h"
#include "app/table/turn.h"
#include "base/format.h"
#include "store/facts.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

// The value of `guest_told` once the last mail has gone.
constexpr int kToldAll = -1;

std::string stop_mark(const Table& table) {
    return "stopped " + table.row.id;
}

std::string held_back_fact(const Table& table) {
    return "held back " + table.row.id;
}

// Their dice and tokens come from the key. It may yet be found, and the guest then gets their turn.
void hold_back_letters(Client& client, const Table& table) {
    if (store::count_letters(client.database, table.row.id) == 0) return;
    store::remove_letters(client.database, table.row.id);
    store::set_fact(client.database, held_back_fact(table), "yes");
}

void post(Client& client, const Table& table, purpose::ToGuest letter, Cause cause,
          const std::string& prompt = "") {
    issue_token(client, table);
    letter.at = table.bookmark();
    const std::string occasion =
        fmt::format("{} {} {} {}", current_token(client, table), static_cast<int>(letter.occasion),
                    table.quit_of(table.me()) != nullptr, prompt);
    const std::string claim = protocol::Hash{"claim"}.add_bytes(occasion).as<protocol::Id>().hex();
    enqueue(client, table, {std::move(letter), {}, cause, cause == Cause::user ? "" : claim});
}

}  // namespace

void tell_guest(Client& client, Table& table) {
    if (!table.their_seat().plays_by_reply()) return;
    int& told = table.row.guest_told;
    // An expiry may be by a wrong clock, and there is nothing to tell of it.
    if (told == kToldAll || closure_of(client, table) == Closure::expired) return;
    if (closure_of(client, table) == Closure::key_lost) return hold_back_letters(client, table);
    if (!is_open_to(client, table, table.them())) {
        // The mail about the claim has said it all.
        if (table.log.size() > 1 && closure_of(client, table) != Closure::on_time)
            post(client, table, {.first_seq = told}, Cause::program);
        told = kToldAll;
        return;
    }
    if (!store::fact(client.database, held_back_fact(table)).empty()) {
        store::set_fact(client.database, held_back_fact(table), "");
        post_to_guest(client, table, Occasion::turn, "held back");
    }
    if (!turn_at(client, table, table.them()).is_mine || has_issued_token(client, table)) {
        return;
    }
    post(client, table, {.first_seq = told}, told == 0 ? Cause::user : Cause::program);
    told = table.log.size();
}

void post_to_guest(Client& client, const Table& table, Occasion occasion, const std::string& prompt,
                   const std::string& text) {
    post(client, table, {.occasion = occasion, .first_seq = table.log.size() - 1, .text = text},
         Cause::program, prompt);
}

bool write_to_guest(Client& client, const Table& table, Occasion occasion,
                    const std::string& text) {
    if (!table.their_seat().plays_by_reply() || table.log.size() == 1 ||
        has_guest_stopped(client, table)) {
        return false;
    }
    post(client, table, {.occasion = occasion, .first_seq = table.log.size(), .text = text},
         Cause::user);
    return true;
}

void stop_mail_to_guest(Client& client, Table& table) {
    store::remove_letters(client.database, table.row.id);
    store::set_shared_mark(client.database, table.row.id, stop_mark(table));
    table.row.guest_told = kToldAll;
}

bool has_guest_stopped(const Client& client, const Table& table) {
    return !store::marked(client.database, stop_mark(table)).empty();
}

void resume_mail_to_guest(const Client& client, Table& table) {
    table.row.guest_told = closure_of(client, table) == Closure::open ? 1 : kToldAll;
}

}  // namespace ldb::app
