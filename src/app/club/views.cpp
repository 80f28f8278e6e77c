#include "app/club/views.h"

#include <algorithm>
#include <set>

#include "app/club/upgrades.h"
#include "club/pairing.h"
#include "club/standings.h"
#include "store/sent.h"
#include "words/game/terms.h"

namespace ldb::app {

namespace {

// A report of a table that is played elsewhere may be games behind.
void add_live_scores(Client& client, const StoredEvent& event, const std::vector<PairingRow>& rows,
                     std::vector<club::Pairing>& pairings) {
    std::map<std::string, store::LiveScore> scores;
    for (const store::LiveScore& score : store::live_scores(client.database, event.row.id))
        scores.emplace(score.pairing, score);
    for (std::size_t at = 0; at < rows.size(); ++at) {
        if (!rows[at].is_open()) continue;
        club::Pairing& pairing = pairings[at];
        const auto live = scores.find(rows[at].id);
        pairing.has_score = live != scores.end();
        if (!pairing.has_score) continue;
        pairing.first_score = counted_score(event, live->second.inviter);
        pairing.second_score = counted_score(event, live->second.invitee);
        if (rows[at].second_invites) std::swap(pairing.first_score, pairing.second_score);
    }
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

}  // namespace

club::EventView view_of(Client& client, const StoredEvent& event) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    const std::vector<EntrantRow> entrants = store::entrants_of(client.database, event.row.id);
    const std::vector<PairingRow> pairings = store::pairings_of(client.database, event.row.id);
    protocol::Terms terms = event.terms_of_tables();
    terms.event = {};
    club::EventView view{.name = event.row.name,
                         .director = event.director,
                         .terms = words::describe(terms),
                         .event = facts_of(event, entrants, pairings),
                         .me = event.row.my_number};
    add_live_scores(client, event, pairings, view.event.pairings);
    for (const PairingRow& pairing : pairings)
        view.table_ids.push_back(pairing.table.empty() ? pairing.id : pairing.table);
    std::map<std::int64_t, club::Rating> ratings;
    if (event.is_mine()) {
        ratings = ratings_by_person(client);
        view.unreachable = unreachable_in(client, pairings);
    }
    for (const EntrantRow& entrant : entrants) {
        view.ratings[entrant.number] = event.is_mine()
                                           ? ratings[entrant.person]
                                           : club::Rating{.value = entrant.rating / kHundredths};
        if (!event.is_mine()) continue;
        if (entrant.answer == EntrantAnswer::none) view.unanswered.push_back(entrant.name);
        if (entrant.answer == EntrantAnswer::declined) view.declined.push_back(entrant.name);
        if (must_upgrade(client, event, entrant) && !is_over(view.event))
            view.not_upgraded.push_back(entrant.name);
    }
    return view;
}

std::vector<club::EventView> views_of_events(Client& client) {
    std::vector<club::EventView> views;
    for (store::EventRow& row : store::all_events(client.database))
        views.push_back(view_of(client, event_from(std::move(row))));
    return views;
}

std::map<std::int64_t, club::Rating> ratings_by_person(Client& client) {
    std::map<std::string, int> lengths;
    std::vector<club::RatedMatch> matches;
    for (const store::RatedResult& result : store::rated_results(client.database)) {
        int& length = lengths[result.event];
        if (length == 0)
            length = std::max(1, load_event(client, result.event).value().terms.rules.match_length);
        matches.push_back({result.winner, result.loser, length, result.time});
    }
    return club::rate(matches);
}

std::vector<club::RatedPlayer> rating_list(Client& client) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    std::map<std::int64_t, club::Rating> ratings = ratings_by_person(client);
    std::map<std::int64_t, std::string> names;
    for (const store::EventRow& event : store::all_events(client.database)) {
        if (!event.entry.empty()) continue;
        for (const EntrantRow& entrant : store::entrants_of(client.database, event.id)) {
            if (entrant.seed > 0) names[entrant.person] = entrant.name;
        }
    }
    std::vector<club::RatedPlayer> list;
    list.reserve(names.size());
    for (auto& [person, name] : names)
        list.push_back({std::move(name), std::move(ratings[person])});
    std::ranges::stable_sort(list, std::greater{},
                             [](const club::RatedPlayer& player) { return player.rating.value; });
    return list;
}

}  // namespace ldb::app
