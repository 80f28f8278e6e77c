#include "app/club/members.h"

#include <algorithm>

#include "app/club/fold.h"
#include "app/club/naming.h"
#include "app/memory/facts.h"
#include "app/memory/marks.h"
#include "app/table/people.h"
#include "app/table/shortcuts.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "store/erasure.h"

namespace ldb::app {
namespace {

std::set<std::int64_t> persons_of(Client& client, const std::string& member) {
    std::set<std::int64_t> persons;
    if (const auto row = store::find_member(client.database, member)) persons.insert(row->person);
    for (const EntrantRow& entry : store::entries_of_member(client.database, member))
        persons.insert(entry.person);
    persons.erase(0);
    return persons;
}

// Someone who is known by another key stays as they are, and so do their tables.
store::Person person_for(Client& client, const MemberRow& row, const Card& card,
                         const Address& address) {
    const auto known = store::find_person(client.database, row.person);
    const auto key = protocol::Key::parse(card.key);
    if (known && (!key || known->key == card.key ||
                  (known->key.empty() && !store::person_with_key(client.database, card.key))))
        return *known;
    return key ? approve_player(client, *key, {card.name, address})
               : *approve_person(client, card.address);
}

// So that they can be erased too, wherever they still stand.
void note_former(Client& client, const MemberRow& row, const Card& card) {
    const auto fact = facts::former_names_and_addresses(row.id);
    for (const auto& [old, now] : {std::pair{row.name, card.name}, {row.address, card.address}}) {
        if (old.empty() || old == now) continue;
        std::vector<std::string> former = store::fact(client.database, fact);
        former.push_back(old);
        store::set_fact(client.database, fact, std::move(former));
    }
}

void take_card(Client& client, MemberRow& row, const Card& card) {
    note_former(client, row, card);

    const std::string old_name = std::exchange(row.name, card.name);
    row.address = card.address;
    const auto address = Address::parse(card.address);
    if (!address || row.id == club::kDirector) return;
    store::Person person = person_for(client, row, card, *address);
    person.address = card.address;
    if (person.new_address == person.address) person.new_address.clear();
    if (!old_name.empty() && person.name == old_name) person.name = card.name;
    if (person.my_address.empty()) person.my_address = card.my_address;
    if (person.key.empty()) person.key = card.key;
    store::put_person(client.database, person);
    row.person = person.id;
}

void erase_member(Client& client, MemberRow& row) {
    store::Database& database = client.database;
    for (const std::string& table : tables_of_member(client, row.id))
        erase_table_for_good(client, table);
    std::set<std::string> mentions{row.name, row.address};
    for (std::string& former : store::fact(database, facts::former_names_and_addresses(row.id)))
        mentions.insert(std::move(former));
    store::forget_fact(database, facts::former_names_and_addresses(row.id));
    for (const std::int64_t id : persons_of(client, row.id)) {
        const store::Person person = store::find_person(database, id).value_or(store::Person{});
        mentions.insert({person.name, person.address});
        store::erase_person(database, id);
    }
    for (const EntrantRow& entry : store::entries_of_member(database, row.id))
        mentions.insert(entry.name);
    for (const std::string& text : mentions) store::erase_mentions(database, text);
    row.name = kFormerMember;
    row.address.clear();
    row.person = 0;
}

}  // namespace

Member member_from(Client& client, const MemberRow& row) {
    Card card{row.id, row.name, row.address};
    if (const auto person = store::find_person(client.database, row.person))
        card = {row.id, row.name, person->address, person->my_address, person->key};
    return {row, std::move(card)};
}

MemberList::MemberList(Client& client) {
    for (const MemberRow& row : store::all_members(client.database))
        index(members_[row.id] = member_from(client, row));
}

void MemberList::index(const Member& member) {
    if (!member.card.address.empty()) by_address_[lower(member.card.address)] = member.line.id;
    if (member.stands_alone()) by_name_[folded(member.card.name)] = member.line.id;
}

const Member* MemberList::with_address(const std::string& address) const {
    const auto found = by_address_.find(lower(address));
    return found == by_address_.end() ? nullptr : &members_.at(found->second);
}

const Member* MemberList::with_name(const std::string& name) const {
    const auto found = by_name_.find(folded(name));
    return found == by_name_.end() ? nullptr : &members_.at(found->second);
}

std::string MemberList::public_name(const std::string& id, std::string_view wanted) const {
    std::string stem{trim(first_bytes(wanted.substr(0, wanted.find('@')), kLongestMembersName))};
    if (stem.empty()) stem = "Player";
    const auto is_free = [&](const std::string& name) {
        const Member* holder = with_name(name);
        return (holder == nullptr || holder->line.id == id) &&
               folded(name) != folded(kFormerMember);
    };
    if (const auto known = members_.find(id); known != members_.end()) {
        const std::string& name = known->second.card.name;
        const std::size_t space = std::min(name.rfind(' '), name.size());
        const std::string number = name.substr(space);
        if (is_namesakes_number(number) && folded(name.substr(0, space)) == folded(stem) &&
            is_free(name))
            return stem + number;
    }
    std::string name = stem;
    for (int count = 2; !is_free(name); ++count) name = fmt::format("{} {}", stem, count);
    return name;
}

void MemberList::put(Member member) {
    const std::string id = member.card.member = member.line.id;
    if (const auto old = members_.find(id); old != members_.end()) {
        by_address_.erase(lower(old->second.card.address));
        if (old->second.stands_alone()) by_name_.erase(folded(old->second.card.name));
    }
    index(members_[id] = std::move(member));
    changed_.insert(id);
}

std::string new_member_id(const StoredEvent& event, int number) {
    return fmt::format("{:.12}-{}", event.row.id, number);
}

void fold_members(Client& client, const club::Record& record, const std::vector<Card>& cards) {
    std::map<std::string, const Card*> card_of;
    for (const Card& card : cards) card_of[card.member] = &card;
    std::vector<std::string> changed;
    for (const club::MemberLine& line : record.members) {
        const auto stored = store::find_member(client.database, line.id);
        if (stored && !supersedes(line, *stored)) continue;
        MemberRow row = stored.value_or(MemberRow{});
        static_cast<club::MemberLine&>(row) = line;
        if (line.is_forgotten) {
            erase_member(client, row);
        } else if (card_of.contains(line.id)) {
            take_card(client, row, *card_of.at(line.id));
        }
        store::put_member(client.database, row);
        changed.push_back(line.id);
    }
    for (const std::string& id : changed) {
        for (EntrantRow& entrant : entries_of(client, id)) {
            entrant.card_revision = std::max(entrant.card_revision + 1, record.revision);
            entrant.stamp = next_stamp(client, entrant.event);
            link_to_member(client, entrant);
        }
    }
}

void link_to_member(Client& client, EntrantRow& entrant) {
    const MemberRow member =
        store::find_member(client.database, entrant.member).value_or(MemberRow{});
    entrant.name = store::find_member(client.database, member.root()).value_or(member).name;
    auto person = store::find_person(client.database, entrant.person);
    const bool is_anothers_key = person && !entrant.key.empty() && person->key != entrant.key;
    if (!person || is_anothers_key) person = store::find_person(client.database, member.person);
    entrant.person = person ? person->id : 0;
    if (member.is_forgotten) entrant.address.clear();
    if (person && person->name.empty() && entrant.answer == EntrantAnswer::accepted) {
        person->name = entrant.name;
        store::put_person(client.database, *person);
    }
    store::put_entrant(client.database, entrant);
}

std::vector<EntrantRow> entries_of(Client& client, const std::string& member) {
    std::vector<EntrantRow> entries = store::entries_of_member(client.database, member);
    for (const MemberRow& merged : store::members_merged_into(client.database, member)) {
        for (EntrantRow& entry : store::entries_of_member(client.database, merged.id))
            entries.push_back(std::move(entry));
    }
    std::ranges::stable_sort(entries, {}, &EntrantRow::revision);
    return entries;
}

std::string address_of_member(Client& client, const MemberList& members, const std::string& id) {
    const std::vector<EntrantRow> entries = entries_of(client, id);
    return members[entries.empty() ? id : entries.back().member].card.address;
}

std::set<std::string> tables_of_member(Client& client, const std::string& member) {
    std::set<std::string> tables;
    for (const std::int64_t person : persons_of(client, member)) {
        for (std::string& id : store::tables_of_person(client.database, person))
            tables.insert(std::move(id));
    }
    for (const EntrantRow& entry : store::entries_of_member(client.database, member)) {
        tables.insert(entry.entry);
        for (const PairingRow& pairing :
             store::pairings_with(client.database, entry.event, entry.number))
            tables.insert({pairing.table, pairing.watch.table});
    }
    tables.erase("");
    return tables;
}

void erase_table_for_good(Client& client, const std::string& id) {
    if (!store::set_mark(client.database, marks::erased(id), id)) return;
    if (store::find_table(client.database, id))
        drop_shortcuts(client.database, client.log(id).state());
    store::erase_table(client.database, id);
    client.changed_tables.erase(id);
    client.newly_waiting.erase(id);
}

}  // namespace ldb::app
