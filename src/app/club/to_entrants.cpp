#include "app/club/to_entrants.h"

#include <algorithm>
#include <span>

#include "app/memory/marks.h"
#include "app/outbox/guest_tokens.h"
#include "app/outbox/queue.h"
#include "app/outbox/to_guest.h"
#include "app/table/rate_limits.h"

namespace ldb::app {
namespace {

using protocol::Bulletin;
using protocol::Packet;

template <class Value>
Value parsed_or_none(const std::string& hex) {
    return Value::parse(hex).value_or(Value{});
}

protocol::EntrantLine line_for(const EntrantRow& row) {
    return {row.number, row.name,     row.seed,
            row.rating, row.is_guest, row.answer == EntrantAnswer::withdrawn};
}

protocol::PairingLine line_for(const PairingRow& row) {
    protocol::PairingLine line{.table = parsed_or_none<protocol::Id>(row.table)};
    copy_pairing(row, line);
    return line;
}

Packet sign_bulletin(Client& client, StoredEvent& event, Bulletin bulletin) {
    bulletin.event = event.terms.event.id();
    bulletin.field = event.row.field;
    bulletin.is_closed = event.row.is_closed;
    bulletin.has_fair_places = event.row.has_fair_places;
    Packet packet = Packet::sign(
        {.content = std::move(bulletin), .time = next_revision(client, event)}, client.me);
    store::set_mark(client.database, marks::bulletin(packet.id()));
    return packet;
}

template <class Line>
std::vector<Line> take_front(std::span<const Line>& lines, std::size_t most) {
    const auto front = lines.first(std::min(most, lines.size()));
    lines = lines.subspan(front.size());
    return {front.begin(), front.end()};
}

// `ending` has what only the last of them says.
std::vector<Packet> bulletins_for(Client& client, StoredEvent& event, EntrantRow& reader,
                                  const Bulletin& ending) {
    std::vector<protocol::EntrantLine> entrants;
    for (const EntrantRow& row : store::entrants_of(client.database, event.row.id)) {
        const bool is_in =
            row.answer == EntrantAnswer::accepted || row.answer == EntrantAnswer::withdrawn;
        if (!is_in || row.revision <= reader.told) continue;
        entrants.push_back(line_for(row));
        if (row.number == reader.number)
            entrants.back().key = parsed_or_none<protocol::Key>(row.key);
    }
    std::vector<protocol::PairingLine> pairings;
    for (const PairingRow& row : store::pairings_of(client.database, event.row.id, reader.told))
        pairings.push_back(line_for(row));

    std::span<const protocol::EntrantLine> entrants_left{entrants};
    std::span<const protocol::PairingLine> pairings_left{pairings};
    std::vector<Packet> packets;
    do {
        const bool is_last = entrants_left.size() <= protocol::kMostEntrantLines &&
                             pairings_left.size() <= protocol::kMostPairingLines;
        Bulletin bulletin = is_last ? ending : Bulletin{};
        bulletin.reader = parsed_or_none<protocol::Key>(reader.key);
        bulletin.after = parsed_or_none<protocol::Id>(reader.last_bulletin);
        bulletin.heard = reader.heard;
        bulletin.entrants = take_front(entrants_left, protocol::kMostEntrantLines);
        bulletin.pairings = take_front(pairings_left, protocol::kMostPairingLines);
        packets.push_back(sign_bulletin(client, event, std::move(bulletin)));
        reader.last_bulletin = packets.back().id().hex();
    } while (!entrants_left.empty() || !pairings_left.empty());
    reader.told = event.row.revision;
    store::put_entrant(client.database, reader);
    return packets;
}

bool has_ldb(const EntrantRow& entrant) {
    return entrant.person != 0 && !entrant.is_guest && !entrant.key.empty();
}

void post_packets(Client& client, const StoredEvent& event, const EntrantRow& to,
                  purpose::OfEvent why, std::vector<Packet> packets, const std::string& turn = "") {
    why.event = event.row.id;
    const Cause cause = why.occasion == EventOccasion::message ? Cause::user : Cause::program;
    const Draft draft{std::move(why), std::move(packets), cause, "", turn, client.now()};
    if (!to.entry.empty()) return enqueue(client, load_table(client, to.entry), draft);
    const auto address = Address::parse(
        store::find_person(client.database, to.person).value_or(store::Person{}).address);
    if (address) enqueue(client, *address, draft);
}

// They are worded when they go, so one that still waits will do.
bool are_standings_waiting(Client& client, const EntrantRow& guest) {
    return std::ranges::any_of(store::letters_of(client.database, guest.entry), can_wait);
}

}  // namespace

bool may_answer(Client& client, const EntrantRow& entrant) {
    return Allowance{client, kAnswersToEntrant, entrant.entry}.take();
}

void post_invitation(Client& client, const Table& entry) {
    issue_token(client, entry, entry.them());
    const purpose::ToEntrant why{{entry.terms().event.id().hex(), EventOccasion::invitation}};
    enqueue(client, entry, {why, {entry.log.at(0)}, Cause::user});
}

void post_news(Client& client, StoredEvent& event, int number, EventOccasion occasion,
               const std::string& text) {
    EntrantRow to = entrant_of(client, event, number);
    if (has_ldb(to)) {
        const std::string say =
            occasion == EventOccasion::refusal ? "That cannot be done: " + text + '.' : text;
        return post_packets(client, event, to, {"", occasion, text},
                            bulletins_for(client, event, to, {.say = say}));
    }
    if (to.is_guest && (occasion != EventOccasion::standings || !are_standings_waiting(client, to)))
        post_in_words(client, event, to, occasion, text);
}

void post_in_words(Client& client, const StoredEvent& event, const EntrantRow& to,
                   EventOccasion occasion, const std::string& text) {
    if (to.entry.empty()) return;
    const Table entry = load_table(client, to.entry);
    if (has_guest_stopped(client, entry, entry.them())) return;
    issue_token(client, entry, entry.them());
    enqueue(client, entry,
            {purpose::ToEntrant{{event.row.id, occasion, text}},
             {},
             occasion == EventOccasion::message ? Cause::user : Cause::program});
}

void post_everything(Client& client, StoredEvent& event, int number) {
    EntrantRow to = entrant_of(client, event, number);
    to.told = 0;
    to.last_bulletin.clear();
    store::put_entrant(client.database, to);
    post_news(client, event, number, EventOccasion::standings);
}

void ask_for_bulletins(Client& client, StoredEvent& event, int number, EventOccasion occasion) {
    EntrantRow to = entrant_of(client, event, number);
    if (has_ldb(to))
        post_packets(client, event, to, {"", occasion},
                     bulletins_for(client, event, to, {.asks = true}));
}

int post_to_all(Client& client, StoredEvent& event, EventOccasion occasion,
                const std::string& text) {
    int told = 0;
    for (const EntrantRow& to : store::entrants_of(client.database, event.row.id)) {
        if (to.answer != EntrantAnswer::accepted || to.person == 0 ||
            (event.has_started() && to.seed == 0))
            continue;
        post_news(client, event, to.number, occasion, text);
        ++told;
    }
    return told;
}

void sign_pairing(Client& client, StoredEvent& event, PairingRow& pairing, EventOccasion occasion) {
    Bulletin bulletin{
        .asks = occasion == EventOccasion::question || occasion == EventOccasion::final_notice,
        .pairings = {line_for(pairing)}};
    for (const int number : {pairing.first, pairing.second}) {
        const EntrantRow row = entrant_of(client, event, number);
        protocol::EntrantLine& line = bulletin.entrants.emplace_back(line_for(row));
        line.key = parsed_or_none<protocol::Key>(row.key);
        const auto person = store::find_person(client.database, row.person);
        const auto address = Address::parse(person ? person->address : "");
        line.address = address && !row.is_guest ? *address : client.settings.my_address;
    }
    pairing.proof = {sign_bulletin(client, event, std::move(bulletin)).bytes()};
    store::put_pairing(client.database, pairing);
}

void post_pairing(Client& client, StoredEvent& event, const PairingRow& pairing, int number,
                  EventOccasion occasion, std::vector<Packet> evidence, const std::string& turn) {
    EntrantRow to = entrant_of(client, event, number);
    if (!has_ldb(to)) return;
    evidence.insert(evidence.begin(), stored_packet(pairing.proof.bytes));
    // The standings come along whenever they have changed for this player.
    if (occasion == EventOccasion::pairing || occasion == EventOccasion::result) {
        for (Packet& packet : bulletins_for(client, event, to, {}))
            evidence.push_back(std::move(packet));
    }
    post_packets(client, event, to, {"", occasion}, std::move(evidence), turn);
}

}  // namespace ldb::app
