#include "app/club/event.h"

#include <algorithm>
#include <array>

#include "app/memory/marks.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/pairing.h"
#include "club/standings.h"

namespace ldb::app {
namespace {

constexpr int kLongestShown = 60;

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

EntrantRow entrant_of(Client& client, const StoredEvent& event, int number) {
    return store::find_entrant(client.database, event.row.id, number)
        .value_or(EntrantRow{{number}, event.row.id});
}

PairingRow pairing_of(Client& client, const StoredEvent& event, const club::PairingKey& key) {
    const std::string id = event.id_of(key);
    return store::find_pairing(client.database, id).value_or(PairingRow{{key}, id, event.row.id});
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

std::optional<Table> entry_of(Client& client, const club::EntrantLine& entrant) {
    if (!store::find_table(client.database, entrant.entry)) return std::nullopt;
    return load_table(client, entrant.entry);
}

std::string carrier_for(Client& client, const StoredEvent& event, int number) {
    if (std::string own = entrant_of(client, event, number).entry; !own.empty()) return own;
    for (EntrantRow& other : store::entrants_of(client.database, event.row.id)) {
        if (!other.entry.empty()) return std::move(other.entry);
    }
    return "";
}

std::string key_of(const Client& client, const EntrantRow& entrant) {
    return entrant.is_guest && !entrant.member.empty() ? client.proxy(entrant.name).key().hex()
                                                       : entrant.key;
}

bool bears_on_result(const protocol::Packet& note) {
    return note.as<protocol::Quit>() != nullptr || note.as<protocol::Away>() != nullptr ||
           note.as<protocol::Extend>() != nullptr;
}

bool has_withdrawn_from(Client& client, const StoredEvent& event) {
    const int returns = entrant_of(client, event, event.row.my_number).returns;
    return store::has_mark(client.database, marks::withdrawn_from(event.row.id, returns));
}

club::EventState state_of(Client& client, const StoredEvent& event, std::int64_t since) {
    club::EventState state{.event = event.row};
    for (EntrantRow& row : store::entrants_of(client.database, event.row.id))
        state.entrants.emplace(row.number, std::move(row));
    for (club::PairingLine& line : store::pairing_lines(client.database, event.row.id, since))
        state.pairings.emplace(line.key(), std::move(line));
    return state;
}

bool is_over(Client& client, const StoredEvent& event) {
    if (event.row.is_closed || event.format() == club::Format::ladder) return event.row.is_closed;
    return is_over(facts_of(state_of(client, event), event.format(), 0));
}

void tell_of_event(Client& client, const StoredEvent& event, notice::EventNews news,
                   const std::string& name, const std::string& other) {
    client.tell(notice::AboutEvent{event.row.name, news, name, other});
}

void tell_of_result(Client& client, const StoredEvent& event, const club::PairingLine& pairing) {
    using enum notice::EventNews;
    // In the order of club::Decision.
    constexpr std::array kNews{won, won_on_time, won_by_forfeit, was_awarded, won};
    const notice::EventNews news = pairing.struck_at != 0 ? struck
                                   : pairing.is_open()    ? resumed
                                   : pairing.winner == 0
                                       ? both_withdrew
                                       : kNews.at(static_cast<std::size_t>(pairing.decision));
    const int first = pairing.winner == 0 ? pairing.first : pairing.winner;
    notice::AboutEvent told{event.row.name, news, entrant_of(client, event, first).name,
                            entrant_of(client, event, pairing.other_than(first)).name};
    if (pairing.decision == club::Decision::recorded && news == won) {
        told.score = fmt::format("{}-{}", std::max(pairing.first_score, pairing.second_score),
                                 std::min(pairing.first_score, pairing.second_score));
    }
    client.tell(std::move(told));
}

void tell_of_ending(Client& client, const StoredEvent& event) {
    const club::Event facts =
        facts_of(state_of(client, event), event.format(), event.terms.rules.match_length);
    tell_of_event(client, event, notice::EventNews::over,
                  entrant_of(client, event, winner_of(facts).value_or(0)).name);
}

}  // namespace ldb::app
