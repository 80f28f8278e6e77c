#include "app/club/records.h"

#include <algorithm>
#include <map>

#include "app/club/fold.h"
#include "app/memory/facts.h"
#include "app/memory/marks.h"
#include "store/fields.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

using protocol::Packet;

// So that no signature of a packet can pass for that of a record.
std::string signed_part(const std::string& bytes) {
    return "ldb club record\n" + bytes;
}

std::optional<StoredEvent> event_for(Client& client, const std::string& id, const Papers& papers) {
    if (auto known = load_event(client, id)) return known;
    for (const std::string& pattern : papers.patterns) {
        StoredEvent event = event_from({.invitation = {pattern}});
        if (event.terms.event.id().hex() != id) continue;
        event.row.id = id;
        event.row.name = event.terms.event.name;
        store::put_event(client.database, event.row);
        return event;
    }
    return std::nullopt;
}

void fold_chapter(Client& client, StoredEvent& event, const club::Chapter& chapter,
                  Counted& counted) {
    Folded folded = fold(client, event, chapter);
    counted.events.insert(event.row.id);
    for (auto& [before, entrant] : folded.entrants) {
        if (before.stamp == 0) entrant.card_revision = entrant.revision;
        link_to_member(client, entrant);
        if (entrant.answer != before.answer || entrant.entry != before.entry)
            counted.entries.insert(entrant.entry);
        if (entrant.is_director() && std::exchange(event.row.my_number, entrant.number) == 0)
            store::put_event(client.database, event.row);
    }
    for (const auto& [before, pairing] : folded.pairings) counted.pairings.insert(pairing.id);
}

void create_entry(Client& client, const Packet& invite) {
    const std::string id = invite.id().hex();
    const auto entrant = store::entrant_with_entry(client.database, id);
    if (!entrant || entrant->person == 0 || store::find_table(client.database, id)) return;
    std::ignore =
        create_table(client, invite,
                     {.person = entrant->person,
                      .my_address = invite.as<protocol::Invite>()->player.address.text()});
}

void note_restatement(Client& client, const club::Record& record, const store::RecordRow& head) {
    store::forget_fact(client.database, facts::folder_growth());
    // Its writer lacked something that this game file has.
    if (!head.id.empty() && record.prev != head.id)
        store::set_fact(client.database, facts::restatement_due());
}

void count_record(Client& client, SignedRecord signed_record, club::Record record,
                  Counted& counted) {
    store::Database& database = client.database;
    const Papers papers = std::exchange(signed_record.papers, {});
    if (record.is_restatement) note_restatement(client, record, store::head_of_log(database));
    for (const std::string& table : record.erased_tables) erase_table_for_good(client, table);
    fold_members(client, record, papers.cards);
    for (const club::Chapter& chapter : record.chapters) {
        if (auto event = event_for(client, chapter.event.id, papers))
            fold_chapter(client, *event, chapter, counted);
    }
    for (const std::string& bytes : papers.entries) create_entry(client, stored_packet(bytes));
    for (const auto& [carrier, id] : papers.wishes)
        store::set_mark(database, carrier, marks::wish_met(id));
    std::string id = signed_record.id();
    store::add_record(
        database, {id, record.revision, record.is_restatement, {store::bytes_of(signed_record)}});
    counted.records.push_back({std::move(id), std::move(record)});
}

struct Candidate {
    SignedRecord signed_record;
    club::Record record;
};

// Of those that did not count, one whose forerunner is unknown shows that the folder lacks some.
void note_gap(Client& client, const std::multimap<std::string, Candidate>& left, Counted& counted) {
    store::Database& database = client.database;
    const club::Revision head = store::head_of_log(database).revision;
    const club::Revision before = store::fact(database, facts::end_of_gap());
    club::Revision end = before > head ? before : 0;
    counted.wants_folder_again = end != 0 && !counted.records.empty();
    for (const auto& [prev, candidate] : left) {
        if (!prev.empty() && !store::has_record(database, prev) && candidate.record.revision > head)
            end = std::max(end, candidate.record.revision);
    }
    end == 0 ? store::forget_fact(database, facts::end_of_gap())
             : store::set_fact(database, facts::end_of_gap(), end);
}

}  // namespace

std::string SignedRecord::id() const {
    return protocol::Hash{"record"}.add_bytes(bytes).as<protocol::Id>().hex();
}

club::Record next_record(Client& client, club::Revision least) {
    const store::RecordRow head = store::head_of_log(client.database);
    return {.prev = head.id,
            .revision = std::max(std::max(head.revision, least) + 1,
                                 client.now() * club::kRevisionsInSecond),
            .time = client.now()};
}

SignedRecord sign_record(const Client& client, club::Record record, Papers papers) {
    std::string bytes = store::bytes_of(record);
    std::string signature = client.me.sign(signed_part(bytes));
    return {std::move(bytes), std::move(signature), std::move(papers)};
}

SignedRecord restatement_of(Client& client) {
    store::Database& database = client.database;
    const store::Transaction reading{database, store::Transaction::Purpose::read};
    club::Record record = next_record(client, store::fact(database, facts::end_of_gap()));
    record.is_restatement = true;
    record.erased_tables = store::marked_starting(database, marks::erased());
    Papers papers;
    for (const MemberRow& row : store::all_members(database)) {
        record.members.push_back(row);
        if (!row.is_forgotten) papers.cards.push_back(member_from(client, row).card);
    }
    for (const store::EventRow& row : store::all_events(database)) {
        if (!row.entry.empty()) continue;
        papers.patterns.push_back(row.invitation.bytes);
        const std::vector<EntrantRow> entrants = store::entrants_of(database, row.id);
        record.chapters.push_back(
            {row, {entrants.begin(), entrants.end()}, store::pairing_lines(database, row.id)});
    }
    return sign_record(client, std::move(record), std::move(papers));
}

Counted take_records(Client& client, std::vector<SignedRecord> records) {
    store::Database& database = client.database;
    Counted counted{.is_from_nothing = store::head_of_log(database).id.empty()};
    // By what they follow. A Maildir's order is by a clock, which may have gone back.
    std::multimap<std::string, Candidate> waiting;
    for (SignedRecord& one : records) {
        if (store::has_record(database, one.id()) ||
            !is_signed_by(client.me.key(), signed_part(one.bytes), one.signature))
            continue;
        auto record = store::value_in<club::Record>(one.bytes);
        if (record.is_restatement) {
            count_record(client, std::move(one), std::move(record), counted);
        } else {
            std::string prev = record.prev;
            waiting.emplace(std::move(prev), Candidate{std::move(one), std::move(record)});
        }
        for (std::string head; waiting.contains(head = store::head_of_log(database).id);) {
            Candidate first = std::move(waiting.lower_bound(head)->second);
            waiting.erase(head);
            count_record(client, std::move(first.signed_record), std::move(first.record), counted);
        }
    }
    if (!records.empty()) note_gap(client, waiting, counted);
    return counted;
}

bool is_restatement_due(Client& client) {
    return store::has_fact(client.database, facts::restatement_due());
}

Status check_log_is_whole(Client& client) {
    if (!store::has_fact(client.database, facts::end_of_gap())) return {};
    return Error{
        "the folder lacks part of the club's log, so nothing is decided here. Run ldb -read on "
        "the other directing computer, which writes it again. If there is none, add -force to a "
        "command, and the club goes on from what this computer has"};
}

}  // namespace ldb::app
