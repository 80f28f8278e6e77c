#include "app/club/views.h"

#include <algorithm>
#include <set>

#include "app/club/members.h"
#include "app/club/open_tables.h"
#include "app/club/ratings.h"
#include "app/club/upgrades.h"
#include "app/memory/facts.h"
#include "base/format.h"
#include "base/printable.h"
#include "club/pairing.h"
#include "store/sent.h"
#include "words/game/terms.h"

namespace ldb::app {
namespace {

// Stored in place of an event's id, which is hexadecimal and so is never this.
constexpr const char* kWholeClub = "club";

// Those that count, in the order of the view's pairings.
std::vector<PairingRow> counted_pairings(Client& client, const StoredEvent& event) {
    std::vector<PairingRow> pairings = store::pairings_of(client.database, event.row.id);
    std::erase_if(pairings, [](const PairingRow& row) { return row.struck_at != 0; });
    std::ranges::sort(pairings, {}, &PairingRow::key);
    return pairings;
}

// What anyone in the event may be shown.
club::EventView public_view(Client& client, const StoredEvent& event,
                            const std::vector<EntrantRow>& entrants,
                            const std::vector<PairingRow>& pairings) {
    club::EventState state{.event = event.row};
    std::map<int, const EntrantRow*> by_number;
    for (const EntrantRow& row : entrants) {
        state.entrants.emplace(row.number, row);
        by_number[row.number] = &row;
    }
    for (const PairingRow& row : pairings) state.pairings.emplace(row.key(), row);
    protocol::Terms terms = event.terms_of_tables();
    terms.event = {};
    club::EventView view{.name = event.row.name,
                         .director = event.director,
                         .terms = words::describe(terms),
                         .event = facts_of(state, event.format(), terms.rules.match_length),
                         .id = event.row.id,
                         .now = client.now()};
    for (club::Entrant& entrant : view.event.entrants)
        entrant.name = by_number[entrant.number]->name;
    for (const PairingRow& pairing : pairings) view.table_ids.push_back(pairing.shown_id());
    const auto ratings = event.is_mine() ? std::optional<Ratings>{client} : std::nullopt;
    for (const EntrantRow& entrant : entrants) {
        view.ratings[entrant.number] = ratings
                                           ? ratings->of(entrant.member)
                                           : club::Rating{.value = entrant.rating / kHundredths};
    }
    return view;
}

std::vector<std::string> unreachable_in(Client& client, const std::vector<PairingRow>& pairings) {
    std::set<std::string> addresses;
    for (const store::SentLetter& sent : store::returned_letters(client.database)) {
        const auto is_held_up = [&](const PairingRow& pairing) {
            return pairing.is_open() && sent.letter.turn.starts_with(pairing.id);
        };
        if (sent.retry_at == 0 && std::ranges::any_of(pairings, is_held_up))
            addresses.insert(sent.letter.recipient);
    }
    return {addresses.begin(), addresses.end()};
}

void add_directors_part(Client& client, const StoredEvent& event,
                        const std::vector<EntrantRow>& entrants, club::EventView& view) {
    const bool is_on = !is_over(view.event);
    for (const EntrantRow& entrant : entrants) {
        if (entrant.name == kFormerMember) continue;
        if (entrant.answer == EntrantAnswer::none) view.unanswered.push_back(entrant.name);
        if (entrant.answer == EntrantAnswer::declined) view.declined.push_back(entrant.name);
        if (is_on && must_upgrade(client, event, entrant))
            view.not_upgraded.push_back(entrant.name);
    }
}

}  // namespace

club::EventView view_of(Client& client, const StoredEvent& event) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    const std::vector<EntrantRow> entrants = store::entrants_of(client.database, event.row.id);
    const std::vector<PairingRow> pairings = counted_pairings(client, event);
    club::EventView view = public_view(client, event, entrants, pairings);
    view.me = event.row.my_number;
    add_open_tables(client, event, pairings, view);
    if (event.is_mine()) {
        view.unreachable = unreachable_in(client, pairings);
        add_directors_part(client, event, entrants, view);
    } else {
        view.membership = {event.row.told / club::kRevisionsInSecond,
                           entrant_of(client, event, view.me).is_guest};
    }
    return view;
}

std::vector<club::EventView> views_of_events(Client& client) {
    std::vector<club::EventView> views;
    for (store::EventRow& row : store::all_events(client.database))
        views.push_back(view_of(client, event_from(std::move(row))));
    return views;
}

const club::Digest& digest_of(Client& client, const StoredEvent& event) {
    store::Database& database = client.database;
    const store::Transaction reading{database, store::Transaction::Purpose::read};
    std::string state = fmt::format("{} {} {}", event.row.id, store::head_of_log(database).id,
                                    store::fact(database, facts::stamp(event.row.id)));
    if (std::exchange(client.digest_is_of, state) != state || !client.digest) {
        client.digest = nullptr;
        client.digest = std::make_shared<club::Digest>(
            public_view(client, event, store::entrants_of(database, event.row.id),
                        counted_pairings(client, event)));
    }
    return *client.digest;
}

std::vector<club::MemberView> views_of_members(Client& client, const std::string& id) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    const MemberList members{client};
    const Ratings ratings{client};
    std::map<std::string, std::string> event_names;
    for (const store::EventRow& event : store::all_events(client.database))
        event_names[event.id] = event.name;
    std::vector<club::MemberView> views;
    for (const auto& [own_id, member] : members.all()) {
        if (!member.stands_alone() || (!id.empty() && id != own_id)) continue;
        club::MemberView view{{member.card.name, ratings.of(own_id)},
                              own_id == club::kDirector
                                  ? client.settings.my_address.text()
                                  : address_of_member(client, members, own_id)};
        for (const EntrantRow& entry : entries_of(client, own_id)) {
            if (entry.answer != EntrantAnswer::accepted && entry.answer != EntrantAnswer::withdrawn)
                continue;
            view.events.push_back(event_names[entry.event]);
            view.is_guest = entry.is_guest;
            view.has_played |= entry.seed > 0;
        }
        std::ranges::sort(view.events);
        if (!id.empty() || !view.events.empty()) views.push_back(std::move(view));
    }
    std::ranges::sort(views, {}, [](const club::MemberView& view) { return folded(view.name); });
    return views;
}

std::vector<club::RatedPlayer> rating_list(Client& client) {
    std::vector<club::RatedPlayer> list;
    for (club::MemberView& member : views_of_members(client)) {
        if (member.has_played) list.push_back({std::move(member.name), std::move(member.rating)});
    }
    std::ranges::stable_sort(list, std::greater{},
                             [](const club::RatedPlayer& player) { return player.rating.value; });
    return list;
}

std::vector<std::string> places_published(Client& client, const StoredEvent& event) {
    return store::fact(client.database, facts::published_to(event.row.id));
}

void note_published(Client& client, const StoredEvent& event, const std::string& folder) {
    store::Transaction transaction{client.database};
    // A folder has the pages of one event at a time.
    for (const store::EventRow& row : store::all_events(client.database)) {
        auto folders = store::fact(client.database, facts::published_to(row.id));
        std::erase(folders, folder);
        if (row.id == event.row.id) folders.push_back(folder);
        store::set_fact(client.database, facts::published_to(row.id), std::move(folders));
    }
    transaction.commit();
}

std::vector<std::string> sites_published(Client& client) {
    return store::fact(client.database, facts::published_to(kWholeClub));
}

void note_site_published(Client& client, const std::string& folder) {
    store::Transaction transaction{client.database};
    std::vector<std::string> folders = sites_published(client);
    std::erase(folders, folder);
    folders.push_back(folder);
    store::set_fact(client.database, facts::published_to(kWholeClub), std::move(folders));
    transaction.commit();
}

std::vector<StoredEvent> events_directed(Client& client) {
    std::vector<StoredEvent> events;
    for (store::EventRow& row : store::all_events(client.database)) {
        if (row.entry.empty()) events.push_back(event_from(std::move(row)));
    }
    return events;
}

}  // namespace ldb::app
