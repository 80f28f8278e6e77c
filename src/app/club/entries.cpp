#include "app/club/entries.h"

#include <algorithm>
#include <utility>

#include "app/club/challenges.h"
#include "app/club/event_tables.h"
#include "app/club/holidays.h"
#include "app/club/progress.h"
#include "app/club/to_entrants.h"
#include "app/club/upgrades.h"
#include "app/memory/marks.h"
#include "app/outbox/to_guest.h"
#include "app/play/acceptance.h"
#include "app/play/conclude.h"
#include "app/play/invitations.h"
#include "app/table/ending.h"
#include "app/table/people.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/pairing.h"

namespace ldb::app {
namespace {

using notice::EventNews;
using protocol::Packet;
using protocol::Request;

Result<Table> draw_up_entry(Client& client, const StoredEvent& event, EntrantRow& entrant,
                            const std::string& say) {
    store::Person person = store::find_person(client.database, entrant.person).value();
    auto entry =
        draw_up_table(client, {.terms = event.terms, .expires = client.now() + kInvitationLife},
                      {.person = person.id, .my_address = my_address_for(client, person, {})}, say);
    if (!entry) return entry;
    entrant.entry = entry->row.id;
    store::put_entrant(client.database, entrant);
    return entry;
}

Status send_new_entry(Client& client, const StoredEvent& event, EntrantRow& entrant,
                      const std::string& say) {
    auto entry = draw_up_entry(client, event, entrant, say);
    if (!entry) return entry.error();
    post_invitation(client, *entry);
    conclude(client, *entry, SeenBy::user);
    return {};
}

// Names are published, so none is an address, and no two are alike. Namesakes are told apart by a
// number, which stays theirs from one event to the next.
std::string public_name(Client& client, const std::vector<EntrantRow>& entrants,
                        const EntrantRow& entrant, std::string_view wanted) {
    constexpr std::size_t kLongest = 60;
    std::string stem{trim(first_bytes(wanted.substr(0, wanted.find('@')), kLongest))};
    if (stem.empty()) stem = "Player";
    const std::vector<EntrantRow> earlier = store::entrants_named(client.database, stem);
    const auto is_anothers = [&](const std::vector<EntrantRow>& rows, const std::string& name) {
        return std::ranges::any_of(rows, [&, sought = folded(name)](const EntrantRow& row) {
            return row.person != entrant.person && folded(row.name) == sought;
        });
    };
    for (const EntrantRow& row : earlier) {
        const std::string_view number = std::string_view{row.name}.substr(stem.size());
        const bool is_label = number.empty() || is_namesakes_number(number);
        if (row.person == entrant.person && is_label && !is_anothers(entrants, row.name))
            return stem.append(number);
    }
    std::string name = stem;
    for (int count = 2; is_anothers(entrants, name) || is_anothers(earlier, name); ++count)
        name = fmt::format("{} {}", stem, count);
    return name;
}

void join_if_allowed(Client& client, StoredEvent& event, EntrantRow& entrant) {
    const bool may_join =
        event.format() == club::Format::ladder ||
        store::has_mark(client.database, marks::may_join_late(event.row.id, entrant.number));
    if (!event.has_started() || entrant.seed != 0 || !may_join ||
        club::is_over(facts_of(client, event)))
        return;
    entrant.seed = event.row.field;
    for (const EntrantRow& row : store::entrants_of(client.database, event.row.id))
        entrant.seed = std::max(entrant.seed, row.seed);
    ++entrant.seed;
}

void welcome(Client& client, StoredEvent& event, EntrantRow entrant) {
    entrant.answer = EntrantAnswer::accepted;
    join_if_allowed(client, event, entrant);
    revise(client, event, entrant);
    rerate(client, event);
    // They may well be in the part of the draw that is still to come back.
    if (!has_whole_draw(facts_of(client, event))) return;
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

void take_acceptance(Client& client, StoredEvent& event, EntrantRow entrant, const Table& entry) {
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
               store::has_mark(client.database, marks::unnamed(entrant.event, entrant.number)) &&
               entrant.seed == 0) {
        entrant.name = public_name(client, entrants, entrant, person.name);
    }
    // A restored game file may have heard from a bulletin that they are in, or have been.
    if (entrant.answer == EntrantAnswer::none) return welcome(client, event, std::move(entrant));
    revise(client, event, entrant);
}

rules::Side side_in(const PairingRow& pairing, int number) {
    return entrant_at(pairing, rules::Side::first) == number ? rules::Side::first
                                                             : rules::Side::second;
}

std::vector<PairingRow> open_pairings_of(Client& client, const StoredEvent& event, int number) {
    std::vector<PairingRow> pairings = store::pairings_of(client.database, event.row.id);
    std::erase_if(pairings, [&](const PairingRow& pairing) {
        return !pairing.is_open() || (pairing.first != number && pairing.second != number);
    });
    return pairings;
}

void take_requests(Client& client, StoredEvent& event, int number, const Table& entry) {
    bool asks_again = false;
    for (const Packet& note : entry.notes) {
        const auto* request = note.as<Request>();
        if (entry.author_of(note) != entry.them() ||
            (request == nullptr && note.as<protocol::Ask>() == nullptr) ||
            !store::set_mark(client.database, marks::request_heard(note.id()))) {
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

// The tables that have waited for them go on as soon as they have upgraded.
void follow_upgrade(Client& client, StoredEvent& event, int number) {
    if (event.version >= 3 || club::is_over(facts_of(client, event)) ||
        awaits_upgrade(client, event, number))
        return;
    for (const PairingRow& pairing : open_pairings_of(client, event, number))
        store::wake_pairing(client.database, pairing.id);
}

}  // namespace

Status invite_entrant(Client& client, StoredEvent& event, const std::string& name,
                      const std::string& who, const std::string& say) {
    const std::vector<EntrantRow> entrants = store::entrants_of(client.database, event.row.id);
    if (std::ssize(entrants) >= most_entrants(event.format()))
        return Error{fmt::format("a {} takes at most {} entrants", describe(event.format()),
                                 most_entrants(event.format()))};
    EntrantRow entrant{.event = event.row.id,
                       .number = entrants.empty() ? 1 : entrants.back().number + 1};
    if (event.has_started())
        store::set_mark(client.database, marks::may_join_late(event.row.id, entrant.number));
    if (const auto address = Address::parse(who);
        address && *address == client.settings.my_address) {
        event.row.my_number = entrant.number;
        entrant.name =
            public_name(client, entrants, entrant, name.empty() ? client.settings.my_name : name);
        entrant.key = client.me.key().hex();
        entrant.address = who;
        welcome(client, event, std::move(entrant));
        return {};
    }
    auto person = approve_person(client, who);
    if (!person) return person.error();
    entrant.person = person->id;
    entrant.name = public_name(client, entrants, entrant,
                               !name.empty()           ? name
                               : !person->name.empty() ? person->name
                                                       : capitalized(person->alias));
    if (name.empty())
        store::set_mark(client.database, marks::unnamed(entrant.event, entrant.number));
    return send_new_entry(client, event, entrant, say);
}

Status invite_again(Client& client, const StoredEvent& event, EntrantRow& entrant) {
    const Table entry = load_table(client, entrant.entry);
    if (closure_of(client, entry) != Closure::open)
        return send_new_entry(client, event, entrant, entry.log.at(0)->remarks.say);
    if (store::count_letters(client.database, entrant.entry) == 0) post_invitation(client, entry);
    return {};
}

void admit_late(Client& client, StoredEvent& event, int number) {
    store::set_mark(client.database, marks::may_join_late(event.row.id, number));
    EntrantRow entrant = entrant_of(client, event, number);
    if (entrant.answer == EntrantAnswer::accepted) welcome(client, event, std::move(entrant));
}

void grant(Client& client, StoredEvent& event, int number, const Request& request) {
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

void follow_entry(Client& client, StoredEvent& event, Table& entry) {
    auto entrant = store::entrant_with_entry(client.database, entry.row.id);
    if (!entrant) return;
    if (entrant->heard == 0 && entrant->answer == EntrantAnswer::none &&
        is_entered_from_elsewhere(entry)) {
        return client.tell_once(
            "elsewhere " + entry.row.id,
            notice::ForDirector{event.row.name, notice::EventMatter::accepted_elsewhere,
                                entrant->name, entry.state().seats.second.player.address.text()});
    }
    if (entry.log.size() > 1) {
        if (entrant->heard == 0) take_acceptance(client, event, *entrant, entry);
        if (entrant_of(client, event, entrant->number).answer != EntrantAnswer::declined)
            take_requests(client, event, entrant->number, entry);
        follow_upgrade(client, event, entrant->number);
    } else if (entrant->answer == EntrantAnswer::none && entry.quit_of(entry.them()) != nullptr) {
        entrant->answer = EntrantAnswer::declined;
        store::put_entrant(client.database, *entrant);
        tell_of_event(client, event, EventNews::declined, entrant->name);
    }
}

Status admit_other_address(Client& client, StoredEvent& event, EntrantRow entrant) {
    auto entry =
        entrant.entry.empty() ? std::nullopt : std::optional{load_table(client, entrant.entry)};
    if (!entry || entrant.answer != EntrantAnswer::none || !is_entered_from_elsewhere(*entry))
        return Error{fmt::format("no ldb with another address has accepted for {}", entrant.name)};
    const protocol::Seat& seat = entry->state().seats.second;
    // Someone who is known by another key stays as they are, and so do their tables.
    if (entry->person->key.empty() && !store::person_with_key(client.database, seat.key.hex())) {
        entry->person->address = seat.player.address.text();
        note_opponent(client, *entry);
    } else {
        entry->person = approve_player(client, seat.key, seat.player);
        entry->row.person = entrant.person = entry->person->id;
        store::put_entrant(client.database, entrant);
    }
    conclude(client, *entry, SeenBy::user);
    follow_entry(client, event, *entry);
    return {};
}

void enter_as_guest(Client& client, StoredEvent& event, EntrantRow entrant, store::Asking asking) {
    Table entry = load_table(client, entrant.entry);
    if (closure_of(client, entry) != Closure::open) {
        entrant.answer = EntrantAnswer::none;
        entry = *draw_up_entry(client, event, entrant, "");
    }
    entry = *carry_on_with_guest(client, std::move(entry));
    entry.guests[entry.them()].asking = asking;
    conclude(client, entry, SeenBy::nobody);
}

void set_asking_in_event(Client& client, const StoredEvent& event, int number,
                         store::Asking asking) {
    const auto set = [&](Table table, rules::Side side) {
        if (std::exchange(table.guests[side].asking, asking) != asking)
            conclude(client, table, SeenBy::nobody);
    };
    if (const std::string entry = entrant_of(client, event, number).entry; !entry.empty())
        set(load_table(client, entry), rules::Side::second);
    for (const PairingRow& pairing : open_pairings_of(client, event, number)) {
        if (auto table = table_of_pairing(client, pairing))
            set(std::move(*table), side_in(pairing, number));
    }
}

void withdraw_entrant(Client& client, StoredEvent& event, int number, Farewell farewell) {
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
    for (const PairingRow& pairing : open_pairings_of(client, event, number)) {
        store::wake_pairing(client.database, pairing.id);
        auto table =
            farewell == Farewell::silent ? table_of_pairing(client, pairing) : std::nullopt;
        if (!table) continue;
        stop_mail_to_guest(client, *table, side_in(pairing, number));
        store_table(client, *table);
    }
}

}  // namespace ldb::app
