#include "app/club/event_work.h"

#include "app/club/bulletins.h"
#include "app/club/entries.h"
#include "app/club/evidence.h"
#include "app/club/late_answers.h"
#include "app/club/membership.h"
#include "app/club/news.h"
#include "app/club/upgrades.h"
#include "app/memory/facts.h"
#include "app/memory/marks.h"
#include "app/outbox/to_guest.h"
#include "club/decisions.h"
#include "store/fields.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

using protocol::Time;
using store::kAtOnce;

// Each needs another computer to have written in the moment since the folder was read.
constexpr int kMostLostRaces = 20;

// One look at all that is due by some time.
class Round {
public:
    Round(Client& client, Mailbox mailbox)
        : client_{client}, mailbox_{mailbox}, minutes_{client, Minutes::Extent::what_is_in_play} {}

    std::optional<SignedRecord> run(Time until) && {
        store::Database& database = client_.database;
        // Each is taken off first, since looking at it may put it on again.
        for (const std::string& id : store::due_by(database, Subject::table, until)) {
            store::reschedule(database, Subject::table, id, 0);
            if (store::find_table(database, id)) look_at(load_table(client_, id));
        }
        for (const std::string& id : store::due_by(database, Subject::pairing, until))
            look_at(store::find_pairing(database, id).value());
        for (const std::string& id : store::due_by(database, Subject::event, until)) {
            store::reschedule(database, Subject::event, id, 0);
            if (auto event = load_event(client_, id)) look_at(*event);
        }
        if (until != kAtOnce) note_moved_members();
        auto record = std::move(minutes_).close();
        if (!record) return record;
        // It may not count.
        for (const std::string& id : drafted_events_)
            store::put_on_agenda(database, Subject::event, id);
        return record;
    }

private:
    void look_at(Table table) {
        const bool is_members_entry = table.is_entry() && table.me() == rules::Side::second;
        if (auto joined = is_members_entry ? join_event(client_, table) : std::nullopt)
            take_early_bulletins(client_, *joined);
        const auto event = load_event(client_, table.terms().event.id().hex());
        if (!event) return;
        if (is_members_entry && !event->is_mine()) return announce_upgrade(client_, *event);
        if (event->is_mine() && table.is_entry() && follow_entry(client_, minutes_, *event, table))
            store::put_on_agenda(client_.database, Subject::table, table.row.id);
        if (!table.pairing) return;
        if (event->is_mine()) return look_at_held(*event, table);
        // It may have come from another computer.
        table.pairing->watch.table = table.row.id;
        report_table(client_, *event, *table.pairing, Reporting::if_news);
    }

    void look_at_held(const StoredEvent& event, const Table& table) {
        const PairingRow& pairing = table.pairing.value();
        // Whoever wants the mail to end wants it of the whole event.
        for (const rules::Side side : rules::kSides) {
            if (!table.seats[side].plays_by_reply() || !has_guest_stopped(client_, table, side))
                continue;
            stop_mail_in_event(client_, event, entrant_at(pairing, side));
            // Now, so that this table counts among those that their withdrawal has cost them.
            if (pairing.is_open()) withdraw(minutes_.draft(event), entrant_at(pairing, side));
        }
        if (pairing.is_open() || was_answered_in_time(client_, pairing))
            store::put_on_agenda(client_.database, Subject::pairing, pairing.id);
    }

    void look_at(PairingRow pairing) {
        const StoredEvent event = load_event(client_, pairing.event).value();
        if (!event.is_mine())
            return report_table(client_, event, pairing, Reporting::if_unanswered);
        store::reschedule(client_.database, Subject::pairing, pairing.id,
                          referee(client_, minutes_, event, pairing, mailbox_));
    }

    void look_at(StoredEvent& event) {
        if (!event.is_mine()) return remind_director(client_, event);
        minutes_.draft(event);
        drafted_events_.push_back(event.row.id);
    }

    // So that the other directing computers hear of it.
    void note_moved_members() {
        for (const MemberRow& row : store::members_who_moved(client_.database))
            minutes_.members().put(minutes_.members()[row.id]);
    }

    Client& client_;
    Mailbox mailbox_;
    Minutes minutes_;
    std::vector<std::string> drafted_events_;
};

// With no folder there is no other computer, and so nothing to wait for.
void count_at_once(Client& client, SignedRecord record) {
    store::Transaction transaction{client.database};
    follow_records(client, take_records(client, {std::move(record)}));
    transaction.commit();
}

// Returns whether it counts. If not, another has taken its place.
Result<bool> publish(Client& client, SignedRecord record) {
    if (!client.folder) {
        count_at_once(client, std::move(record));
        return true;
    }
    const std::string id = record.id();
    const std::string head = store::head_of_log(client.database).id;
    if (const Status written = client.folder->write(id, store::bytes_of(record)); !written)
        return Error{
            "the club's folder cannot be written to, and nothing is paired, ruled or "
            "corrected until it can: " +
            written.error().message};
    const Status read = client.folder->read();
    if (store::has_record(client.database, id)) return true;
    if (store::head_of_log(client.database).id != head) return false;
    return Error{"a decision is in the club's folder, and counts once ldb can read it back" +
                 (read ? "" : ": " + read.error().message)};
}

Status restate(Client& client) {
    const auto counts = publish(client, restatement_of(client));
    if (!counts) return counts.error();
    store::Transaction transaction{client.database};
    store::forget_fact(client.database, facts::restatement_due());
    // With these after it, a new computer needs nothing from before it.
    for (const std::string& table :
         client.folder ? store::open_copied_tables(client.database) : std::vector<std::string>{})
        store::copy_afresh(client.database, table);
    transaction.commit();
    return {};
}

Status restate_if_due(Client& client) {
    if (!is_restatement_due(client)) return {};
    const Status whole = check_log_is_whole(client);
    return whole ? restate(client) : whole;
}

// Returns the record that must go through the folder, if there is one.
std::optional<SignedRecord> work_through(Client& client, Mailbox mailbox, Time until) {
    store::Transaction transaction{client.database};
    std::optional<SignedRecord> record;
    do {
        record = Round{client, mailbox}.run(std::exchange(until, kAtOnce));
        if (record && !client.folder) count_at_once(client, *std::exchange(record, std::nullopt));
    } while (!record && store::has_event_work(client.database, kAtOnce));
    transaction.commit();
    return record;
}

}  // namespace

void take_event_packets(Client& client, std::vector<protocol::Packet>& packets,
                        const Postmarks& postmarks) {
    take_bulletins(client, packets);
    if (!store::directs_any_event(client.database)) return;
    std::erase_if(packets, [&](const protocol::Packet& packet) {
        return store::has_mark(client.database, marks::erased(packet.table().hex()));
    });
    note_upgrades(client, packets);
    answer_guests_ldbs(client, packets);
    take_reports(client, packets, postmarks);
}

Status run_events(Client& client, Mailbox mailbox) {
    store::Database& database = client.database;
    if (Status restated = restate_if_due(client); !restated) return restated;
    const Time now = mailbox == Mailbox::read ? client.now() : kAtOnce;
    bool has_work = store::has_event_work(database, now) ||
                    (mailbox == Mailbox::read && !store::members_who_moved(database).empty());
    int lost = 0;
    for (Time until = now; has_work && lost < kMostLostRaces;) {
        auto record = work_through(client, mailbox, until);
        if (!record) break;
        if (Status whole = check_log_is_whole(client); !whole) return whole;
        const auto counts = publish(client, std::move(*record));
        if (!counts) return counts.error();
        lost += *counts ? 0 : 1;
        // The reading that brought the other record has put off what waits for the mail.
        until = *counts ? kAtOnce : now;
        has_work = store::has_event_work(database, until);
    }
    return {};
}

void follow_events(Client& client) {
    if (!client.folder) std::ignore = restate_if_due(client);
    if (store::has_event_work(client.database, kAtOnce))
        work_through(client, Mailbox::unread, kAtOnce);
}

Status catch_up_with_club(Client& client) {
    const Status read = client.folder ? client.folder->read() : Status{};
    if (read) return {};
    return Error{"the club's folder cannot be read, so nothing was done: " + read.error().message};
}

Result<std::string> put_on_record(Client& client, Force force,
                                  const std::function<Result<std::string>(Minutes&)>& decide) {
    if (const Status read = catch_up_with_club(client); !read) return read.error();
    if (const Status whole = check_log_is_whole(client); !whole) {
        if (const Status mended = force == Force::yes ? restate(client) : whole; !mended)
            return mended.error();
    }
    for (int lost = 0; lost < kMostLostRaces; ++lost) {
        if (const Status settled = run_events(client, Mailbox::unread); !settled)
            return settled.error();
        std::optional<store::Transaction> transaction{std::in_place, client.database};
        Minutes minutes{client, Minutes::Extent::everything};
        Result<std::string> done = decide(minutes);
        if (!done) return done;
        auto record = std::move(minutes).close();
        if (record && !client.folder) count_at_once(client, *std::exchange(record, std::nullopt));
        transaction->commit();
        transaction.reset();
        const auto counts = record ? publish(client, std::move(*record)) : true;
        if (!counts) return counts.error();
        if (!*counts) continue;
        std::ignore = run_events(client, Mailbox::unread);
        return done;
    }
    return Error{"another computer keeps changing the club, so nothing was done; try again"};
}

}  // namespace ldb::app
