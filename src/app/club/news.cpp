#include "app/club/news.h"

#include "app/club/event_tables.h"
#include "app/club/evidence.h"
#include "app/club/late_answers.h"
#include "app/club/to_entrants.h"
#include "app/outbox/returns.h"
#include "app/outbox/to_guest.h"
#include "app/play/catch_up.h"
#include "app/play/conclude.h"
#include "app/table/ending.h"
#include "app/table/waits.h"
#include "store/sent.h"

namespace ldb::app {
namespace {

using club::News;
using rules::Side;

bool is_of_pairing(const News& news) {
    return news.kind >= News::Kind::begun;
}

void tell_user(Client& client, const StoredEvent& event, const News& news) {
    using enum notice::EventNews;
    const EntrantRow entrant = entrant_of(client, event, news.entrant);
    const auto tell = [&](notice::EventNews what) {
        tell_of_event(client, event, what, entrant.name);
    };
    switch (news.kind) {
        case News::Kind::ended: return tell_of_ending(client, event);
        case News::Kind::entered:
            if (!entrant.is_director()) tell(entrant.is_guest ? entered_as_guest : entered);
            return;
        case News::Kind::too_late: return tell(too_late);
        case News::Kind::declined: return tell(declined);
        case News::Kind::entered_twice: return tell(entered_twice);
        case News::Kind::withdrawn: return tell(withdrawn);
        case News::Kind::reinstated: return tell(reinstated);
        case News::Kind::decided:
        case News::Kind::corrected:
        case News::Kind::resumed:
        case News::Kind::struck:
            return tell_of_result(client, event, pairing_of(client, event, news.pairing));
        case News::Kind::standings:
        case News::Kind::names_changed:
        case News::Kind::invited:
        case News::Kind::moved:
        case News::Kind::begun:
        case News::Kind::notice:
        case News::Kind::notice_lifted:
        case News::Kind::time_given: return;
    }
}

// The mail that one record's news of one event calls for. Any computer may write it, or write it
// again, since its letters then have the same keys.
class Announcement {
public:
    Announcement(Client& client, const StoredEvent& event, const Counted::Entry& cause)
        : client_{client}, event_{event}, prompt_{cause.id}, time_{cause.record.time} {}

    void make(const News& news) {
        using enum EventOccasion;
        const auto post = [&](EventOccasion occasion) {
            post_news(client_, event_, news.entrant, {occasion, prompt_});
        };
        const auto row = [&] { return pairing_of(client_, event_, news.pairing); };
        switch (news.kind) {
            case News::Kind::standings: post_to_all(client_, event_, {standings, prompt_}); return;
            case News::Kind::names_changed: return post_names();
            case News::Kind::invited:
                return post_invitation(client_, entrant_of(client_, event_, news.entrant), prompt_);
            case News::Kind::entered: return post(entered);
            case News::Kind::too_late: return post(too_late);
            case News::Kind::withdrawn: return post(withdrawn);
            case News::Kind::reinstated: return post(reinstated);
            case News::Kind::moved: return repeat_turns(news.entrant);
            case News::Kind::begun: return begin(row());
            case News::Kind::notice: return give_notice(row());
            case News::Kind::notice_lifted: return lift_notice(row());
            case News::Kind::time_given: return give_time(row());
            case News::Kind::decided: return give_result(row());
            case News::Kind::resumed: return resume(row());
            case News::Kind::corrected:
            case News::Kind::struck: return correct(row());
            case News::Kind::ended:
            case News::Kind::declined:
            case News::Kind::entered_twice: return;
        }
    }

private:
    void post_names() {
        for (const EntrantRow& to : store::entrants_of(client_.database, event_.row.id)) {
            if (!to.is_guest && to.answer == EntrantAnswer::accepted)
                post_news(client_, event_, to.number, {EventOccasion::standings, prompt_});
        }
    }

    // To the player who is to move, or with `to_both` to either who is a guest.
    void post_to_guests(const PairingRow& pairing, Occasion occasion, bool to_both = false) {
        const auto table = table_of_pairing(client_, pairing);
        if (!table || table->log.size() == 1) return;
        for (const Side side : rules::kSides) {
            if ((to_both || (side == table->state().writer() && !table->has_gap)) &&
                table->seats[side].plays_by_reply() && !has_guest_stopped(client_, *table, side))
                post_to_guest(client_, *table, side, occasion, prompt_);
        }
    }

    // They may never have had what went to their old address.
    void repeat_turns(int number) {
        for (const PairingRow& pairing :
             store::pairings_with(client_.database, event_.row.id, number)) {
            const Evidence evidence{client_, pairing};
            if (pairing.is_open() && entrant_at(pairing, evidence.awaited()) == number &&
                !store::held_turn(client_.database, evidence.name_of_turn()))
                post_to_guests(pairing, Occasion::turn);
        }
    }

    // If the computer that wrote the record was lost before its mail, that time is nobody's.
    void summon(const PairingRow& pairing, const std::string& turn, const auto& write) {
        const std::int64_t before = store::last_letter_id(client_.database);
        write();
        if (store::last_letter_id(client_.database) > before)
            note_wait(client_, carrier_for(client_, event_, pairing.first), turn,
                      {time_, client_.now()});
    }

    void begin(PairingRow pairing) {
        const std::string turn = name_of_turn(pairing.id, 0);
        summon(pairing, turn, [&] {
            tell_players(client_, event_, pairing, {EventOccasion::pairing, prompt_}, {},
                         {entrant_at(pairing, Side::first), turn});
            open_event_table(client_, event_, pairing);
        });
    }

    void give_notice(PairingRow pairing) {
        const Evidence evidence{client_, pairing};
        if (evidence.length() != pairing.notice_length) return;
        const auto occasion =
            evidence.result() ? EventOccasion::question : EventOccasion::final_notice;
        summon(pairing, evidence.name_of_turn(), [&] {
            tell_players(client_, event_, pairing, {occasion, prompt_}, evidence.packets_from(0),
                         {entrant_at(pairing, evidence.awaited()), evidence.name_of_turn()});
            post_to_guests(pairing, Occasion::final_notice);
        });
    }

    // The move that has answered it goes to the other player too, who may never have had it.
    void lift_notice(PairingRow pairing) {
        tell_players(client_, event_, pairing, {EventOccasion::more_time, prompt_},
                     Evidence{client_, pairing}.packets_from(pairing.notice_length));
    }

    void give_time(PairingRow pairing) {
        retry_returned(client_, Evidence{client_, pairing}.name_of_turn());
        tell_players(client_, event_, pairing, {EventOccasion::more_time, prompt_});
        post_to_guests(pairing, Occasion::clock_changed, true);
    }

    void tell_guests_in_words(const PairingRow& pairing) {
        for (const int number : {pairing.first, pairing.second}) {
            const EntrantRow to = entrant_of(client_, event_, number);
            if (to.is_guest)
                post_in_words(client_, to, {EventOccasion::corrected, prompt_, pairing.id});
        }
    }

    void give_result(PairingRow pairing) {
        // A walkover that was never announced shows in the standings.
        if (pairing.began == 0 && pairing.decision != club::Decision::awarded) return;
        const Evidence evidence{client_, pairing};
        // Otherwise the table's last mail tells them.
        if (!evidence.table()) tell_guests_in_words(pairing);
        tell_players(client_, event_, pairing, {EventOccasion::result, prompt_},
                     evidence.packets_from(std::max(1, evidence.length() - 1)));
    }

    void correct(PairingRow pairing) {
        tell_guests_in_words(pairing);
        tell_players(client_, event_, pairing, {EventOccasion::corrected, prompt_},
                     Evidence{client_, pairing}.packets_from(pairing.is_open() ? 0 : 1));
    }

    void resume(const PairingRow& pairing) {
        auto table = table_of_pairing(client_, pairing);
        correct(pairing);
        if (!table) return;
        const int length = table->log.size();
        for (const Side side : rules::kSides) reopen_for_guest(client_, *table, side);
        // A member's move may have been set aside for coming after the end.
        absorb(client_, *table, {}, Arrival::from_archive);
        take_late_answer(client_, *table);
        conclude(client_, *table, SeenBy::nobody);
        if (table->log.size() == length) post_to_guests(pairing, Occasion::turn);
    }

    Client& client_;
    const StoredEvent& event_;
    std::string prompt_;
    protocol::Time time_;
};

void note_asking(Client& client, const StoredEvent& event, const News& news, protocol::Time time) {
    PairingRow pairing = pairing_of(client, event, news.pairing);
    pairing.watch.asked_at = time;
    store::put_watch(client.database, pairing);
}

void follow_pairing(Client& client, const PairingRow& pairing) {
    if (!pairing.is_open()) store::remove_returned(client.database, pairing.id, "");
    store::reschedule(client.database, Subject::pairing, pairing.id,
                      pairing.is_open() ? store::kAtOnce : 0);
    if (auto table = table_of_pairing(client, pairing)) conclude(client, *table, SeenBy::nobody);
}

}  // namespace

void follow_records(Client& client, const Counted& counted) {
    for (const std::string& id : counted.entries) {
        if (!store::find_table(client.database, id)) continue;
        Table entry = load_table(client, id);
        conclude(client, entry, SeenBy::user);
    }
    for (const Counted::Entry& one : counted.records) {
        const bool is_last = &one == &counted.records.back();
        for (const club::Chapter& chapter : one.record.chapters) {
            const auto event = load_event(client, chapter.event.id);
            if (!event) continue;
            Announcement announcement{client, *event, one};
            for (const News& news : chapter.news) {
                if (is_of_pairing(news)) note_asking(client, *event, news, one.record.time);
                // A rebuilt club has its whole past to read, and none of that is news.
                if (!counted.is_from_nothing || counted.records.size() == 1)
                    tell_user(client, *event, news);
                if (is_last) announcement.make(news);
            }
        }
    }
    for (const std::string& id : counted.pairings)
        follow_pairing(client, store::find_pairing(client.database, id).value());
    for (const std::string& id : counted.events)
        store::put_on_agenda(client.database, Subject::event, id);
}

}  // namespace ldb::app
