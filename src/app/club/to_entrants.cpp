#include "app/club/to_entrants.h"

#include <algorithm>
#include <span>

#include "app/club/fold.h"
#include "app/club/ratings.h"
#include "app/outbox/guest_tokens.h"
#include "app/outbox/queue.h"
#include "app/outbox/tickets.h"
#include "app/outbox/to_guest.h"
#include "app/table/rate_limits.h"
#include "base/format.h"

namespace ldb::app {
namespace {

using protocol::Bulletin;
using protocol::Packet;

protocol::Key key_or_none(const std::string& hex) {
    return protocol::Key::parse(hex).value_or(protocol::Key{});
}

protocol::ListedEntrant listing_of(const EntrantRow& row) {
    return {.number = row.number,
            .name = row.name,
            .seed = row.seed,
            .rating = row.rating,
            .is_guest = row.is_guest,
            .has_withdrawn = row.answer == EntrantAnswer::withdrawn,
            .returns = row.returns,
            .revision = row.revision,
            .card_revision = row.card_revision};
}

Packet sign_bulletin(Client& client, const StoredEvent& event, Bulletin bulletin) {
    bulletin.event = event.terms.event.id();
    bulletin.field = event.row.field;
    bulletin.is_closed = event.row.is_closed;
    bulletin.has_fair_places = event.row.has_fair_places;
    bulletin.revision = event.row.revision;
    return Packet::sign({.content = std::move(bulletin), .time = next_stamp(client, event.row.id)},
                        client.me);
}

template <class Line>
std::vector<Line> take_front(std::span<const Line>& lines, std::size_t most) {
    const auto front = lines.first(std::min(most, lines.size()));
    lines = lines.subspan(front.size());
    return {front.begin(), front.end()};
}

protocol::Time latest_note_from(Client& client, const EntrantRow& reader) {
    protocol::Time latest = 1;
    for (const Packet& note : stored_packets(client, reader.entry, store::Standing::note)) {
        if (note->key.hex() == reader.key) latest = std::max(latest, note->time);
    }
    return latest;
}

// `ending` has what only the last of them says. The caller stores what the reader has been told.
std::vector<Packet> bulletins_for(Client& client, const StoredEvent& event, EntrantRow& reader,
                                  const Bulletin& ending) {
    rerate(client, event);
    std::vector<protocol::ListedEntrant> entrants;
    for (const EntrantRow& row : store::entrants_of(client.database, event.row.id, reader.told)) {
        if (row.answer != EntrantAnswer::accepted && row.answer != EntrantAnswer::withdrawn)
            continue;
        entrants.push_back(listing_of(row));
        if (row.number == reader.number) entrants.back().key = key_or_none(reader.key);
    }
    const std::vector<PairingRow> rows =
        store::pairings_of(client.database, event.row.id, reader.told);
    const std::vector<club::PairingLine> pairings{rows.begin(), rows.end()};

    std::span<const protocol::ListedEntrant> entrants_left{entrants};
    std::span<const club::PairingLine> pairings_left{pairings};
    const protocol::Time heard = latest_note_from(client, reader);
    std::vector<Packet> packets;
    do {
        const bool is_last = entrants_left.size() <= protocol::kMostEntrantLines &&
                             pairings_left.size() <= protocol::kMostPairingLines;
        Bulletin bulletin = is_last ? ending : Bulletin{};
        bulletin.reader = key_or_none(reader.key);
        bulletin.after = protocol::Id::parse(reader.last_bulletin).value_or(protocol::Id{});
        bulletin.heard = heard;
        bulletin.entrants = take_front(entrants_left, protocol::kMostEntrantLines);
        bulletin.pairings = take_front(pairings_left, protocol::kMostPairingLines);
        packets.push_back(sign_bulletin(client, event, std::move(bulletin)));
        reader.last_bulletin = packets.back().id().hex();
    } while (!entrants_left.empty() || !pairings_left.empty());
    reader.told = packets.back()->time;
    return packets;
}

bool has_ldb(const EntrantRow& entrant) {
    return entrant.person != 0 && !entrant.is_guest && !entrant.key.empty();
}

std::string key_for(const EntrantRow& to, const Errand& errand) {
    return letter_key(fmt::format("{} {} {} {} {}", to.event, to.number,
                                  static_cast<int>(errand.occasion), errand.prompt, errand.text));
}

Draft draft_for(const Client& client, const EntrantRow& to, const Errand& errand) {
    const bool is_by_user =
        errand.occasion == EventOccasion::message || errand.occasion == EventOccasion::invitation;
    return {.purpose = purpose::OfEvent{to.event, errand.occasion, errand.text, to.number,
                                        errand.obstacle},
            .cause = is_by_user ? Cause::user : Cause::program,
            .key = key_for(to, errand),
            .waits_since = client.now()};
}

Draft draft_in_words(const Client& client, const EntrantRow& to, const Errand& errand) {
    Draft draft = draft_for(client, to, errand);
    draft.purpose = purpose::ToEntrant{std::get<purpose::OfEvent>(draft.purpose)};
    return draft;
}

void post_packets(Client& client, const EntrantRow& to, const Draft& draft) {
    if (const auto entry = entry_of(client, to)) return enqueue(client, *entry, draft);
    const auto address = Address::parse(
        store::find_person(client.database, to.person).value_or(store::Person{}).address);
    if (address) enqueue(client, *address, draft);
}

void post_bulletins(Client& client, const StoredEvent& event, EntrantRow to, Draft draft,
                    const Bulletin& ending) {
    if (is_written(client, draft.key)) return;
    for (Packet& packet : bulletins_for(client, event, to, ending))
        draft.packets.push_back(std::move(packet));
    store::note_told(client.database, to);
    post_packets(client, to, draft);
}

// They are worded when they go, so the latest will do.
void drop_waiting_standings(Client& client, const EntrantRow& guest) {
    for (const store::Letter& letter : store::letters_of(client.database, guest.entry)) {
        if (can_wait(letter)) store::remove_letter(client.database, letter.id);
    }
}

}  // namespace

bool may_answer(Client& client, const EntrantRow& entrant) {
    return Allowance{client, kAnswersToEntrant, entrant.entry}.take();
}

void post_invitation(Client& client, const EntrantRow& to, const std::string& prompt) {
    const auto entry = entry_of(client, to);
    if (!entry || store::count_letters(client.database, to.entry) > 0) return;
    issue_token(client, *entry, entry->them());
    enqueue(client, *entry, draft_in_words(client, to, {EventOccasion::invitation, prompt}));
}

void post_news(Client& client, const StoredEvent& event, int number, const Errand& errand) {
    const EntrantRow to = entrant_of(client, event, number);
    if (has_ldb(to)) {
        return post_bulletins(client, event, to, draft_for(client, to, errand),
                              {.say = errand.text, .obstacle = errand.obstacle});
    }
    if (!to.is_guest || is_written(client, key_for(to, errand))) return;
    if (errand.occasion == EventOccasion::standings) drop_waiting_standings(client, to);
    post_in_words(client, to, errand);
}

void post_in_words(Client& client, const EntrantRow& to, const Errand& errand) {
    const auto entry = entry_of(client, to);
    if (!entry || has_guest_stopped(client, *entry, entry->them())) return;
    issue_token(client, *entry, entry->them());
    enqueue(client, *entry, draft_in_words(client, to, errand));
}

void post_everything(Client& client, const StoredEvent& event, int number,
                     const std::string& prompt) {
    store::note_told(client.database, {{number}, event.row.id});
    post_news(client, event, number, {EventOccasion::standings, prompt});
}

void post_to_guests_ldb(Client& client, const StoredEvent& event, EntrantRow guest) {
    guest.told = 0;
    guest.last_bulletin.clear();
    post_bulletins(client, event, guest,
                   draft_for(client, guest, {EventOccasion::plays_as_guest, guest.key}), {});
}

void ask_for_bulletins(Client& client, const StoredEvent& event, int number, const Errand& errand) {
    const EntrantRow to = entrant_of(client, event, number);
    if (has_ldb(to))
        post_bulletins(client, event, to, draft_for(client, to, errand), {.asks = true});
}

int post_to_all(Client& client, const StoredEvent& event, const Errand& errand) {
    int told = 0;
    for (const EntrantRow& to : store::entrants_of(client.database, event.row.id)) {
        if (to.answer != EntrantAnswer::accepted || to.person == 0 ||
            (event.has_started() && to.seed == 0))
            continue;
        post_news(client, event, to.number, errand);
        ++told;
    }
    return told;
}

void sign_pairing(Client& client, const StoredEvent& event, PairingRow& pairing,
                  EventOccasion occasion) {
    rerate(client, event);
    Bulletin bulletin{.asks = occasion == EventOccasion::question ||
                              occasion == EventOccasion::final_notice ||
                              (occasion == EventOccasion::corrected && pairing.is_open()),
                      .pairings = {pairing}};
    // A guest who has been renamed since keeps the key that their table began with.
    const auto begun_with = store::find_packet(client.database, pairing.table_id());
    for (const int number : {pairing.first, pairing.second}) {
        const EntrantRow row = entrant_of(client, event, number);
        protocol::ListedEntrant& listed = bulletin.entrants.emplace_back(listing_of(row));
        listed.key = row.is_guest && begun_with ? stored_packet(begun_with->bytes.bytes)->key
                                                : key_or_none(key_of(client, row));
        const auto person = store::find_person(client.database, row.person);
        const auto address = Address::parse(person ? person->address : "");
        listed.address = address && !row.is_guest ? *address : client.settings.my_address;
    }
    pairing.watch.proof = {sign_bulletin(client, event, std::move(bulletin)).bytes()};
    store::put_watch(client.database, pairing);
}

void tell_players(Client& client, const StoredEvent& event, PairingRow& pairing,
                  const Errand& errand, const std::vector<Packet>& evidence,
                  const Summons& summons) {
    bool is_signed = false;
    for (const int number : {pairing.first, pairing.second}) {
        const EntrantRow to = entrant_of(client, event, number);
        if (!has_ldb(to)) continue;
        if (!std::exchange(is_signed, true)) sign_pairing(client, event, pairing, errand.occasion);
        Draft draft = draft_for(client, to, {errand.occasion, errand.prompt, pairing.id});
        draft.packets = {stored_packet(pairing.watch.proof.bytes)};
        draft.packets.insert(draft.packets.end(), evidence.begin(), evidence.end());
        if (number == summons.number) draft.turn = summons.turn;
        // The standings come along whenever they have changed for this player.
        const bool has_standings = errand.occasion == EventOccasion::pairing ||
                                   errand.occasion == EventOccasion::result ||
                                   errand.occasion == EventOccasion::corrected;
        has_standings ? post_bulletins(client, event, to, std::move(draft), {})
                      : post_packets(client, to, draft);
    }
}

}  // namespace ldb::app
