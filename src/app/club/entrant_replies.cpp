#include "app/club/entrant_replies.h"

#include <algorithm>

#include "app/club/entries.h"
#include "app/club/holidays.h"
#include "app/club/late_answers.h"
#include "app/club/to_entrants.h"
#include "app/club/wishes.h"
#include "app/guest/conversation.h"
#include "app/guest/plain_answer.h"
#include "app/guest/waiting_turns.h"
#include "app/outbox/to_guest.h"
#include "app/play/conclude.h"
#include "app/table/guests.h"
#include "app/table/signing.h"
#include "app/table/turn.h"
#include "base/text.h"

namespace ldb::app {
namespace {

using protocol::Request;

constexpr std::string_view kChallengeWord = "challenge";

std::optional<Request> request_in(const GuestWords& words) {
    if (words.intent == Intent::withdraw) return Request{Request::Wish::withdraw};
    if (words.intent == Intent::standings || words.intent == Intent::help)
        return Request{Request::Wish::standings};
    if (words.intent != Intent::challenge) return std::nullopt;
    // As it was written, since a name is no command to be tidied.
    const std::string& written = words.as_written;
    const std::size_t at = lower(written).find(kChallengeWord);
    std::string_view name =
        at == std::string::npos
            ? ""
            : trim(std::string_view{written}.substr(at + kChallengeWord.size()));
    while (name.ends_with('!')) name.remove_suffix(1);
    return Request{Request::Wish::challenge, std::string{name}};
}

Effect take_yes(Client& client, const StoredEvent& event, const EntrantRow& entrant,
                const Table& entry, const GuestReply& reply) {
    if (entrant.answer == EntrantAnswer::accepted ||
        (reply.is_reaction && entrant.answer != EntrantAnswer::none))
        return Effect::too_late;
    // As against one whom the director has struck off.
    const bool has_declined = entry.quit_of(entry.them()) != nullptr && entry.log.size() == 1;
    if (entrant.answer == EntrantAnswer::none || has_declined) {
        add_wish(client, event, entrant.number,
                 {.kind = Wish::Kind::enter,
                  .id = identify_reply(reply),
                  .asking = asking_wished(reply.words).value_or(store::Asking::usual)});
        return Effect::acted;
    }
    if (may_answer(client, entrant))
        post_in_words(client, entrant, {EventOccasion::withdrawn, identify_reply(reply)});
    return Effect::none;
}

void take_no(Client& client, Table& entry, const GuestReply& reply) {
    entry.row.opponent = stored_as(kGuestSeat);
    entry.seats[entry.them()] = kGuestSeat;
    add_note(client, entry, entry.them(), protocol::Quit{});
    if (reply.words.says_stop()) stop_mail_to_guest(client, entry, entry.them());
    conclude(client, entry, SeenBy::nobody);
}

bool note_holiday_in(Client& client, const StoredEvent& event, int number,
                     const GuestReply& reply) {
    const auto duration = reply.words.time_away;
    if (!duration) return false;
    note_holiday(client, event, number, time_of_arrival(client, reply.postmark, 0) + *duration,
                 identify_reply(reply));
    return true;
}

// As they will be once their "accept" is on record.
EntrantRow as_wished(Client& client, const StoredEvent& event, int number) {
    EntrantRow entrant = entrant_of(client, event, number);
    if (entrant.answer == EntrantAnswer::accepted) return entrant;
    for (const Wish& wish : wishes_of(client, event, number)) {
        if (wish.kind != Wish::Kind::enter || is_met(client, wish)) continue;
        entrant.answer = EntrantAnswer::accepted;
        entrant.is_guest = true;
    }
    return entrant;
}

// The answer for a guest whose request the event has nothing to do about.
std::optional<EventOccasion> answer_in_place_of(Client& client, const StoredEvent& event,
                                                const EntrantRow& entrant,
                                                const GuestWords& words) {
    if (!entrant.is_guest || !(words.is_request() || words.is_about_event())) return std::nullopt;
    if (words.intent == Intent::help || words.intent == Intent::last ||
        words.intent == Intent::ask_once || (words.intent == Intent::away && !words.time_away))
        return EventOccasion::help;
    if (entrant.answer == EntrantAnswer::withdrawn)
        return words.intent == Intent::standings ? EventOccasion::standings
                                                 : EventOccasion::withdrawn;
    // They say that it is over.
    if (words.intent != Intent::challenge && is_over(client, event))
        return EventOccasion::standings;
    return std::nullopt;
}

// The table can do nothing with it, but the event can.
bool is_for_event(const Client& client, const Table& table, rules::Side side,
                  const GuestWords& words) {
    const bool is_open = is_open_to(client, table, side);
    if (words.intent == Intent::away) return !is_open || !table.clock;
    return words.is_about_event() || (!is_open && words.is_request() && asking_wished(words));
}

void pass_on_comment_alone(Client& client, Table& table, rules::Side side, GuestReply reply) {
    if (reply.words.comment.empty()) return;
    reply.words = understand({}, reply.words.comment);
    take_guest_reply(client, table, side, reply);
}

Effect take_entrant_reply(Client& client, const StoredEvent& event, int number,
                          const GuestReply& reply) {
    const EntrantRow entrant = as_wished(client, event, number);
    auto entry = entry_of(client, entrant);
    if (!entry) return Effect::none;
    const Answer answer = answer_in(reply);
    const auto request = request_in(reply.words);
    const auto confirm = [&](EventOccasion occasion) {
        if (may_answer(client, entrant))
            post_news(client, event, number, {occasion, identify_reply(reply)});
    };
    if (answer == Answer::accept) return take_yes(client, event, entrant, *entry, reply);
    if (entrant.answer == EntrantAnswer::none) {
        if (answer != Answer::decline || entry->log.size() > 1) return Effect::none;
        take_no(client, *entry, reply);
    } else if (entrant.is_guest && reply.words.says_stop()) {
        stop_mail_in_event(client, event, number);
    } else if (entrant.is_guest && reply.words.intent == Intent::board) {
        const auto seats = seats_mailed_at(client, guest_at(client, *entry, entry->them()).address);
        if (!send_waiting_turns(client, seats, identify_reply(reply)))
            confirm(EventOccasion::nothing_waits);
    } else if (const auto occasion = answer_in_place_of(client, event, entrant, reply.words)) {
        confirm(*occasion);
    } else if (note_holiday_in(client, event, number, reply)) {
        confirm(EventOccasion::holiday);
    } else if (const auto asking = asking_wished(reply.words);
               asking && entrant.is_guest && !request) {
        set_asking_in_event(client, event, number, *asking);
        confirm(EventOccasion::wish_noted);
    } else if (request && entrant.answer == EntrantAnswer::accepted) {
        take_request(client, event, number, *request, identify_reply(reply));
    } else {
        return Effect::none;
    }
    return Effect::acted;
}

}  // namespace

std::optional<Effect> take_event_reply(Client& client, Table& table, rules::Side side,
                                       const GuestReply& reply) {
    const auto event =
        table.terms().event ? load_event(client, table.terms().event.id().hex()) : std::nullopt;
    if (table.is_entry()) {
        const auto entrant = entrant_at_entry(client, table);
        return event && entrant ? take_entrant_reply(client, *event, entrant->number, reply)
                                : Effect::none;
    }
    if (!event || !table.pairing || !table.seats[side].plays_by_reply()) return std::nullopt;
    const int number = entrant_at(*table.pairing, side);
    if (is_for_event(client, table, side, reply.words)) {
        pass_on_comment_alone(client, table, side, reply);
        return take_entrant_reply(client, *event, number, reply);
    }
    if (reply.words.is_move() && table.state().writer() == side &&
        answers_present_turn(client, table, side, reply) &&
        review_ruling(client, *table.pairing, reply.postmark, &reply))
        return Effect::acted;
    // The table's own clock is stopped as at any guest's table.
    const bool is_away = note_holiday_in(client, *event, number, reply);
    const store::Asking asking = table.guests[side].asking;
    const Effect effect = take_guest_reply(client, table, side, reply);
    if (table.guests[side].asking != asking)
        set_asking_in_event(client, *event, number, table.guests[side].asking);
    return is_away ? Effect::acted : effect;
}

}  // namespace ldb::app
