#include "app/club/bulletins.h"

#include <algorithm>
#include <map>
#include <set>

#include "app/club/event_tables.h"
#include "app/club/membership.h"
#include "app/club/progress.h"
#include "app/club/to_entrants.h"
#include "app/memory/marks.h"
#include "app/play/conclude.h"
#include "app/table/people.h"
#include "club/pairing.h"
#include "club/standings.h"

namespace ldb::app {
namespace {

using notice::EventNews;
using protocol::Bulletin;
using protocol::Packet;
using store::Standing;

bool is_sound(const protocol::PairingLine& line) {
    return line.first != line.second &&
           (line.winner == 0 || line.winner == line.first || line.winner == line.second);
}

bool has_result(const protocol::PairingLine& line) {
    return line.winner != 0 || line.decided_at != 0;
}

PairingRow row_for(Client& client, const StoredEvent& event, const protocol::PairingLine& line) {
    const std::string id =
        pairing_id(event.terms.event.id(), line.round, line.first, line.second).hex();
    return store::find_pairing(client.database, id)
        .value_or(PairingRow{.id = id, .event = event.row.id});
}

// The director has asked both players, and nothing lies beyond my head. An opponent must not be
// able to keep me from moving with a packet that follows nothing.
void lift_gap(Client& client, Table& table) {
    for (const Packet& packet : stored_packets(client, table.row.id, Standing::loose)) {
        if (!is_note(packet->content))
            store::set_standing(client.database, packet.id().hex(), Standing::aside);
    }
    table.has_gap = false;
}

// One reading of a member's new bulletins.
class News {
public:
    News(Client& client, StoredEvent& event)
        : client_{client}, event_{event}, was_over_{club::is_over(facts_of(client, event))} {}

    void take(const Packet& packet) {
        const Bulletin& bulletin = *packet.as<Bulletin>();
        if (bulletin.field > 0 && !event_.has_started())
            tell_of_event(client_, event_, EventNews::started);
        event_.row.field = std::max(event_.row.field, bulletin.field);
        event_.row.is_closed |= bulletin.is_closed;
        event_.row.has_fair_places |= bulletin.has_fair_places;
        for (const protocol::EntrantLine& line : bulletin.entrants) take(line, packet->time);
        for (const protocol::PairingLine& line : bulletin.pairings) {
            if (is_sound(line)) take(line, packet);
        }
        if (bulletin.reader != client_.me.key()) return;
        event_.row.heard = std::max(event_.row.heard, bulletin.heard);
        if (!bulletin.say.empty())
            client_.tell(notice::Said{event_.director + ", directing " + event_.row.name + ',',
                                      bulletin.say});
        is_asked_ |= bulletin.asks;
        has_gap_ = !bulletin.after.empty() &&
                   (has_gap_ || store::serial_of(client_.database, bulletin.after.hex()) == 0);
        if (packet->time <= event_.row.revision) return;
        event_.row.revision = packet->time;
        latest_ = packet.id().hex();
    }

    void finish() {
        store::put_event(client_.database, event_.row);
        if (auto me = store::find_entrant(client_.database, event_.row.id, event_.row.my_number);
            me && !latest_.empty()) {
            me->last_bulletin = latest_;
            store::put_entrant(client_.database, *me);
        }
        for (const auto& [id, before] : changed_) {
            PairingRow pairing = store::find_pairing(client_.database, id).value();
            if (pairing.first == event_.row.my_number || pairing.second == event_.row.my_number)
                follow(before, pairing);
        }
        if (is_asked_) return_bulletins(client_, event_);
        if (has_gap_) send_request(client_, event_, {protocol::Request::Wish::standings});
        if (const club::Event facts = facts_of(client_, event_); !was_over_ && club::is_over(facts))
            tell_of_event(client_, event_, EventNews::over,
                          entrant_of(client_, event_, winner_of(facts).value_or(0)).name);
    }

private:
    void take(const protocol::EntrantLine& line, protocol::Time revision) {
        EntrantRow row = entrant_of(client_, event_, line.number);
        const EntrantAnswer before = row.answer;
        if (!line.key.empty()) row.key = line.key.hex();
        if (!line.address.empty() && (row.address.empty() || revision > row.revision))
            row.address = line.address.text();
        if (line.key == client_.me.key()) event_.row.my_number = line.number;
        row.seed = std::max(row.seed, line.seed);
        if (revision > row.revision) {
            row.name = line.name;
            row.rating = line.rating;
            row.is_guest = line.is_guest;
            row.answer = line.has_withdrawn ? EntrantAnswer::withdrawn : EntrantAnswer::accepted;
            row.revision = revision;
        }
        store::put_entrant(client_.database, row);
        if (line.number != event_.row.my_number || row.answer == before) return;
        const bool is_in = !event_.has_started() || row.seed > 0;
        tell_of_event(client_, event_,
                      line.has_withdrawn ? EventNews::withdrawn
                      : is_in            ? EventNews::entered
                                         : EventNews::too_late,
                      row.name);
    }

    void take(const protocol::PairingLine& line, const Packet& packet) {
        const Bulletin& bulletin = *packet.as<Bulletin>();
        PairingRow row = row_for(client_, event_, line);
        changed_.try_emplace(row.id, row);
        const bool is_later = packet->time > row.revision;
        // A result stands, even if a restored director has forgotten it.
        const bool is_taken =
            row.is_open() ? is_later || has_result(line) : is_later && has_result(line);
        if (is_taken) {
            copy_pairing(line, row);
            row.revision = std::max(row.revision, packet->time);
            if (!line.table.empty() && !store::find_table(client_.database, row.table))
                row.table = line.table.hex();
        }
        if (bulletin.reader.empty()) {
            if (is_taken || row.proof.bytes.empty()) row.proof = {packet.bytes()};
            if (bulletin.asks || (is_later && !is_taken))
                row.asked_at = std::max(row.asked_at, packet->time);
        }
        store::put_pairing(client_.database, row);
    }

    void follow(const PairingRow& before, PairingRow& pairing) {
        const auto tell = [&](EventNews news) {
            tell_of_event(client_, event_, news, entrant_of(client_, event_, pairing.first).name,
                          entrant_of(client_, event_, pairing.second).name);
        };
        if (pairing.winner != before.winner || pairing.is_open() != before.is_open())
            tell_of_result(client_, event_, pairing);
        if (pairing.is_open() && before.round == 0) tell(EventNews::paired);
        if (pairing.is_open() && pairing.extra_time > before.extra_time)
            tell(EventNews::given_time);
        if (!pairing.proof.bytes.empty()) open_event_table(client_, event_, pairing);
        auto table = table_of_pairing(client_, pairing);
        if (!table) return;
        if (table->has_gap && pairing.notice_ends != 0 &&
            pairing.notice_length == table->log.size())
            lift_gap(client_, *table);
        conclude(client_, *table, SeenBy::nobody);
    }

    Client& client_;
    StoredEvent& event_;
    bool was_over_;
    // Each pairing as it was before.
    std::map<std::string, PairingRow> changed_;
    std::string latest_;
    bool is_asked_ = false;
    bool has_gap_ = false;
};

void recall_entrant(Client& client, StoredEvent& event, const protocol::EntrantLine& line) {
    auto row = store::find_entrant(client.database, event.row.id, line.number);
    if (!row) {
        row = {.event = event.row.id, .number = line.number};
        tell_of_event(client, event, EventNews::forgotten, line.name);
    }
    // One who was added after the backup can be reached only if a bulletin has their address.
    if (row->person == 0 && !line.is_guest && !line.address.empty() && line.key != client.me.key())
        row->person = approve_player(client, line.key, {line.name, line.address}).id;
    if (line.key == client.me.key()) event.row.my_number = line.number;
    if (row->seed == 0) row->seed = line.seed;
    if (row->rating == 0) row->rating = line.rating;
    if (row->answer == EntrantAnswer::none) {
        row->answer = EntrantAnswer::accepted;
        row->name = line.name;
        row->is_guest = line.is_guest;
    }
    if (line.has_withdrawn) row->answer = EntrantAnswer::withdrawn;
    if (row->key.empty() && (line.is_guest || !line.key.empty()))
        row->key = (line.is_guest ? client.proxy(line.name).key() : line.key).hex();
    revise(client, event, *row);
}

void recall_pairing(Client& client, StoredEvent& event, const protocol::PairingLine& line) {
    PairingRow row = row_for(client, event, line);
    const bool has_begun_since = row.asked_at == 0 && row.is_open() && line.is_version2;
    const bool is_news = row.round == 0 || has_begun_since ||
                         (row.is_open() && (has_result(line) || line.extra_time > row.extra_time));
    if (!is_news || !store::find_entrant(client.database, event.row.id, line.first) ||
        !store::find_entrant(client.database, event.row.id, line.second))
        return;
    copy_pairing(line, row);
    if (row.table.empty() && !line.table.empty()) row.table = line.table.hex();
    // A notice is given anew, since its answer may have been forgotten too.
    row.notice_ends = 0;
    row.asked_at = client.now();
    row.due = store::kAtOnce;
    revise(client, event, row);
    if (auto table = table_of_pairing(client, row)) conclude(client, *table, SeenBy::nobody);
}

// Takes up what this game file had signed and has forgotten.
void recall(Client& client, StoredEvent& event, const std::vector<Packet>& packets) {
    std::set<std::string> readers_with_more;
    bool has_recalled = false;
    for (const Packet& packet : packets) {
        if (!store::set_mark(client.database, marks::bulletin(packet.id()))) continue;
        const Bulletin& bulletin = *packet.as<Bulletin>();
        has_recalled = true;
        event.row.revision = std::max(event.row.revision, packet->time);
        event.row.field = std::max(event.row.field, bulletin.field);
        event.row.is_closed |= bulletin.is_closed;
        for (const protocol::EntrantLine& line : bulletin.entrants)
            recall_entrant(client, event, line);
        for (const protocol::PairingLine& line : bulletin.pairings)
            recall_pairing(client, event, line);
        if (!bulletin.after.empty() &&
            !store::has_mark(client.database, marks::bulletin(bulletin.after)))
            readers_with_more.insert(bulletin.reader.hex());
    }
    if (!has_recalled) return;
    store::put_event(client.database, event.row);
    const bool lacks_draw = !has_whole_draw(facts_of(client, event));
    for (const EntrantRow& entrant : store::entrants_of(client.database, event.row.id)) {
        if ((lacks_draw || readers_with_more.contains(entrant.key)) && may_answer(client, entrant))
            ask_for_bulletins(client, event, entrant.number, EventOccasion::question);
    }
    // Now, so that their players' packets in the same mail find them.
    for (PairingRow& pairing : store::pairings_of(client.database, event.row.id))
        open_event_table(client, event, pairing);
    rerate(client, event);
    advance_event(client, event);
}

void take_for_event(Client& client, StoredEvent& event, std::vector<Packet> packets) {
    std::erase_if(packets, [&](const Packet& packet) {
        const bool is_genuine = packet->key == event.terms.event.director;
        store_packet(client, packet, event.row.id, is_genuine ? Standing::note : Standing::refused);
        return !is_genuine;
    });
    if (packets.empty()) return;
    std::ranges::sort(packets, {}, [](const Packet& packet) { return packet->time; });
    if (event.is_mine()) return recall(client, event, packets);
    News news{client, event};
    for (const Packet& packet : packets) news.take(packet);
    news.finish();
}

}  // namespace

void take_bulletins(Client& client, std::vector<Packet>& packets) {
    std::map<std::string, std::vector<Packet>> by_event;
    std::erase_if(packets, [&](const Packet& packet) {
        const auto* bulletin = packet.as<Bulletin>();
        if (bulletin != nullptr) by_event[bulletin->event.hex()].push_back(packet);
        return bulletin != nullptr;
    });
    for (auto& [id, bulletins] : by_event) {
        if (auto event = load_event(client, id)) {
            take_for_event(client, *event, std::move(bulletins));
            continue;
        }
        for (const Packet& packet : bulletins)
            store_packet(client, packet, id, Standing::orphan, store::Scope::early);
    }
}

void take_early_bulletins(Client& client, StoredEvent& event) {
    take_for_event(client, event,
                   stored_packets(client, event.row.id, Standing::orphan, store::Scope::early));
}

}  // namespace ldb::app
