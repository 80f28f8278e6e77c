#include "app/club/entries.h"

#include <algorithm>
#include <utility>

#include "app/club/event_tables.h"
#include "app/club/holidays.h"
#include "app/club/to_entrants.h"
#include "app/club/upgrades.h"
#include "app/club/wishes.h"
#include "app/outbox/guest_tokens.h"
#include "app/outbox/to_guest.h"
#include "app/play/acceptance.h"
#include "app/play/autoplay.h"
#include "app/play/conclude.h"
#include "app/table/ending.h"
#include "app/table/people.h"
#include "club/decisions.h"
#include "store/folder.h"
#include "store/packets.h"

namespace ldb::app {
namespace {

using club::News;
using protocol::Packet;
using rules::Side;

// Calls `change` with each table at which that guest sits here, and their side at it.
void for_tables_of_guest(Client& client, const StoredEvent& event, int number, const auto& change) {
    if (auto entry = entry_of(client, entrant_of(client, event, number)))
        change(*entry, Side::second);
    for (const PairingRow& pairing : store::pairings_with(client.database, event.row.id, number)) {
        if (auto table = pairing.is_open() ? table_of_pairing(client, pairing) : std::nullopt)
            change(*table, entrant_at(pairing, Side::first) == number ? Side::first : Side::second);
    }
}

// Nobody plays twice in one event: not by one ldb, and not as two members who have been merged.
bool turn_away_twin(Minutes& minutes, const StoredEvent& event, club::EntrantLine entrant,
                    const std::string& key) {
    club::Draft& draft = minutes.draft(event);
    const MemberList& members = minutes.members();
    const std::string root = members[entrant.member].root();
    const auto is_twin = [&](const auto& numbered) {
        const club::EntrantLine& other = numbered.second;
        const bool plays = other.answer == EntrantAnswer::accepted || other.seed > 0;
        return other.number != entrant.number && ((!key.empty() && other.key == key) ||
                                                  (plays && members[other.member].root() == root));
    };
    if (std::ranges::none_of(draft.state().entrants, is_twin)) return false;
    entrant.answer = EntrantAnswer::declined;
    draft.put(entrant, News::Kind::entered_twice);
    return true;
}

// One look at an entry.
class EntryReview {
public:
    EntryReview(Client& client, Minutes& minutes, const StoredEvent& event, Table& entry,
                EntrantRow entrant)
        : client_{client},
          minutes_{minutes},
          event_{event},
          entry_{entry},
          entrant_{std::move(entrant)} {}

    bool run() && {
        keep_entry_in_step();
        if (entrant_.answer == EntrantAnswer::none) {
            take_answer();
        } else if (has_ldb_accepted() && entrant_.key.empty() && entrant_.seed > 0) {
            // A restored game file has heard from a bulletin that they play.
            club::EntrantLine line = draft().entrant(entrant_.number);
            line.key = entry_.state().seats.second.key.hex();
            draft().put(line);
        }
        if (has_ldb_accepted() && entrant_.answer != EntrantAnswer::declined &&
            entrant_.answer != EntrantAnswer::none)
            take_requests();
        for (const Wish& wish : wishes_of(client_, event_, entrant_.number)) {
            if (!is_met(client_, wish)) grant(wish);
        }
        if (has_guest_stopped(client_, entry_, entry_.them()) &&
            entrant_.answer == EntrantAnswer::accepted && !is_over(client_, event_))
            withdraw(draft(), entrant_.number);
        wake_what_waits();
        return has_decided_;
    }

private:
    club::Draft& draft() {
        has_decided_ = true;
        return minutes_.draft(event_);
    }

    [[nodiscard]] bool has_ldb_accepted() const {
        return entry_.log.size() > 1 && entry_.their_seat().exchanges_packets();
    }

    void keep_entry_in_step() {
        const bool is_to_be_seated =
            entrant_.is_guest && entry_.log.size() == 1 && entrant_.answer != EntrantAnswer::none;
        const bool is_to_be_pinned = entry_.person && entry_.person->key.empty() &&
                                     has_ldb_accepted() && !is_entered_from_elsewhere(entry_);
        const bool is_anothers = entrant_.person != 0 && entrant_.person != entry_.row.person;
        if (is_to_be_seated) seat_guest();
        if (is_anothers) entry_.row.person = entrant_.person;
        if (is_to_be_pinned && !is_anothers) note_opponent(client_, entry_);
        if (is_to_be_seated || is_anothers) conclude(client_, entry_, SeenBy::user);
    }

    void seat_guest() {
        entry_.row.opponent = stored_as(kGuestSeat);
        entry_.seats[entry_.them()] = kGuestSeat;
        store::SeatRow& seat = entry_.guests[entry_.them()];
        for (const Wish& wish : wishes_of(client_, event_, entrant_.number)) {
            if (wish.kind == Wish::Kind::enter) seat.asking = wish.asking;
        }
        // So that any computer signs the same acceptance.
        entry_.replied_at = entry_.log.at(0)->time;
        require_accepted(accept_invitation(client_, entry_, entry_.them(), {}));
        issue_token(client_, entry_, entry_.them());
    }

    void take_answer() {
        if (is_entered_from_elsewhere(entry_)) {
            client_.tell_once(
                "elsewhere " + entry_.row.id,
                notice::ForDirector{event_.row.name, notice::EventMatter::accepted_elsewhere,
                                    entrant_.name,
                                    entry_.state().seats.second.player.address.text()});
        } else if (has_ldb_accepted()) {
            enter_with_ldb(minutes_, event_, draft().entrant(entrant_.number), entry_);
        } else if (entry_.quit_of(entry_.them()) != nullptr) {
            club::EntrantLine line = draft().entrant(entrant_.number);
            line.answer = EntrantAnswer::declined;
            draft().put(line, News::Kind::declined);
        }
    }

    void take_requests() {
        std::string asks_again;
        for (const Packet& note : entry_.notes) {
            const auto* request = note.as<protocol::Request>();
            // It names another member, who may have to be forgotten. The wish has only a number.
            if (request != nullptr && request->wish == protocol::Request::Wish::challenge)
                store::remove_packet(client_.database, note.id().hex());
            if (entry_.author_of(note) != entry_.them() ||
                (request == nullptr && note.as<protocol::Ask>() == nullptr) ||
                !store::set_mark(client_.database, entry_.row.id, marks::request_heard(note.id())))
                continue;
            want_copy(client_, entry_);
            if (request == nullptr) asks_again = note.id().hex();
            if (request != nullptr)
                take_request(client_, event_, entrant_.number, *request, note.id().hex());
        }
        if (!asks_again.empty() && may_answer(client_, entrant_))
            post_everything(client_, event_, entrant_.number, asks_again);
    }

    void grant(const Wish& wish) {
        const club::EntrantLine line = draft().entrant(entrant_.number);
        const bool is_in = line.answer == EntrantAnswer::accepted;
        switch (wish.kind) {
            case Wish::Kind::enter:
                if (!is_in && line.answer != EntrantAnswer::withdrawn)
                    enter_as_guest(client_, minutes_, event_, line);
                break;
            case Wish::Kind::withdraw:
                if (is_in) withdraw(draft(), line.number);
                break;
            case Wish::Kind::challenge:
                if (!challenge(wish)) return;
                break;
        }
        minutes_.papers().wishes.push_back({entry_.row.id, wish.id});
    }

    // A refusal needs no record.
    bool challenge(const Wish& wish) {
        const auto pairing =
            club::challenge(draft().facts(), entrant_.number, wish.opponent, client_.now());
        if (pairing) {
            pair(draft(), *pairing);
            return true;
        }
        store::set_mark(client_.database, entry_.row.id, marks::wish_met(wish.id));
        refuse_challenge(client_, event_, entrant_.number, wish.id, pairing.error(),
                         entrant_of(client_, event_, wish.opponent).name);
        return false;
    }

    // They may have come back early, or have upgraded.
    void wake_what_waits() {
        store::Database& database = client_.database;
        const bool has_upgraded = event_.version < 3 && !is_over(client_, event_) &&
                                  !awaits_upgrade(client_, event_, entrant_);
        if (has_upgraded || end_of_holiday(client_, event_, entrant_.number) != 0)
            store::put_on_agenda(database, Subject::event, event_.row.id);
        if (!has_upgraded) return;
        for (const PairingRow& pairing :
             store::pairings_with(database, event_.row.id, entrant_.number)) {
            if (pairing.is_open()) store::put_on_agenda(database, Subject::pairing, pairing.id);
        }
    }

    Client& client_;
    Minutes& minutes_;
    const StoredEvent& event_;
    Table& entry_;
    EntrantRow entrant_;
    bool has_decided_ = false;
};

}  // namespace

void draw_up_entry(Client& client, Minutes& minutes, const StoredEvent& event,
                   club::EntrantLine& entrant, const std::string& say) {
    const std::string& known_as = minutes.members()[entrant.member].card.my_address;
    const protocol::Invite invite{
        .terms = event.terms,
        .player = new_player(client, client.me, event.director,
                             known_as.empty() ? client.settings.my_address.text() : known_as, 1),
        .expires = client.now() + kInvitationLife};
    const Packet packet = Packet::sign(
        {.content = invite, .remarks = {.say = say}, .time = event.terms.clock ? client.now() : 0},
        client.me);
    entrant.entry = packet.id().hex();
    minutes.papers().entries.push_back(packet.bytes());
}

void enter_as_guest(Client& client, Minutes& minutes, const StoredEvent& event,
                    club::EntrantLine entrant) {
    if (turn_away_twin(minutes, event, entrant, "")) return;
    const auto entry = entry_of(client, entrant);
    if (!entry || closure_of(client, *entry) != Closure::open)
        draw_up_entry(client, minutes, event, entrant, "");
    entrant.is_guest = true;
    enter(minutes.draft(event), std::move(entrant));
}

void enter_with_ldb(Minutes& minutes, const StoredEvent& event, club::EntrantLine entrant,
                    const Table& entry) {
    club::Draft& draft = minutes.draft(event);
    const protocol::Seat& seat = entry.state().seats.second;
    if (turn_away_twin(minutes, event, entrant, seat.key.hex())) return;
    entrant.key = seat.key.hex();
    if (Member member = minutes.members()[entrant.member];
        member.line.has_guessed_name && !seat.player.name.empty()) {
        member.line.has_guessed_name = false;
        member.card.name = minutes.members().public_name(member.line.id, seat.player.name);
        minutes.members().put(std::move(member));
    }
    enter(draft, std::move(entrant));
}

bool follow_entry(Client& client, Minutes& minutes, const StoredEvent& event, Table& entry) {
    auto entrant = store::entrant_with_entry(client.database, entry.row.id);
    return entrant && EntryReview{client, minutes, event, entry, std::move(*entrant)}.run();
}

void answer_guests_ldbs(Client& client, std::vector<Packet>& packets) {
    std::erase_if(packets, [&](const Packet& packet) {
        const std::string id = packet->table.hex();
        if (packet.as<protocol::Accept>() == nullptr || !store::find_table(client.database, id))
            return false;
        const Table entry = load_table(client, id);
        auto guest =
            entry.is_entry() && entry.is_clubs ? entrant_at_entry(client, entry) : std::nullopt;
        if (!guest || !guest->is_guest) return false;
        if (store::set_mark(client.database, id, marks::request_heard(packet.id())) &&
            may_answer(client, *guest)) {
            guest->key = packet->key.hex();
            post_to_guests_ldb(client, load_event(client, guest->event).value(), *guest);
        }
        return true;
    });
}

void set_asking_in_event(Client& client, const StoredEvent& event, int number,
                         store::Asking asking) {
    for_tables_of_guest(client, event, number, [&](Table& table, Side side) {
        if (std::exchange(table.guests[side].asking, asking) != asking)
            conclude(client, table, SeenBy::nobody);
    });
}

void stop_mail_in_event(Client& client, const StoredEvent& event, int number) {
    for_tables_of_guest(client, event, number, [&](Table& table, Side side) {
        if (has_guest_stopped(client, table, side)) return;
        stop_mail_to_guest(client, table, side);
        conclude(client, table, SeenBy::nobody);
    });
}

}  // namespace ldb::app
