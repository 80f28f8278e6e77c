#include "app/intake/from_folder.h"

#include <algorithm>
#include <map>
#include <set>

#include "app/club/news.h"
#include "app/intake/club_copies.h"
#include "app/memory/marks.h"
#include "app/outbox/queue.h"
#include "app/outbox/to_guest.h"
#include "app/pairing_by_hand/proposals.h"
#include "app/play/catch_up.h"
#include "app/play/conclude.h"
#include "app/play/trust.h"
#include "app/table/people.h"
#include "store/fields.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using store::Standing;

// What one table takes from its copies.
class Arrivals {
public:
    Arrivals(Client& client, Table table)
        : client_{client},
          table_{std::move(table)},
          row_{store::copy_row(client.database, table_.row.id)},
          before_{table_.bookmark()},
          here_{facts_of(table_)},
          copied_{here_} {
        if (!row_.facts.bytes.empty()) store::read_bytes(row_.facts.bytes, copied_);
    }

    void take(Copy& copy) {
        for (const Packet& packet : copy.packets) take(packet);
        for (const auto& [mark, value] : copy.memo.marks) {
            if (store::add_mark(client_.database,
                                {mark, value, store::Keeping::shared, table_.row.id}))
                count_if_sent(client_, mark, copy.memo.time);
            store::note_mark_copied(client_.database, mark);
        }
        for (CopiedLetter& copied : copy.memo.letters) letters_.push_back(std::move(copied));
        for (const auto& [key, ticket] : copy.memo.tickets)
            store::set_mark(client_.database, table_.row.id, marks::first_ticket(key), ticket);
        // Once I have seen a roll on one computer, I cannot double on another.
        if (!has_displaced_move(copy))
            table_.row.rolled = std::max(table_.row.rolled, copy.memo.facts.rolled);
        table_.row.reported = std::max(table_.row.reported, copy.memo.facts.reported);
        reminders_ = copy.memo.facts.reminders;
        table_.row.moved_at = std::max(table_.row.moved_at, copy.memo.moved_at);
        turn_began_.try_emplace(copy.memo.length, copy.memo.since);
        const bool changes = store::bytes_of(copy.memo.before) != store::bytes_of(copy.memo.facts);
        if (changes && store::set_mark(client_.database, marks::memo_taken(copy.memo.id)))
            take_changes(copy.memo.before, copy.memo.facts);
    }

    // For all the tables before any is finished, since that may change another.
    void save() {
        store_table(client_, table_);
        if (table_.is_clubs) take_letters(client_, table_, std::move(letters_));
    }

    [[nodiscard]] bool has_new_key() const { return new_key_.has_value(); }

    // Returns whether there was anything new.
    bool finish() {
        table_ = load_table(client_, table_.row.id);
        absorb(client_, table_, {}, Arrival::from_archive);
        if (const auto began = turn_began_.find(table_.log.size());
            began != turn_began_.end() && !table_.clock) {
            table_.row.since = std::min(table_.row.since, began->second);
        }
        if (reminders_ && table_.row.reminders < *reminders_ &&
            table_.state().writer() != table_.me()) {
            table_.row.reminders = *reminders_;
            table_.row.wake_at = 0;
        }
        for (const store::PacketRow& stored :
             store::packets_after(client_.database, table_.row.id, row_.serial)) {
            if (!in_folder_.contains(stored.id)) break;
            row_.serial = store::serial_of(client_.database, stored.id);
        }
        for (const rules::Side side : rules::kSides) {
            if (has_guest_stopped(client_, table_, side)) stop_mail_to_guest(client_, table_, side);
        }
        if (new_key_ && table_.person && !table_.is_their_key_replaced) {
            store_table(client_, table_);
            replace_key(client_, *table_.person, table_.state().seats[table_.them()].key.hex(),
                        *new_key_);
            table_ = load_table(client_, table_.row.id);
        }
        // What was only taken here must not be copied back, or two computers would never stop.
        TableFacts facts = facts_of(table_);
        if (store::bytes_of(here_) == store::bytes_of(copied_))
            row_.facts = {store::bytes_of(facts)};
        store::put_copy_row(client_.database, row_);
        conclude(client_, table_, SeenBy::nobody);
        return table_.bookmark() != before_;
    }

private:
    // A guest may have been rolled for after it, and yet be owed the question after the other.
    [[nodiscard]] bool has_displaced_move(const Copy& copy) const {
        const protocol::Log& log = table_.log;
        return table_.their_seat().is_held_here() &&
               std::ranges::any_of(copy.packets, [&](const Packet& packet) {
                   return !is_note(packet->content) && packet->seq < log.size() &&
                          log.at(packet->seq).id() != packet.id();
               });
    }

    void take(const Packet& packet) {
        const std::string id = packet.id().hex();
        in_folder_.insert(id);
        if (!is_note(packet->content) && table_.their_seat().is_held_here())
            return follow_first(packet);
        const auto stored = store::find_packet(client_.database, id);
        if (stored && stored->table == table_.row.id) return;
        const bool is_proposal = packet.as<protocol::Propose>() != nullptr ||
                                 packet.as<protocol::ProposalDetails>() != nullptr;
        store_packet(client_, packet, table_.row.id,
                     is_proposal ? Standing::note : Standing::loose);
    }

    // No other ldb is there to choose between two moves for one turn, so the folder's order does.
    void follow_first(const Packet& packet) {
        protocol::Log& log = table_.log;
        if (!log.passes_through(packet)) return;
        const auto mark = marks::first_after(packet->prev);
        store::set_mark(client_.database, mark, packet.id().hex());
        if (store::marked(client_.database, mark) != packet.id().hex()) return;
        if (packet->seq < log.size()) {
            if (log.at(packet->seq).id() == packet.id()) return;
            for (int seq = packet->seq; seq < log.size(); ++seq) {
                store::set_standing(client_.database, log.at(seq).id().hex(), Standing::refused);
            }
            log = log.cut_to(packet->seq);
            table_.row.rolled = std::min(table_.row.rolled, log.state().roll);
            // With a clock, two computers may sign one reply of the guest's with two times.
            if (log.state().writer() == table_.me()) client_.tell(notice::Forked{mention(table_)});
        }
        if (!log.append(packet)) return;
        store_packet(client_, packet, table_.row.id, Standing::in_log);
        table_.row.wake_at = table_.row.reminders = 0;
    }

    // My own copies come by here too, so of two changes the later in the folder stays. One made
    // here and not yet copied will be later still.
    void take_changes(const TableFacts& old, const TableFacts& facts) {
        const auto follow = [&](auto& here, auto member) {
            if (facts.*member != old.*member && here_.*member == copied_.*member)
                here = facts.*member;
        };
        if (facts.is_key_replaced != old.is_key_replaced)
            new_key_ = facts.is_key_replaced ? std::optional{facts.key} : std::nullopt;
        follow(table_.row.opponent, &TableFacts::opponent);
        follow(table_.row.my_address, &TableFacts::my_address);
        follow(table_.row.title, &TableFacts::title);
        follow(table_.row.wants_last, &TableFacts::wants_last);
        follow(table_.guests[table_.them()].told, &TableFacts::guest_told);
        follow(table_.guests[table_.them()].asking, &TableFacts::guest_asking);
        follow(table_.row.abandoned_at, &TableFacts::abandoned_at);
        follow(table_.row.greedy_game, &TableFacts::greedy_game);
        follow(table_.row.autoroll, &TableFacts::autoroll);
        follow(table_.guests[table_.me()].told, &TableFacts::my_guest_told);
        follow(table_.guests[table_.me()].asking, &TableFacts::my_guest_asking);
        if (facts.address.empty()) return;
        auto person = store::find_person(client_.database, table_.row.person);
        if (!person) {
            person = adopt_person(
                client_, {.alias = facts.alias, .address = facts.address, .key = facts.key});
            table_.row.wake_at = 0;
        }
        follow(person->name, &TableFacts::name);
        follow(person->address, &TableFacts::address);
        follow(person->my_address, &TableFacts::my_address);
        if (person->key.empty()) person->key = facts.key;
        if (!old.alias.empty() && !store::person_with_alias(client_.database, facts.alias))
            follow(person->alias, &TableFacts::alias);
        if (person->new_address == person->address) person->new_address.clear();
        store::put_person(client_.database, *person);
        table_.row.person = person->id;
    }

    Client& client_;
    Table table_;
    store::CopyRow row_;
    Bookmark before_;
    // The facts before these copies, and as the folder last had them from here.
    TableFacts here_;
    TableFacts copied_;
    std::optional<std::string> new_key_;
    std::set<std::string> in_folder_;
    std::optional<int> reminders_;
    std::vector<CopiedLetter> letters_;
    // By the length of the log.
    std::map<int, protocol::Time> turn_began_;
};

// Nothing if the copy that had its invitation is gone.
std::optional<Table> table_of_copy(Client& client, const Copy& copy) {
    const std::string& id = copy.memo.table;
    if (store::find_table(client.database, id)) return load_table(client, id);
    const auto invite = std::ranges::find_if(
        copy.packets, [&](const Packet& packet) { return packet.id().hex() == id; });
    if (invite == copy.packets.end()) return std::nullopt;
    store::TableRow row{.opponent = copy.memo.facts.opponent, .side = copy.memo.facts.side};
    const auto persons = persons_by_log(client, *invite);
    if (copy.memo.is_clubs && copy.memo.facts.address.empty() && persons.second == 0)
        return std::nullopt;
    row.person = persons.second;
    settle_proposal(client, *invite);
    auto table = create_table(client, *invite, std::move(row), persons.first);
    return table ? std::optional{std::move(*table)} : std::nullopt;
}

}  // namespace

bool take_copies(Client& client, std::vector<Copy> copies) {
    // First, since the log says who plays at the club's tables.
    const Counted counted = take_records(client, records_among(copies));
    std::map<std::string, Arrivals> arrivals;
    std::set<std::string> changed;
    std::set<std::string> unknown;
    for (Copy& copy : copies) {
        const std::string& id = copy.memo.table;
        if (id.empty() || store::has_mark(client.database, marks::erased(id))) continue;
        if (!arrivals.contains(id)) {
            const bool is_new = !store::find_table(client.database, id);
            auto table = table_of_copy(client, copy);
            // A club can do without a table that is over, and copies the others afresh.
            if (!table && !copy.memo.is_clubs) unknown.insert(id);
            if (!table) continue;
            if (is_new) changed.insert(id);
            unknown.erase(id);
            arrivals.try_emplace(id, client, std::move(*table));
        }
        arrivals.at(id).take(copy);
    }
    for (const std::string& id : unknown)
        client.tell_once("unknown " + id, notice::UnknownTable{id});
    for (auto& [id, arrived] : arrivals) {
        if (store::find_table(client.database, id)) arrived.save();
    }
    // A new key first, since it changes the facts of that person's other tables.
    for (const bool has_new_key : {true, false}) {
        for (auto& [id, arrived] : arrivals) {
            // A proposal that was accepted elsewhere takes the place of the table that it made
            // here.
            if (arrived.has_new_key() == has_new_key && store::find_table(client.database, id) &&
                arrived.finish())
                changed.insert(id);
        }
    }
    if (!changed.empty()) client.tell(notice::TakenFromFolder{static_cast<int>(changed.size())});
    if (!changed.empty()) store::set_mark(client.database, marks::other_computer());
    follow_records(client, counted);
    return counted.wants_folder_again;
}

}  // namespace ldb::app
