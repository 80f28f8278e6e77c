#include "app/guest/held_replies.h"

#include <algorithm>

#include "app/guest/typing.h"
#include "app/memory/marks.h"
#include "app/outbox/to_guest.h"
#include "app/table/guests.h"
#include "base/text.h"
#include "store/fields.h"
#include "store/seats.h"

namespace ldb::app {
namespace {

std::optional<bool> owned_in_words(const GuestReply& reply) {
    const std::string line = as_typed(reply.words.as_written);
    if (is_one_of(line, {kThatWasNotMe, "that wasn't me", "it wasn't me", "not me"})) return false;
    if (is_one_of(line, {kThatWasMe, "it was me", "that's me", "yes, that was me"})) return true;
    return std::nullopt;
}

// A plain yes or no is clear only from the guest, and where the question stood alone.
std::optional<bool> owned_in(const GuestReply& reply, const std::string& token, bool is_guests) {
    if (const auto owned = owned_in_words(reply)) return owned;
    const bool stood_alone = std::ranges::count(reply.tokens, token) == std::ssize(reply.tokens);
    if (!is_guests || !stood_alone || reply.may_be_automatic ||
        !is_one_of(reply.words.command, {"yes", "no"}))
        return std::nullopt;
    return reply.words.command == "yes";
}

}  // namespace

std::vector<HeldReply> held_replies(const Client& client, const Table& table, rules::Side side) {
    std::vector<HeldReply> replies;
    for (const store::HeldReplyRow& row :
         store::held_replies(client.database, table.row.id, static_cast<int>(side))) {
        const auto bytes = unseal(client.me.seed(), row.id, row.sealed.bytes);
        if (!bytes) continue;
        HeldReply& held = replies.emplace_back(
            HeldReply{row.id, token_of_question(client, table, side, row.id), row.held_at});
        store::read_bytes(*bytes, held.reply);
        held.reply.words = words_in(held.reply);
    }
    return replies;
}

bool hold_reply(Client& client, const Table& table, rules::Side side, GuestReply reply) {
    store::Database& database = client.database;
    if (has_guest_stopped(client, table, side) ||
        store::has_mark(database, marks::disowned(table.name_of_turn(), side, reply.sender)))
        return false;
    store::remove_replies_held_before(database, client.now() - kLifeOfHeldReply);
    int asked_today = 0;
    for (const HeldReply& held : held_replies(client, table, side)) {
        if (held.held_at <= client.now() - kDay) continue;
        if (equals_any_case(held.reply.sender, reply.sender) && held.reply.lines == reply.lines &&
            held.reply.tokens.front() == reply.tokens.front())
            return true;
        ++asked_today;
    }
    if (asked_today >= kMostQuestionsADay) return false;
    const std::string id = identify_reply(reply);
    reply.postmark.arrived = time_of_arrival(client, reply.postmark, table.row.since);
    store::put_held_reply(database, {id,
                                     table.row.id,
                                     static_cast<int>(side),
                                     client.now(),
                                     {seal(client.me.seed(), id, store::bytes_of(reply))}});
    ask_who_wrote(client, table, side, id);
    return true;
}

std::optional<Confirmation> take_confirmation(Client& client, const Table& table, rules::Side side,
                                              const GuestReply& reply) {
    for (HeldReply& held : held_replies(client, table, side)) {
        if (std::ranges::count(reply.tokens, held.token) == 0) continue;
        const Guest guest = guest_at(client, table, side);
        const auto is_guest =
            owned_in(reply, held.token, is_known_sender(client, guest, reply.sender));
        if (!is_guest) continue;
        store::remove_held_reply(client.database, held.id);
        if (*is_guest) {
            add_known_sender(client, guest, held.reply.sender);
        } else {
            store::set_mark(client.database, table.row.id,
                            marks::disowned(table.name_of_turn(), side, held.reply.sender));
        }
        return Confirmation{*is_guest, std::move(held.reply)};
    }
    return std::nullopt;
}

GuestReply as_answer_to_turn(const Client& client, const Table& table, rules::Side side,
                             GuestReply reply) {
    for (const HeldReply& held : held_replies(client, table, side)) {
        if (std::ranges::count(reply.tokens, held.token) > 0 && held.held_at >= table.row.since) {
            reply.tokens.insert(reply.tokens.end(), held.reply.tokens.begin(),
                                held.reply.tokens.end());
        }
    }
    return reply;
}

bool is_worded_as_confirmation(const GuestReply& reply) {
    return owned_in_words(reply).has_value();
}

}  // namespace ldb::app
