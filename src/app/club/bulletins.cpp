#include "app/club/bulletins.h"

#include <algorithm>
#include <map>

#include "app/club/event_tables.h"
#include "app/club/fold.h"
#include "app/club/members.h"
#include "app/club/membership.h"
#include "app/club/to_entrants.h"
#include "app/memory/facts.h"
#include "app/memory/marks.h"
#include "app/play/catch_up.h"
#include "app/play/conclude.h"
#include "app/table/people.h"

namespace ldb::app {
namespace {

using notice::EventNews;
using protocol::Bulletin;
using protocol::Packet;
using store::Standing;

// What a bulletin does not say of a line stays as it is here.
club::Chapter chapter_in(Client& client, const StoredEvent& event, const Bulletin& bulletin) {
    club::Chapter chapter{.event = event.row, .pairings = bulletin.pairings};
    chapter.event.field = bulletin.field;
    chapter.event.is_closed = bulletin.is_closed;
    chapter.event.has_fair_places |= bulletin.has_fair_places;
    chapter.event.revision = bulletin.revision;
    for (const protocol::ListedEntrant& listed : bulletin.entrants) {
        club::EntrantLine& line =
            chapter.entrants.emplace_back(entrant_of(client, event, listed.number));
        line.answer = listed.has_withdrawn ? EntrantAnswer::withdrawn : EntrantAnswer::accepted;
        line.seed = listed.seed;
        line.is_guest = listed.is_guest;
        line.returns = listed.returns;
        line.revision = listed.revision;
    }
    return chapter;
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
class Tidings {
public:
    Tidings(Client& client, StoredEvent& event)
        : client_{client},
          event_{event},
          had_started_{event.has_started()},
          was_over_{is_over(client, event)},
          me_before_{entrant_of(client, event, event.row.my_number)} {}

    void take(const Packet& packet) {
        const Bulletin& bulletin = *packet.as<Bulletin>();
        const Folded folded = fold(client_, event_, chapter_in(client_, event_, bulletin));
        for (const auto& [before, after] : folded.pairings) touched_.try_emplace(after.id, before);
        for (const protocol::ListedEntrant& listed : bulletin.entrants) take_card(listed);
        if (bulletin.reader.empty()) {
            for (const club::PairingLine& line : bulletin.pairings) take_proof(line, packet);
        }
        if (bulletin.reader == client_.me.key()) take_words(packet);
    }

    void finish() {
        store::put_event(client_.database, event_.row);
        EntrantRow me = entrant_of(client_, event_, event_.row.my_number);
        if (!latest_.empty()) {
            me.last_bulletin = latest_;
            store::note_told(client_.database, me);
        }
        tell_of_my_entry(me);
        if (event_.has_started() && !had_started_)
            tell_of_event(client_, event_, EventNews::started);
        for (const auto& [id, before] : touched_) {
            PairingRow pairing = store::find_pairing(client_.database, id).value();
            if (pairing.has(event_.row.my_number) && !me.is_guest) follow(before, pairing);
        }
        if (is_asked_) return_bulletins(client_, event_);
        if (has_gap_) send_request(client_, event_, {protocol::Request::Wish::standings});
        if (!was_over_ && is_over(client_, event_)) tell_of_ending(client_, event_);
    }

private:
    void take_card(const protocol::ListedEntrant& listed) {
        EntrantRow row = entrant_of(client_, event_, listed.number);
        const bool is_later = listed.card_revision >= row.card_revision;
        if (!listed.key.empty()) row.key = listed.key.hex();
        if (!listed.address.empty() && (row.address.empty() || is_later))
            row.address = listed.address.text();
        if (listed.key == client_.me.key()) event_.row.my_number = listed.number;
        if (is_later) {
            row.name = listed.name;
            row.rating = listed.rating;
            row.card_revision = listed.card_revision;
        }
        store::put_entrant(client_.database, row);
    }

    void take_proof(const club::PairingLine& line, const Packet& packet) {
        PairingRow row = pairing_of(client_, event_, line.key());
        if (row.stamp == 0) return;
        touched_.try_emplace(row.id, row);
        const bool is_behind = supersedes(row, line);
        if (!is_behind || row.watch.proof.bytes.empty()) row.watch.proof = {packet.bytes()};
        // A director who says less than before has been restored, and needs my report.
        if (packet.as<Bulletin>()->asks || (is_behind && packet->time > row.revision))
            row.watch.asked_at = std::max(row.watch.asked_at, packet->time);
        store::put_watch(client_.database, row);
    }

    void take_words(const Packet& packet) {
        const Bulletin& bulletin = *packet.as<Bulletin>();
        event_.row.heard = std::max(event_.row.heard, bulletin.heard);
        if (bulletin.obstacle != club::Obstacle::none) {
            client_.tell(
                notice::ChallengeRefused{event_.row.name, bulletin.obstacle, bulletin.say});
        } else if (!bulletin.say.empty()) {
            client_.tell(notice::Said{event_.director + ", directing " + event_.row.name + ',',
                                      bulletin.say});
        }
        is_asked_ |= bulletin.asks;
        has_gap_ = !bulletin.after.empty() &&
                   (has_gap_ || store::serial_of(client_.database, bulletin.after.hex()) == 0);
        if (packet->time <= event_.row.told) return;
        event_.row.told = packet->time;
        latest_ = packet.id().hex();
    }

    void tell_of_my_entry(const EntrantRow& me) {
        const bool is_in = !event_.has_started() || me.seed > 0;
        if (me.answer == me_before_.answer) return;
        tell_of_event(client_, event_,
                      me.answer == EntrantAnswer::withdrawn           ? EventNews::withdrawn
                      : me.is_guest                                   ? EventNews::plays_as_guest
                      : me_before_.answer == EntrantAnswer::withdrawn ? EventNews::reinstated
                      : is_in                                         ? EventNews::entered
                                                                      : EventNews::too_late,
                      me.name);
    }

    void follow(const PairingRow& before, PairingRow& pairing) {
        const auto tell = [&](EventNews news) {
            tell_of_event(client_, event_, news, entrant_of(client_, event_, pairing.first).name,
                          entrant_of(client_, event_, pairing.second).name);
        };
        const bool is_corrected = pairing.corrections != before.corrections && pairing.began != 0;
        if (is_corrected || (pairing.has_result() && !before.has_result())) {
            tell_of_result(client_, event_, pairing);
        } else if (pairing.is_open() && before.stamp == 0) {
            tell(EventNews::paired);
        } else if (pairing.is_open() && pairing.extra_time > before.extra_time) {
            tell(EventNews::given_time);
        }
        if (!pairing.watch.proof.bytes.empty()) open_event_table(client_, event_, pairing);
        auto table = table_of_pairing(client_, pairing);
        if (!table) return;
        // A move may have been set aside for coming after the end.
        if (is_corrected && pairing.is_open()) absorb(client_, *table, {}, Arrival::from_archive);
        if (table->has_gap && pairing.notice_ends != 0 &&
            pairing.notice_length == table->log.size())
            lift_gap(client_, *table);
        conclude(client_, *table, SeenBy::nobody);
    }

    Client& client_;
    StoredEvent& event_;
    bool had_started_;
    bool was_over_;
    EntrantRow me_before_;
    // Each pairing as it was before.
    std::map<std::string, PairingRow> touched_;
    std::string latest_;
    bool is_asked_ = false;
    bool has_gap_ = false;
};

// One who was added after the backup can be reached only if a bulletin has their address.
void recall_member(Client& client, StoredEvent& event, const protocol::ListedEntrant& listed) {
    EntrantRow entrant = entrant_of(client, event, listed.number);
    const bool is_me = listed.key == client.me.key();
    if (entrant.member.empty()) {
        entrant.member = is_me ? club::kDirector : new_member_id(event, listed.number);
        if (!is_me) tell_of_event(client, event, EventNews::forgotten, listed.name);
    }
    MemberRow member = store::find_member(client.database, entrant.member)
                           .value_or(MemberRow{{entrant.member}, listed.name});
    if (member.is_forgotten) return;
    if (member.person == 0 && !listed.is_guest && !listed.address.empty() && !is_me) {
        member.person = approve_player(client, listed.key, {listed.name, listed.address}).id;
        store::put_on_agenda(client.database, Subject::event, event.row.id);
    }
    store::put_member(client.database, member);
    if (entrant.key.empty() && !listed.is_guest && !listed.key.empty())
        entrant.key = listed.key.hex();
    link_to_member(client, entrant);
    if (is_me && std::exchange(event.row.my_number, listed.number) == 0)
        store::put_event(client.database, event.row);
}

// The director's own lines come back in members' reports. They are news only to a game file that
// has been restored from a backup, with no folder to bring it up to date. Returns whether they are.
bool recall(Client& client, StoredEvent& event, const Bulletin& bulletin) {
    club::Chapter chapter = chapter_in(client, event, bulletin);
    // A notice is given anew, since its answer may have been forgotten too.
    for (club::PairingLine& line : chapter.pairings) line.notice_ends = 0;
    std::erase_if(chapter.pairings, [&](const club::PairingLine& line) {
        const auto is_known = [&](int number) {
            return std::ranges::count(chapter.entrants, number, &club::EntrantLine::number) > 0 ||
                   store::find_entrant(client.database, event.row.id, number);
        };
        return !is_known(line.first) || !is_known(line.second);
    });
    const Folded folded = fold(client, event, chapter);
    for (const protocol::ListedEntrant& listed : bulletin.entrants) {
        if (!folded.is_empty() || !listed.key.empty()) recall_member(client, event, listed);
    }
    for (const auto& [before, after] : folded.entrants)
        store::put_on_agenda(client.database, Subject::table, after.entry);
    for (auto [before, pairing] : folded.pairings) {
        pairing.watch.asked_at = client.now();
        store::put_watch(client.database, pairing);
        store::put_on_agenda(client.database, Subject::pairing, pairing.id);
        if (auto table = table_of_pairing(client, pairing))
            conclude(client, *table, SeenBy::nobody);
    }
    return !folded.is_empty();
}

void take_own_bulletins(Client& client, StoredEvent& event, std::vector<Packet>& packets) {
    // They are not stored, since they have names that may have to be erased.
    std::erase_if(packets, [&](const Packet& packet) {
        return !store::set_mark(client.database, marks::bulletin(packet.id()));
    });
    bool has_recalled = false;
    for (const Packet& packet : packets)
        has_recalled |= recall(client, event, *packet.as<Bulletin>());
    if (!has_recalled) return;
    store::set_fact(client.database, facts::restatement_due());
    store::put_on_agenda(client.database, Subject::event, event.row.id);
    // Each member may know something else that was lost.
    const std::string prompt = packets.back().id().hex();
    for (const EntrantRow& entrant : store::entrants_of(client.database, event.row.id)) {
        const auto asked =
            marks::asked_for_bulletins(event.row.id, entrant.number, client.now() / kDay);
        if (store::set_mark(client.database, asked))
            ask_for_bulletins(client, event, entrant.number, {EventOccasion::question, prompt});
    }
    // Now, so that their players' packets in the same mail find them.
    for (PairingRow& pairing : store::pairings_of(client.database, event.row.id))
        open_event_table(client, event, pairing);
}

void take_for_event(Client& client, StoredEvent& event, std::vector<Packet> packets) {
    std::erase_if(packets, [&](const Packet& packet) {
        const bool is_genuine = packet->key == event.terms.event.director;
        if (!event.is_mine() || !is_genuine)
            store_packet(client, packet, event.row.id,
                         is_genuine ? Standing::note : Standing::refused);
        return !is_genuine;
    });
    if (packets.empty()) return;
    std::ranges::sort(packets, {}, [](const Packet& packet) { return packet->time; });
    if (event.is_mine()) return take_own_bulletins(client, event, packets);
    Tidings tidings{client, event};
    for (const Packet& packet : packets) tidings.take(packet);
    tidings.finish();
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
