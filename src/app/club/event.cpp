#include "app/club/event.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::app {
namespace {

constexpr int kLongestShown = 60;

// The more exact the likeness, the higher; 0 for none.
int likeness(Client& client, const EntrantRow& entrant, const std::string& wanted) {
    const std::string name = folded(entrant.name);
    if (name == wanted) return 3;
    const store::Person person =
        store::find_person(client.database, entrant.person).value_or(store::Person{});
    if (folded(person.address) == wanted ||
        (folded(entrant.address) == wanted && !entrant.is_guest))
        return 2;
    // Most aliases are made from an address, and are no better a clue than a word of a name.
    return folded(person.alias) == wanted || contains(' ' + name + ' ', ' ' + wanted + ' ') ? 1 : 0;
}

}  // namespace

protocol::Terms StoredEvent::terms_of_tables() const {
    protocol::Terms of_tables = terms;
    of_tables.event.is_entry = false;
    of_tables.chain_length = protocol::kLongestChain;
    return of_tables;
}

StoredEvent event_from(store::EventRow row) {
    const protocol::Packet packet = stored_packet(row.invitation.bytes);
    const auto* invite = packet.as<protocol::Invite>();
    if (invite == nullptr || !club::parse_format(invite->terms.event.format))
        throw store::Damaged{"an event has no terms"};
    return {std::move(row), invite->terms, invite->player.name, packet->version};
}

std::optional<StoredEvent> load_event(Client& client, const std::string& id) {
    auto row = store::find_event(client.database, id);
    return row ? std::optional{event_from(std::move(*row))} : std::nullopt;
}

Result<StoredEvent> find_event(Client& client, const std::string& name) {
    const std::string wanted = folded(trim(name));
    std::vector<store::EventRow> rows = store::all_events(client.database);
    const auto is_named = [&](const store::EventRow& row) { return folded(row.name) == wanted; };
    const bool is_exact = std::ranges::any_of(rows, is_named);
    std::erase_if(rows, [&](const store::EventRow& row) {
        return is_exact ? !is_named(row)
                        : wanted.empty() ||
                              !(folded(row.name).starts_with(wanted) || row.id.starts_with(wanted));
    });
    if (rows.size() == 1) return event_from(std::move(rows.front()));
    const std::string shown = clipped(printable(name), kLongestShown);
    if (rows.empty())
        return Error{fmt::format("there is no event \"{}\"; ldb -event lists them", shown)};
    std::vector<std::string> choices;
    choices.reserve(rows.size());
    for (store::EventRow& row : rows) {
        const StoredEvent event = event_from(std::move(row));
        choices.push_back(
            fmt::format("{} ({}'s {})", short_id(event.row.id), event.director, event.row.name));
    }
    return Error{
        fmt::format("\"{}\" fits several events; say which: {}", shown, join_choices(choices))};
}

std::optional<std::string> invitation_to(Client& client, const std::string& name) {
    if (trim(name).empty() || find_event(client, name)) return std::nullopt;
    std::vector<std::string> fitting;
    for (const store::Summary& pending : store::summaries_with(client.database, 0)) {
        if (pending.waiting == store::Waiting::me &&
            folded(client.log(pending.id).state().terms.event.name).starts_with(folded(trim(name))))
            fitting.push_back(pending.id);
    }
    return fitting.size() == 1 ? std::optional{fitting.front()} : std::nullopt;
}

std::int64_t next_revision(Client& client, StoredEvent& event) {
    // In hundredths of a second, since one round may make hundreds of changes.
    constexpr std::int64_t kInSecond = 100;
    event.row.revision = std::max(event.row.revision + 1, client.now() * kInSecond);
    store::put_event(client.database, event.row);
    return event.row.revision;
}

void revise(Client& client, StoredEvent& event, EntrantRow& entrant) {
    entrant.revision = next_revision(client, event);
    store::put_entrant(client.database, entrant);
}

void revise(Client& client, StoredEvent& event, PairingRow& pairing) {
    pairing.revision = next_revision(client, event);
    store::put_pairing(client.database, pairing);
}

EntrantRow entrant_of(Client& client, const StoredEvent& event, int number) {
    return store::find_entrant(client.database, event.row.id, number)
        .value_or(EntrantRow{.event = event.row.id, .number = number});
}

Result<EntrantRow> find_entrant(Client& client, const std::vector<EntrantRow>& among,
                                const std::string& who) {
    const std::string wanted = folded(trim(who));
    if (wanted.empty()) return Error{"say whom, by their name"};
    int best = 1;
    std::vector<std::string> names;
    const EntrantRow* found = nullptr;
    for (const EntrantRow& entrant : among) {
        const int like = likeness(client, entrant, wanted);
        if (like < best) continue;
        if (std::exchange(best, like) < like) names.clear();
        names.push_back(entrant.name);
        found = &entrant;
    }
    if (names.size() == 1) return *found;
    const std::string shown = clipped(printable(who), kLongestShown);
    if (names.empty()) return Error{fmt::format("nobody there is called \"{}\"", shown)};
    constexpr std::size_t kMostNamed = 8;
    names.resize(std::min(names.size(), kMostNamed));
    return Error{fmt::format("\"{}\" could be {}", shown, join_choices(names))};
}

bool is_namesakes_number(std::string_view ending) {
    return ending.starts_with(' ') && parse_int(ending.substr(1), 2, 9999);
}

Result<EntrantRow> find_entrant_for_sure(Client& client, const std::vector<EntrantRow>& among,
                                         const std::string& who) {
    const std::string wanted = folded(trim(who));
    for (const EntrantRow& entrant : among) {
        if (folded(entrant.name) + " 1" == wanted) return entrant;
    }
    auto found = find_entrant(client, among, who);
    if (!found || folded(found->name) != wanted) return found;
    std::vector<std::string> names{found->name + " 1"};
    for (const EntrantRow& entrant : among) {
        const std::string name = folded(entrant.name);
        if (name.starts_with(wanted) && is_namesakes_number(name.substr(wanted.size())))
            names.push_back(entrant.name);
    }
    if (names.size() == 1) return found;
    return Error{fmt::format("\"{}\" could be {}", found->name, join_choices(names))};
}

std::optional<EntrantRow> entrant_at_entry(Client& client, const Table& entry) {
    if (auto entrant = store::entrant_with_entry(client.database, entry.row.id)) return entrant;
    for (EntrantRow& row : store::entrants_of(client.database, entry.terms().event.id().hex())) {
        if (row.person != 0 && row.person == entry.row.person) return std::move(row);
    }
    return std::nullopt;
}

std::string name_of_entrant(Client& client, const Table& entry) {
    const auto entrant = entrant_at_entry(client, entry);
    return entrant ? entrant->name : entry.name_of(entry.them());
}

bool is_held_here(const StoredEvent& event, const EntrantRow& entrant) {
    return event.is_mine() && (entrant.is_guest || entrant.number == event.row.my_number);
}

bool bears_on_result(const protocol::Packet& note) {
    return note.as<protocol::Quit>() != nullptr || note.as<protocol::Away>() != nullptr ||
           note.as<protocol::Extend>() != nullptr;
}

int counted_score(const StoredEvent& event, int score) {
    const int length = event.terms.rules.match_length;
    return length > 0 && event.row.has_fair_places ? std::min(score, length) : score;
}

club::Event facts_of(const StoredEvent& event, const std::vector<EntrantRow>& entrants,
                     const std::vector<PairingRow>& pairings) {
    club::Event facts{event.format(), event.row.field, event.row.is_closed};
    facts.placing = event.row.has_fair_places ? club::Placing::fair : club::Placing::by_all_results;
    for (const EntrantRow& row : entrants) {
        if (event.has_started() ? row.seed == 0 : row.answer != EntrantAnswer::accepted) continue;
        const int seed =
            event.has_started() ? row.seed : static_cast<int>(facts.entrants.size()) + 1;
        facts.entrants.push_back(
            {row.number, row.name, seed, row.answer == EntrantAnswer::withdrawn});
    }
    std::ranges::sort(facts.entrants, {}, &club::Entrant::seed);
    for (const PairingRow& row : pairings) {
        club::Pairing& pairing = facts.pairings.emplace_back(
            club::Pairing{row.round, row.first, row.second, counted_score(event, row.first_score),
                          counted_score(event, row.second_score)});
        if (!row.is_open())
            pairing.outcome = {row.winner, club::Decision{row.decision}, row.decided_at,
                               row.is_rated};
    }
    return facts;
}

club::Event facts_of(Client& client, const StoredEvent& event) {
    return facts_of(event, store::entrants_of(client.database, event.row.id),
                    store::pairings_of(client.database, event.row.id));
}

void tell_of_event(Client& client, const StoredEvent& event, notice::EventNews news,
                   const std::string& name, const std::string& other) {
    client.tell(notice::AboutEvent{event.row.name, news, name, other});
}

void tell_of_result(Client& client, const StoredEvent& event, const PairingRow& pairing) {
    using enum notice::EventNews;
    if (pairing.winner == 0)
        return tell_of_event(client, event, both_withdrew,
                             entrant_of(client, event, pairing.first).name,
                             entrant_of(client, event, pairing.second).name);
    // In the order of club::Decision.
    constexpr std::array kNews{won, won_on_time, won_by_forfeit, was_awarded};
    const int loser = pairing.winner == pairing.first ? pairing.second : pairing.first;
    tell_of_event(client, event, kNews.at(static_cast<std::size_t>(pairing.decision)),
                  entrant_of(client, event, pairing.winner).name,
                  entrant_of(client, event, loser).name);
}

}  // namespace ldb::app
