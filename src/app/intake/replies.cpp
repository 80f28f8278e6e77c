#include "app/intake/replies.h"

#include <algorithm>

#include "app/club/entrant_replies.h"
#include "app/guest/conversation.h"
#include "app/guest/held_replies.h"
#include "app/guest/plain_answer.h"
#include "app/guest/repeats.h"
#include "app/memory/marks.h"
#include "app/outbox/returns.h"
#include "app/outbox/to_guest.h"
#include "app/play/conclude.h"
#include "app/table/ending.h"
#include "app/table/guests.h"
#include "app/table/waits.h"
#include "base/format.h"
#include "base/text.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

store::SharedMark<> taken_mark(const GuestReply& reply) {
    return marks::reply_taken(identify_reply(reply));
}

// The replies to one seat.
class Correspondence {
public:
    Correspondence(Client& client, Table table, rules::Side side)
        : client_{client},
          table_{std::move(table)},
          side_{side},
          guest_{guest_at(client, table_, side)} {}

    Uptake take(const GuestReply& reply) {
        if (!is_listened_to() || (reply.is_reaction && !accepts_invitation(reply)))
            return Uptake::passed_over;
        const bool is_lost = !is_invitee() && shows_lost_turn(client_, table_, side_, reply);
        if (table_.has_gap && !is_invitee() &&
            (is_lost || answers_present_turn(client_, table_, side_, reply)))
            return Uptake::left_for_later;
        if (const auto confirmation = take_confirmation(client_, table_, side_, reply)) {
            note_taken(reply);
            follow(*confirmation, reply.postmark);
            return Uptake::taken;
        }
        if (is_worded_as_confirmation(reply)) return Uptake::passed_over;
        const bool is_guests = is_known_sender(client_, guest_, reply.sender);
        // Another computer may know that turn or that sender, and an invitation may have expired by
        // a wrong clock.
        const bool may_count_later =
            !is_guests || is_lost ||
            (!table_.is_entry() && closure_of(client_, table_) == Closure::expired);
        if (!may_count_later) {
            note_taken(reply);
        } else if (!store::set_mark(client_.database, marks::reply_unused(identify_reply(reply)))) {
            return Uptake::passed_over;
        }
        if (!is_guests) {
            take_from_stranger(reply);
            return Uptake::taken;
        }
        const bool is_spent = take_from_guest(as_answer_to_turn(client_, table_, side_, reply));
        return is_spent && table_.is_clubs && !may_count_later ? Uptake::done_with : Uptake::taken;
    }

private:
    // They have been asked to an event, or to play with an ldb.
    [[nodiscard]] bool is_invitee() const {
        return table_.is_entry() || table_.seats[side_].exchanges_packets();
    }

    [[nodiscard]] bool is_listened_to() const {
        if (table_.is_entry()) return true;
        // Whoever has accepted with ldb can be read in the mailbox like anyone.
        if (is_invitee()) return table_.log.size() == 1;
        return !has_guest_stopped(client_, table_, side_);
    }

    // It is all that a reaction can do.
    [[nodiscard]] bool accepts_invitation(const GuestReply& reply) const {
        return reply.words.answer == Answer::accept && table_.log.size() == 1 &&
               table_.quit_of(side_) == nullptr;
    }

    void note_taken(const GuestReply& reply) {
        store::set_mark(client_.database, table_.row.id, taken_mark(reply));
        want_copy(client_, table_);
    }

    Effect obey(Table& table, const GuestReply& reply) {
        if (const auto effect = take_event_reply(client_, table, side_, reply)) return *effect;
        return is_invitee() ? take_plain_answer(client_, table, reply)
                            : take_guest_reply(client_, table, side_, reply);
    }

    // A move counts from when it came, but nobody could answer it while it was out of reach.
    void excuse_delay(const GuestReply& reply, protocol::Time confirmed_at) {
        const protocol::Time came = time_of_arrival(client_, reply.postmark, table_.row.created);
        const protocol::Time usable =
            was_out_of_reach(client_, came) ? client_.now() : confirmed_at;
        if (usable - came < kShortestWait) return;
        note_wait(client_, table_.row.id, table_.name_of_turn(), {came, usable});
        conclude(client_, table_, SeenBy::nobody);
    }

    // Returns whether it has been obeyed, and has nothing for the user to read.
    bool take_from_guest(const GuestReply& reply, protocol::Time confirmed_at = 0) {
        const int length = table_.log.size();
        const bool was_invited = length == 1;
        const Effect effect = obey(table_, reply);
        if (table_.clock && table_.log.size() > length) excuse_delay(reply, confirmed_at);
        // A slip on my own phone is not meant for anyone.
        if (guest_.is_user() || (reply.may_be_automatic && is_invitee())) return false;
        const bool has_words = pass_on_words(reply, effect, was_invited);
        return effect != Effect::none && !has_words &&
               !(table_.is_users() && !reply.words.comment.empty());
    }

    // Returns whether there were any that the user has not seen.
    bool pass_on_words(const GuestReply& reply, Effect effect, bool was_invited) {
        const GuestWords& words = reply.words;
        // An invitee has no opponent yet.
        const std::string text = join(
            {effect == Effect::none ? words.typed : words.rest, is_invitee() ? words.comment : ""},
            "\n");
        const std::string news{trim(new_lines_from(client_, guest_.address, text))};
        if (news.empty()) return false;
        if (table_.is_entry()) {
            client_.tell(notice::Said{name_of_entrant(client_, table_), news});
        } else if (is_invitee()) {
            client_.tell(notice::AnsweredInWords{guest_.table, news});
        } else {
            const bool must_accept = was_invited && effect == Effect::none &&
                                     !reply.may_be_automatic &&
                                     closure_of(client_, table_) == Closure::open;
            client_.tell(notice::GuestWrote{{guest_.table.id, guest_.name}, news, must_accept});
        }
        return true;
    }

    bool would_act(const GuestReply& reply) {
        if (!reply.words.comment.empty() && !is_invitee()) return true;
        const auto changed = client_.changed_tables;
        const auto waiting = client_.newly_waiting;
        const store::Transaction never_committed{client_.database};
        Table trial = table_;
        const Effect effect = obey(trial, reply);
        client_.changed_tables = changed;
        client_.newly_waiting = waiting;
        return effect == Effect::acted;
    }

    void take_from_stranger(const GuestReply& reply) {
        const bool is_held = would_act(reply) && hold_reply(client_, table_, side_, reply);
        if (is_held) want_copy(client_, table_);
        const std::string text{trim(join({reply.words.typed, reply.words.comment}, "\n"))};
        if (is_held || !text.empty())
            client_.tell(notice::StrangerWrote{guest_.table, reply.sender, text, is_held});
    }

    void follow(const Confirmation& confirmation, const Postmark& postmark) {
        const GuestReply& held = confirmation.held;
        client_.tell(notice::SenderAnswered{guest_.table, held.sender, confirmation.is_guest});
        want_copy(client_, table_);
        if (!confirmation.is_guest || store::has_mark(client_.database, taken_mark(held))) return;
        note_taken(held);
        take_from_guest(held, time_of_arrival(client_, postmark, held.postmark.arrived));
    }

    Client& client_;
    Table table_;
    rules::Side side_;
    Guest guest_;
};

}  // namespace

Uptake take_reply(Client& client, const std::string& id, const GuestReply& reply) {
    if (reply.is_our_own || !store::find_table(client.database, id) ||
        store::has_mark(client.database, taken_mark(reply)) ||
        was_taken_before_upgrade(client.database, reply))
        return Uptake::passed_over;
    Table table = load_table(client, id);
    const rules::Side side = seat_of_token(client, table, reply.tokens.at(0));
    return Correspondence{client, std::move(table), side}.take(reply);
}

void show_stray_reply(Client& client, const GuestReply& reply) {
    const auto person = store::person_with_address(client.database, reply.sender);
    const bool is_recent =
        reply.postmark.arrived == 0 || client.now() - reply.postmark.arrived < kTimeSentIsKept;
    if (!person || !is_recent || reply.may_be_automatic || reply.words.typed.empty()) return;
    // Of a run of bare moves, only the first is news.
    const std::string& words = reply.words.is_move() ? reply.words.rest : reply.words.typed;
    client.tell_once(fmt::format("stray {} {}", person->id, words),
                     notice::ReplyWithoutTable{person->alias, reply.words.typed});
}

bool answers_unknown_mail(const Client& client, const GuestReply& reply) {
    return std::ranges::none_of(
        reply.tokens, [&](const std::string& token) { return was_issued(client, token); });
}

}  // namespace ldb::app
