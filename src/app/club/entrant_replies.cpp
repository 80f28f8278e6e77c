#include "app/club/entrant_replies.h"

#include <algorithm>

#include "app/club/entries.h"
#include "app/club/holidays.h"
#include "app/club/to_entrants.h"
#include "app/guest/conversation.h"
#include "app/guest/plain_answer.h"
#include "app/outbox/to_guest.h"
#include "app/play/conclude.h"
#include "app/table/signing.h"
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

Effect take_yes(Client& client, StoredEvent& event, const EntrantRow& entrant, const Table& entry,
                const GuestReply& reply) {
    if (entrant.answer == EntrantAnswer::accepted) return Effect::too_late;
    // As against one whom the director has struck off.
    const bool has_declined = entry.quit_of(entry.them()) != nullptr && entry.log.size() == 1;
    if (entrant.answer == EntrantAnswer::none || has_declined) {
        enter_as_guest(client, event, entrant,
                       asking_wished(reply.words).value_or(store::Asking::usual));
        return Effect::acted;
    }
    if (may_answer(client, entrant))
        post_in_words(client, event, entrant, EventOccasion::withdrawn, "");
    return Effect::none;
}

void take_no(Client& client, Table& entry, const GuestReply& reply) {
    entry.row.opponent = stored_as(kGuestSeat);
    entry.seats[entry.them()] = kGuestSeat;
    add_note(client, entry, entry.them(), protocol::Quit{});
    if (reply.words.says_stop()) stop_mail_to_guest(client, entry, entry.them());
    conclude(client, entry, SeenBy::nobody);
}

}  // namespace

bool note_holiday_in(Client& client, const StoredEvent& event, int number,
                     const GuestReply& reply) {
    const auto duration = reply.words.time_away;
    if (!duration) return false;
    note_holiday(client, event, number, time_of_arrival(client, reply.postmark, 0) + *duration);
    return true;
}

bool is_for_director(const GuestReply& reply) {
    return reply.words.intent != Intent::help && request_in(reply.words);
}

Effect take_entrant_reply(Client& client, StoredEvent& event, int number, const GuestReply& reply) {
    const EntrantRow entrant = entrant_of(client, event, number);
    if (entrant.entry.empty()) return Effect::none;
    Table entry = load_table(client, entrant.entry);
    const Answer answer = answer_in(reply);
    const auto request = request_in(reply.words);
    if (answer == Answer::accept) return take_yes(client, event, entrant, entry, reply);
    if (entrant.answer == EntrantAnswer::none) {
        if (answer != Answer::decline || entry.log.size() > 1) return Effect::none;
        take_no(client, entry, reply);
    } else if (entrant.is_guest && reply.words.says_stop()) {
        withdraw_entrant(client, event, number, Farewell::silent);
    } else if (note_holiday_in(client, event, number, reply)) {
        if (may_answer(client, entrant)) post_news(client, event, number, EventOccasion::holiday);
    } else if (const auto asking = asking_wished(reply.words);
               asking && entrant.is_guest && !request) {
        set_asking_in_event(client, event, number, *asking);
        if (may_answer(client, entrant))
            post_news(client, event, number, EventOccasion::wish_noted);
    } else if (request && entrant.answer == EntrantAnswer::accepted) {
        grant(client, event, number, *request);
    } else {
        return Effect::none;
    }
    return Effect::acted;
}

}  // namespace ldb::app
