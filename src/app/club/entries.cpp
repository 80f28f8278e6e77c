#include "app/club/entries.h"

#include <algorithm>
#include <utility>

#include "app/club/event_tables.h"
#include "app/club/holidays.h"
#include "app/club/progress.h"
#include "app/club/to_entrants.h"
#include "app/guest/plain_answer.h"
#include "app/guest/words.h"
#include "app/outbox/to_guest.h"
#include "app/play/acceptance.h"
#include "app/play/conclude.h"
#include "app/play/invitations.h"
#include "app/table/people.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/pairing.h"
#include "store/facts.h"

namespace ldb::app {
namespace {

using notice::EventNews;
using protocol::Packet;
using protocol::Request;

constexpr std::string_view kChallengeWord = "challenge";
constexpr protocol::Time kWaitAfterForfeit = 7 * kDay;

std::string late_mark(const Event& event, int number) {
    return fmt::format("may join {} {}", event.row.id, number);
}

// The director gave no name, so the one in their acceptance is taken.
std::string unnamed_mark(const EntrantRow& entrant) {
    return fmt::format("unnamed {} {}", entrant.event, entrant.number);
}

Status send_new_entry(Client& client, const Event& event, EntrantRow& entrant,
                      const std::string& say) {
    store::Person person = store::find_person(client.database, entrant.person).value();
    auto entry =
        draw_up_table(client, {.terms = event.terms, .expires = client.now() + kInvitationLife},
                      {.person = person.id, .my_address = my_address_for(client, person, {})}, say);
    if (!entry) return entry.error();
    entrant.entry = entry->row.id;
    store::put_entrant(client.database, entrant);
    post_invitation(client, *entry);
    conclude(client, *entry, Witness::user);
    return {};
}

// Names are published, so none is an address, and no two are alike.
std::string public_name(const std::vector<EntrantRow>& entrants, int number,
                        std::string_view wanted) {
    constexpr std::size_t kLongest = 60;
    std::string stem{trim(first_bytes(wanted.substr(0, wanted.find('@')), kLongest))};
    if (stem.empty()) stem = "Player";
    std::string name = stem;
    const auto is_taken = [&] {
        return std::ranges::any_of(entrants, [&, sought = folded(name)](const EntrantRow& row) {
            return row.number != number && folded(row.name) == sought;
        });
    };
    for (int count = 2; is_taken(); ++count) name = fmt::format("{} {}", stem, count);
    return name;
}

void join_if_allowed(Client& client, Event& event, EntrantRow& entrant) {
    const bool may_join = event.format() == club::Format::ladder ||
                          !store::marked(client.database, late_mark(event, entrant.number)).empty();
    if (!event.has_started() || entrant.seed != 0 || !may_join ||
        club::is_over(facts_of(client, event)))
        return;
    entrant.seed = event.row.field;
    for (const EntrantRow& row : store::entrants_of(client.database, event.row.id))
        entrant.seed = std::max(entrant.seed, row.seed);
    ++entrant.seed;
}

void welcome(Client& client, Event& event, EntrantRow entrant) {
    entrant.answer = EntrantAnswer::accepted;
    join_if_allowed(client, event, entrant);
    revise(client, event, entrant);
    rerate(client, event);
    const bool is_in = !event.row.is_closed && (!event.has_started() || entrant.seed > 0);
    tell_of_event(client, event,
                  !is_in             ? EventNews::too_late
                  : entrant.is_guest ? EventNews::entered_as_guest
                                     : EventNews::entered,
                  entrant.name);
    post_news(client, event, entrant.number,
              is_in ? EventOccasion::entered : EventOccasion::too_late);
    if (is_in && event.has_started()) advance_event(client, event);
}

void take_acceptance(Client& client, Event& event, EntrantRow entrant, const Table& entry) {
    const std::vector<EntrantRow> entrants = store::entrants_of(client.database, event.row.id);
    const protocol::Seat& seat = entry.state().seats.second;
    entrant.is_guest = entry.their_seat().plays_by_reply();
    entrant.heard = 1;
    entrant.key = (entrant.is_guest ? client.proxy(entrant.name).key() : seat.key).hex();
    if (std::ranges::any_of(entrants, [&](const EntrantRow& row) {
            return row.key == entrant.key && row.number != entrant.number;
        })) {
        entrant.answer = EntrantAnswer::declined;
        store::put_entrant(client.database, entrant);
        return tell_of_event(client, event, EventNews::entered_twice, entrant.name);
    }
    store::Person person = entry.person.value();
    if (person.name.empty()) {
        person.name = entrant.name;
        store::put_person(client.database, person);
    } else if (!entrant.is_guest &&
               !store::marked(client.database, unnamed_mark(entrant)).empty() &&
               entrant.seed == 0) {
        entrant.name = public_name(entrants, entrant.number, person.name);
    }
    // A restored game file may have heard from a bulletin that they are in, or have been.
    if (entrant.answer == EntrantAnswer::none) return welcome(client, event, std::move(entrant));
    revise(client, event, entrant);
}

void grant(Client& client, Event& event, int number, const Request& request) {
    if (request.wish == Request::Wish::withdraw)
        return withdraw_entrant(client, event, number, Farewell::told);
    if (!may_answer(client, entrant_of(client, event, number))) return;
    if (request.wish == Request::Wish::standings) return post_everything(client, event, number);
    if (request.wish == Request::Wish::away) {
        note_holiday(client, event, number, request.until);
        return post_news(client, event, number, EventOccasion::holiday);
    }
    if (const Status made = make_challenge(client, event, number, request.name); !made)
        post_news(client, event, number, EventOccasion::refusal, made.error().message);
}

void take_requests(Client& client, Event& event, int number, const Table& entry) {
    bool asks_again = false;
    for (const Packet& note : entry.notes) {
        const auto* request = note.as<Request>();
        if (entry.author_of(note) != entry.them() ||
            (request == nullptr && note.as<protocol::Ask>() == nullptr) ||
            !store::set_mark(client.database, "request " + note.id().hex())) {
            continue;
        }
        EntrantRow entrant = entrant_of(client, event, number);
        entrant.heard = std::max(entrant.heard, note->time);
        store::put_entrant(client.database, entrant);
        asks_again |= request == nullptr;
        if (request != nullptr) grant(client, event, number, *request);
    }
    if (asks_again && may_answer(client, entrant_of(client, event, number)))
        post_everything(client, event, number);
}

void take_answer_in_words(Client& client, Table& entry, const GuestReply& reply,
                          const std::string& name) {
    const std::string answer = answer_in(reply);
    if (answer == "accept" && closure_of(client, entry) == Closure::open) {
        entry = *carry_on_with_guest(client, std::move(entry));
        entry.autoroll(entry.them()) = understand(reply.lines).wish == RollWish::roll_for_me;
    } else if (answer == "decline" && entry.quit_of(entry.them()) == nullptr) {
        entry.row.opponent = stored_as(kGuestSeat);
        entry.seats[entry.them()] = kGuestSeat;
        add_note(client, entry, entry.them(), protocol::Quit{});
        if (understand(reply.lines).says_stop()) stop_mail_to_guest(client, entry, entry.them());
    } else {
        if (!reply.may_be_automatic && !words_in(reply).empty())
            client.tell(notice::Said{name, words_in(reply)});
        return;
    }
    conclude(client, entry, Witness::nobody);
}

std::optional<Request> request_in(const GuestWords& words) {
    const std::string& command = words.command;
    if (command == "withdraw") return Request{Request::Wish::withdraw};
    if (is_one_of(command, {"standings", "help"})) return Request{Request::Wish::standings};
    const std::vector<std::string_view> parts = split_words(command);
    if (parts.empty() || parts.front() != kChallengeWord) return std::nullopt;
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

}  // namespace

Status invite_entrant(Client& client, Event& event, const std::string& name, const std::string& who,
                      const std::string& say) {
    const std::vector<EntrantRow> entrants = store::entrants_of(client.database, event.row.id);
    if (std::ssize(entrants) >= most_entrants(event.format()))
        return Error{fmt::format("a {} takes at most {} entrants", describe(event.format()),
                                 most_entrants(event.format()))};
    EntrantRow entrant{.event = event.row.id,
                       .number = entrants.empty() ? 1 : entrants.back().number + 1};
    if (event.has_started()) store::set_mark(client.database, late_mark(event, entrant.number));
    if (const auto address = Address::parse(who);
        address && *address == client.settings.my_address) {
        event.row.my_number = entrant.number;
        entrant.name = public_name(entrants, 0, name.empty() ? client.settings.my_name : name);
        entrant.key = client.me.key().hex();
        entrant.address = who;
        welcome(client, event, std::move(entrant));
        return {};
    }
    auto person = approve_person(client, who);
    if (!person) return person.error();
    entrant.name = public_name(entrants, 0,
                               !name.empty()           ? name
                               : !person->name.empty() ? person->name
                                                       : capitalized(person->alias));
    entrant.person = person->id;
    if (name.empty()) store::set_mark(client.database, unnamed_mark(entrant));
    return send_new_entry(client, event, entrant, say);
}

Status invite_again(Client& client, const Event& event, EntrantRow& entrant) {
    const Table entry = load_table(client, entrant.entry);
    if (closure_of(client, entry) != Closure::open)
        return send_new_entry(client, event, entrant, entry.log.at(0)->remarks.say);
    if (store::count_letters(client.database, entrant.entry) == 0) post_invitation(client, entry);
    return {};
}

void admit_late(Client& client, Event& event, int number) {
    store::set_mark(client.database, late_mark(event, number));
    EntrantRow entrant = entrant_of(client, event, number);
    if (entrant.answer == EntrantAnswer::accepted) welcome(client, event, std::move(entrant));
}

void follow_entry(Client& client, Event& event, Table& entry) {
    auto entrant = store::entrant_with_entry(client.database, entry.row.id);
    if (!entrant) return;
    if (entry.log.size() > 1) {
        if (entrant->heard == 0) take_acceptance(client, event, *entrant, entry);
        if (entrant_of(client, event, entrant->number).answer != EntrantAnswer::declined)
            take_requests(client, event, entrant->number, entry);
    } else if (entrant->answer == EntrantAnswer::none && entry.quit_of(entry.them()) != nullptr) {
        entrant->answer = EntrantAnswer::declined;
        store::put_entrant(client.database, *entrant);
        tell_of_event(client, event, EventNews::declined, entrant->name);
    }
}

bool note_holiday_in(Client& client, const Event& event, int number, const GuestReply& reply) {
    const std::string command = understand(reply.lines).command;
    if (!command.starts_with("away ") || reply.is_our_own) return false;
    const auto duration =
        parse_duration(command.substr(command.find(' ') + 1), 0, protocol::kMostTimeAway);
    if (!duration || !store::set_mark(client.database, "holiday " + identify_reply(reply)))
        return false;
    note_holiday(client, event, number,
                 std::min(client.now(), reply.date.value_or(client.now())) + *duration);
    return true;
}

bool is_for_director(const GuestReply& reply) {
    const GuestWords words = understand(reply.lines);
    return words.command != "help" && request_in(words);
}

bool take_entrant_reply(Client& client, Event& event, int number, const GuestReply& reply) {
    const EntrantRow entrant = entrant_of(client, event, number);
    if (reply.is_our_own || entrant.entry.empty() ||
        !store::set_mark(client.database, "reply " + identify_reply(reply)))
        return false;
    Table entry = load_table(client, entrant.entry);
    const GuestWords words = understand(reply.lines);
    if (entry.log.size() == 1 && entrant.answer == EntrantAnswer::none) {
        take_answer_in_words(client, entry, reply, entrant.name);
    } else if (entrant.is_guest && words.says_stop()) {
        withdraw_entrant(client, event, number, Farewell::silent);
    } else if (note_holiday_in(client, event, number, reply)) {
        if (may_answer(client, entrant)) post_news(client, event, number, EventOccasion::holiday);
    } else if (const auto request = request_in(words);
               request && entrant.answer == EntrantAnswer::accepted) {
        grant(client, event, number, *request);
    } else if (!reply.may_be_automatic && !words_in(reply).empty() &&
               answer_in(reply) != "accept") {
        client.tell(notice::Said{entrant.name, words_in(reply)});
    }
    return true;
}

void withdraw_entrant(Client& client, Event& event, int number, Farewell farewell) {
    EntrantRow entrant = entrant_of(client, event, number);
    if (farewell == Farewell::silent && !entrant.entry.empty()) {
        Table entry = load_table(client, entrant.entry);
        stop_mail_to_guest(client, entry, entry.them());
    }
    // Whoever leaves an event that is over keeps their place in it.
    if (entrant.answer == EntrantAnswer::withdrawn || club::is_over(facts_of(client, event)))
        return;
    const bool was_in =
        std::exchange(entrant.answer, EntrantAnswer::withdrawn) == EntrantAnswer::accepted;
    if (!was_in) entrant.answer = EntrantAnswer::declined;
    revise(client, event, entrant);
    tell_of_event(client, event, EventNews::withdrawn, entrant.name);
    post_news(client, event, number, EventOccasion::withdrawn);
    for (const PairingRow& pairing : store::pairings_of(client.database, event.row.id)) {
        if (pairing.winner != 0 || (pairing.first != number && pairing.second != number)) continue;
        store::wake_pairing(client.database, pairing.id);
        auto table =
            farewell == Farewell::silent ? table_of_pairing(client, pairing) : std::nullopt;
        if (!table) continue;
        stop_mail_to_guest(
            client, *table,
            entrant_at(pairing, table->me()) == number ? table->me() : table->them());
        store::put_table(client.database, table->row);
    }
}

Status make_challenge(Client& client, Event& event, int challenger, const std::string& who) {
    if (event.format() != club::Format::ladder) return Error{"only a ladder has challenges"};
    if (!event.has_started()) return Error{"the ladder has not started"};
    std::vector<EntrantRow> entrants = store::entrants_of(client.database, event.row.id);
    const club::Event facts =
        facts_of(event, entrants, store::pairings_of(client.database, event.row.id));
    std::erase_if(entrants, [](const EntrantRow& row) { return row.seed == 0; });
    // By name alone, or a member could try out whose an address is.
    for (EntrantRow& row : entrants) {
        if (challenger != event.row.my_number) row = {.number = row.number, .name = row.name};
    }
    auto challenged = find_entrant(client, entrants, who);
    if (!challenged && who.ends_with('.'))
        challenged = find_entrant(client, entrants, who.substr(0, who.size() - 1));
    if (!challenged) return challenged.error();
    const auto pairing = club::challenge(facts, challenger, challenged->number);
    if (!pairing) return pairing.error();
    // Or one member could flood another with tables, by leaving each at once.
    const auto was_just_left = [&](const club::Pairing& earlier) {
        return earlier.first == challenger && earlier.second == challenged->number &&
               earlier.outcome && earlier.outcome->winner != challenger &&
               earlier.outcome->decision != club::Decision::played &&
               earlier.outcome->time + kWaitAfterForfeit > client.now();
    };
    if (std::ranges::any_of(facts.pairings, was_just_left))
        return Error{
            fmt::format("you did not finish your last table with {}, and must wait {} after that",
                        challenged->name, describe_duration(kWaitAfterForfeit))};
    add_pairing(client, event, *pairing);
    return {};
}

}  // namespace ldb::app
