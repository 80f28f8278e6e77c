#include "app/club/membership.h"

#include <algorithm>

#include "app/club/event_tables.h"
#include "app/memory/marks.h"
#include "app/outbox/to_director.h"
#include "app/outbox/to_opponent.h"
#include "app/table/ending.h"
#include "app/table/signing.h"
#include "base/format.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using store::Standing;

// After a day, and then after twice as long each time.
constexpr int kMostRepeats = 6;

protocol::Time time_of_repeat(const Client& client, int tries) {
    return tries < kMostRepeats ? client.now() + (kDay << tries) : 0;
}

void post_to_director(Client& client, const Table& entry, std::vector<Packet> packets,
                      Cause cause = Cause::program) {
    // With it, a director whose game file is older than my entry has that too.
    packets.insert(packets.begin(), entry.log.last().packet);
    post_to_opponent(client, entry,
                     {purpose::OfEvent{entry.terms().event.id().hex(), EventOccasion::to_director},
                      std::move(packets), cause});
}

// By it the director knows that this ldb can be given new tables.
Packet ask_in_latest_version(Client& client, Table& entry) {
    return add_note(client, entry, entry.me(), protocol::Ask{}, protocol::kLatestVersion);
}

std::vector<Packet> unanswered_requests(const StoredEvent& event, const Table& entry) {
    std::vector<Packet> requests;
    std::ranges::copy_if(entry.notes, std::back_inserter(requests), [&](const Packet& note) {
        return note.as<protocol::Request>() != nullptr && note->key == entry.my_key &&
               note->time > event.row.heard;
    });
    return requests;
}

// What the director must hear of for the event to go on; empty while play goes on by itself.
std::string trouble_at(const Client& client, const Table& table, const PairingRow& pairing) {
    if (closure_of(client, table) != Closure::open)
        return pairing.corrections == 0 ? "closed" : fmt::format("closed {}", pairing.corrections);
    if (pairing.notice_ends != 0 && pairing.notice_length < table.log.size())
        return fmt::format("moved {}", pairing.notice_length);
    const bool is_overdue = table.clock && table.state().writer() == table.them() &&
                            table.clock->deadline <= client.now();
    return is_overdue ? fmt::format("overdue {}", table.log.size()) : "";
}

// When the opponent's turn will be slow, or became so. 0 if it is not their turn.
protocol::Time when_slow(const Table& table) {
    return table.log.size() > 1 && table.state().writer() == table.them()
               ? table.row.since + club::kSlowTurn
               : 0;
}

// What the director's view of a table lacks, each under a name by which it is reported once.
std::vector<std::string> sights_at(const Client& client, const Table& table,
                                   const PairingRow& pairing) {
    const int length = table.log.size();
    std::vector<std::string> sights;
    if (table.me() == rules::Side::first && length > 1) {
        const std::size_t games = table.log.results().size();
        sights.push_back(games == 0 ? "begun" : fmt::format("game {}", games));
    }
    if (const auto slow = when_slow(table); slow != 0 && slow <= client.now())
        sights.push_back(fmt::format("slow {}", length));
    // My ldb may have answered the slow move by itself.
    for (const int earlier : {length - 1, length - 2}) {
        if (store::has_mark(client.database,
                            marks::reported(pairing.id, fmt::format("slow {}", earlier))))
            sights.push_back(fmt::format("after slow {}", earlier));
    }
    for (const Packet& note : table.notes) {
        if (note->key == table.my_key && bears_on_result(note)) sights.push_back(note.id().hex());
    }
    return sights;
}

// The director's own latest words go back too, in case their game file has been restored.
void post_report(Client& client, const StoredEvent& event, const PairingRow& pairing,
                 Table& table) {
    std::vector<Packet> packets;
    if (const auto latest = store::find_packet(
            client.database, entrant_of(client, event, event.row.my_number).last_bulletin))
        packets.push_back(stored_packet(latest->bytes.bytes));
    if (const std::string& proof = pairing.watch.proof.bytes; !proof.empty())
        packets.push_back(stored_packet(proof));
    for (Packet& packet : log_from(table, 0)) packets.push_back(std::move(packet));
    std::ranges::copy_if(table.notes, std::back_inserter(packets), bears_on_result);
    packets.push_back(add_note(client, table, table.me(), protocol::Ask{}));
    post_to_director(client, load_table(client, event.row.entry), std::move(packets));
}

}  // namespace

std::optional<StoredEvent> join_event(Client& client, const Table& entry) {
    const protocol::EventTerms& terms = entry.terms().event;
    const auto known = store::find_event(client.database, terms.id().hex());
    // The director sends a second invitation only if the answer to the first never came.
    const bool replaces =
        known && known->heard == 0 && !known->entry.empty() &&
        entry.row.created > store::find_table(client.database, known->entry).value().created;
    if (entry.log.size() == 1 || (known && !replaces)) return std::nullopt;
    const store::EventRow row{
        {terms.id().hex()}, terms.name, {entry.log.at(0).bytes()}, entry.row.id};
    store::put_event(client.database, row);
    store::reschedule(client.database, Subject::event, row.id, time_of_repeat(client, 0));
    return event_from(row);
}

void send_request(Client& client, StoredEvent& event, const protocol::Request& request) {
    Table entry = load_table(client, event.row.entry);
    add_note(client, entry, entry.me(), request);
    if (request.wish == protocol::Request::Wish::withdraw)
        store::set_mark(client.database, entry.row.id,
                        marks::withdrawn_from(
                            event.row.id, entrant_of(client, event, event.row.my_number).returns));
    post_to_director(
        client, entry, unanswered_requests(event, entry),
        request.wish == protocol::Request::Wish::standings ? Cause::program : Cause::user);
    event.row.tries = 0;
    store::reschedule(client.database, Subject::event, event.row.id, time_of_repeat(client, 0));
    store::put_event(client.database, event.row);
}

void remind_director(Client& client, StoredEvent& event) {
    Table entry = load_table(client, event.row.entry);
    std::vector<Packet> packets = unanswered_requests(event, entry);

    if (event.row.heard == 0 || !packets.empty()) {
        packets.push_back(add_note(client, entry, entry.me(), protocol::Ask{}));
        post_to_director(client, entry, std::move(packets));
        store::reschedule(client.database, Subject::event, event.row.id,
                          time_of_repeat(client, ++event.row.tries));
    }
    store::put_event(client.database, event.row);
}

void announce_upgrade(Client& client, const StoredEvent& event) {
    if (event.version >= 3 || is_over(client, event)) return;
    Table entry = load_table(client, event.row.entry);
    const bool has_announced = std::ranges::any_of(entry.notes, [&](const Packet& note) {
        return note->version >= 3 && note->key == entry.my_key;
    });
    if (!has_announced) post_to_director(client, entry, {ask_in_latest_version(client, entry)});
}

void return_bulletins(Client& client, const StoredEvent& event) {
    Table entry = load_table(client, event.row.entry);
    std::vector<Packet> packets = stored_packets(client, event.row.id, Standing::note);
    if (event.version < 3) packets.push_back(ask_in_latest_version(client, entry));
    post_to_director(client, entry, std::move(packets));
}

void report_table(Client& client, const StoredEvent& event, PairingRow& pairing,
                  Reporting reporting) {
    auto table = table_of_pairing(client, pairing);
    const auto is_new = [&](const std::string& news) {
        return store::set_mark(client.database, marks::reported(pairing.id, news));
    };
    store::Watch& watch = pairing.watch;
    bool reports = watch.asked_at != 0 && table && is_new(fmt::format("asked {}", watch.asked_at));
    const bool is_open = table && pairing.is_open();
    const std::string trouble = is_open ? trouble_at(client, *table, pairing) : "";
    const bool is_seen_by_director = is_open && plays_at_directors(client, *table);
    if (is_open) {
        bool has_news = !trouble.empty() && is_new(trouble);
        if (has_news) watch.tries = 0;
        for (const std::string& sight : sights_at(client, *table, pairing))
            has_news |= is_new(sight);
        reports |= (has_news && !is_seen_by_director) ||
                   (!trouble.empty() && reporting == Reporting::if_unanswered);
    }
    if (reports) post_report(client, event, pairing, table.value());
    if (trouble.empty()) {
        watch.tries = 0;
        const protocol::Time slow = is_open && !is_seen_by_director ? when_slow(*table) : 0;
        store::reschedule(client.database, Subject::pairing, pairing.id,
                          slow > client.now() ? slow : 0);
    } else if (reporting == Reporting::if_unanswered || watch.tries == 0) {
        store::reschedule(client.database, Subject::pairing, pairing.id,
                          time_of_repeat(client, watch.tries++));
    }
    store::put_watch(client.database, pairing);
}

}  // namespace ldb::app
