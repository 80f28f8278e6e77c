#include "app/club/member_commands.h"

#include <algorithm>
#include <array>

#include "app/club/entries.h"
#include "app/club/naming.h"
#include "app/club/order.h"
#include "app/club/to_entrants.h"
#include "app/table/signing.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/decisions.h"
#include "store/erasure.h"

namespace ldb::app {
namespace {

using club::News;

struct MemberOrder {
    Client& client;
    Minutes& minutes;
    // One who stands alone.
    Member member;
    std::string rest;
    Force force = Force::no;

    [[nodiscard]] StoredEvent event_of(const EntrantRow& entry) const {
        return load_event(client, entry.event).value();
    }
};

// The member, and all who have been merged into them.
std::vector<Member> group_of(const MemberList& members, const std::string& id) {
    std::vector<Member> group;
    for (const auto& [other, member] : members.all()) {
        if (member.root() == id) group.push_back(member);
    }
    return group;
}

// Members' ldbs keep the names of an event's players. A guest's mail is worded when it goes.
void announce_names(const MemberOrder& order, const std::string& id) {
    for (const EntrantRow& entry : entries_of(order.client, id))
        order.minutes.draft(order.event_of(entry)).tell({News::Kind::names_changed});
}

Done rename_member(const MemberOrder& order) {
    const std::string name = printable(order.rest);
    if (name.empty()) return Error{"give the new name after rename"};
    if (name.size() > kLongestMembersName || contains(name, "@"))
        return Error{fmt::format("a name has at most {} bytes, and no @, since it is published",
                                 kLongestMembersName)};
    MemberList& members = order.minutes.members();
    Member member = order.member;
    if (folded(name) == folded(kFormerMember))
        return Error{"that name is kept for those who are forgotten"};
    if (members.public_name(member.line.id, name) != name)
        return Error{
            fmt::format("another member is called {}; if they are one person, merge them", name)};
    member.card.name = name;
    member.line.has_guessed_name = false;
    members.put(member);
    announce_names(order, member.line.id);
    return fmt::format("{} is now called {}.", order.member.card.name, name);
}

// What went to the old address may never have been read.
void send_again_to(const MemberOrder& order, club::EntrantLine entrant, const StoredEvent& event) {
    if (is_over(order.client, event) || has_said_stop(order.client, entrant)) return;
    club::Draft& draft = order.minutes.draft(event);
    if (entrant.answer == EntrantAnswer::accepted && entrant.is_guest)
        draft.tell({News::Kind::moved, entrant.number});
    if (entrant.answer != EntrantAnswer::none) return;
    // A new invitation, so that whoever got the old one cannot enter by it.
    const auto entry = entry_of(order.client, entrant);
    draw_up_entry(order.client, order.minutes, event, entrant,
                  entry ? entry->log.at(0)->remarks.say : "");
    draft.put(entrant, News::Kind::invited);
}

Done change_address(const MemberOrder& order) {
    const std::string& id = order.member.line.id;
    if (id == club::kDirector) return Error{"your own address is myaddr, in your settings"};
    const auto address = Address::parse_typed(order.rest);
    if (!address) return address.error();
    if (address->domain().empty() && contains(order.member.card.address, "@"))
        return Error{"give the whole address, such as name@example.org"};

    MemberList& members = order.minutes.members();
    const Member* holder = members.with_address(address->text());
    if (*address == order.client.settings.my_address) return Error{"that is your own address"};
    if (holder != nullptr && holder->root() != id)
        return Error{fmt::format("{} has that address; if they are one person, merge them",
                                 members[holder->root()].card.name)};
    for (Member member : group_of(members, id)) {
        member.card.address = address->text();
        members.put(std::move(member));
    }
    for (const EntrantRow& entry : entries_of(order.client, id))
        send_again_to(order, entry, order.event_of(entry));
    return fmt::format("Mail for {} now goes to {}.", order.member.card.name, address->text());
}

bool has_entered(const EntrantRow& entry) {
    return entry.answer == EntrantAnswer::accepted || entry.answer == EntrantAnswer::withdrawn;
}

Done merge_members(const MemberOrder& order) {
    const std::string& id = order.member.line.id;
    const auto other = find_member_id(order.client, order.rest);
    if (!other) return other.error();
    if (*other == id) return Error{"name another member to merge into them"};
    if (*other == club::kDirector || id == club::kDirector)
        return Error{"you are a member by your own address alone"};
    MemberList& members = order.minutes.members();
    const std::string others_name = members[*other].card.name;
    const std::vector<EntrantRow> entries = entries_of(order.client, id);
    for (const EntrantRow& theirs : entries_of(order.client, *other)) {
        for (const EntrantRow& entry : entries) {
            if (entry.event != theirs.event) continue;
            const std::string event = order.event_of(theirs).row.name;
            if (entry.seed > 0 && theirs.seed > 0)
                return Error{fmt::format("{} and {} have both played in {}, so they are two people",
                                         order.member.card.name, others_name, event)};
            if (entry.answer == EntrantAnswer::accepted &&
                theirs.answer == EntrantAnswer::accepted &&
                !is_over(order.client, order.event_of(theirs)))
                return Error{
                    fmt::format("{} and {} have both entered {}; withdraw one of them first",
                                order.member.card.name, others_name, event)};
        }
    }
    for (Member member : group_of(members, *other)) {
        member.line.merged_into = id;
        members.put(std::move(member));
    }
    announce_names(order, *other);
    return fmt::format(
        "{} is now part of {}, and their results make one rating. The verb split undoes that.",
        others_name, order.member.card.name);
}

Done split_member(const MemberOrder& order) {
    const std::string& id = order.member.line.id;
    MemberList& members = order.minutes.members();
    std::vector<std::string> names;
    for (Member member : group_of(members, id)) {
        if (member.line.id == id) continue;
        member.line.merged_into.clear();
        names.push_back(member.card.name = members.public_name(member.line.id, member.card.name));
        members.put(std::move(member));
    }
    if (names.empty()) return Error{"nobody has been merged into " + order.member.card.name};
    announce_names(order, id);
    return fmt::format("On their own again: {}.", join(names, ", "));
}

std::ptrdiff_t count_private_tables(Client& client, const std::set<std::string>& tables) {
    return std::ranges::count_if(tables, [&](const std::string& id) {
        return store::find_table(client.database, id) && !load_table(client, id).is_clubs;
    });
}

Done forget_member(const MemberOrder& order) {
    if (!order.rest.empty()) return Error{"forget takes nothing after it"};
    const std::string& id = order.member.line.id;
    if (id == club::kDirector) return Error{"a director cannot be forgotten"};
    MemberList& members = order.minutes.members();
    std::set<std::string> tables;
    for (Member member : group_of(members, id)) {
        tables.merge(tables_of_member(order.client, member.line.id));
        member.line.is_forgotten = true;
        member.card = {};
        members.put(std::move(member));
    }
    for (store::EventRow& row : store::all_events(order.client.database)) {
        if (!tables.contains(row.entry)) continue;
        const StoredEvent theirs = event_from(std::move(row));
        if (!is_over(order.client, theirs) && !has_withdrawn_from(order.client, theirs))
            return Error{fmt::format("you are in {}, which {} directs; withdraw from it first",
                                     theirs.row.name, order.member.card.name)};
    }
    if (const auto own = count_private_tables(order.client, tables);
        own > 0 && order.force == Force::no)
        return Error{
            fmt::format("that would erase {} of your own with {} too. To do so, add -force",
                        count_of(own, "table"), order.member.card.name)};
    for (const std::string& table : tables) order.minutes.erase(table);
    for (const EntrantRow& entry : entries_of(order.client, id)) {
        club::Draft& draft = order.minutes.draft(order.event_of(entry));
        if (entry.answer != EntrantAnswer::declined) withdraw(draft, entry.number);
        club::EntrantLine line = draft.entrant(entry.number);
        if (line.answer == EntrantAnswer::none) line.answer = EntrantAnswer::declined;
        line.key.clear();
        line.entry.clear();
        draft.put(line);
    }
    announce_names(order, id);
    return fmt::format(
        "{} is forgotten, and their results stay under \"{}\". They get no more mail, not even "
        "about this. ldb cannot reach what is in "
        "mailboxes, your folder included, in your backups, study file and audit file, or in other "
        "players' files.",
        order.member.card.name, kFormerMember);
}

struct MemberVerb {
    VerbHelp help;
    Done (*run)(const MemberOrder&);
};

constexpr std::array<MemberVerb, 5> kMemberVerbs{{
    {{"rename", "NAME", "in every event, mail and page"}, rename_member},
    {{"address", "ADDR", "where their mail goes"}, change_address},
    {{"merge", "WHO", "that member is the same person"}, merge_members},
    {{"split", "", "undo that"}, split_member},
    {{"forget", "", "erase all but their results, for good"}, forget_member},
}};

}  // namespace

std::vector<VerbHelp> member_verbs() {
    std::vector<VerbHelp> verbs;
    verbs.reserve(kMemberVerbs.size());
    for (const MemberVerb& verb : kMemberVerbs) verbs.push_back(verb.help);
    return verbs;
}

Result<std::string> find_member_id(Client& client, const std::string& who) {
    const std::vector<MemberRow> members = store::all_members(client.database);
    if (members.empty()) return Error{"you direct no event, so you have no members"};
    std::vector<EntrantRow> standing_alone;
    for (const MemberRow& member : members) {
        if (member.is_forgotten) continue;
        const std::string address = member_from(client, member).card.address;
        if (equals_any_case(address, trim(who)) && !address.empty()) return member.root();
        if (!member.merged_into.empty()) continue;
        EntrantRow& row = standing_alone.emplace_back(EntrantRow{{.member = member.id}});
        row.name = member.name;
        row.person = member.person;
    }
    const auto found = find_entrant_for_sure(client, standing_alone, who);
    if (!found) return found.error();
    return found->member;
}

Result<std::string> command_member(Client& client, const std::string& who,
                                   const std::string& command, Force force) {
    const auto words = first_word_of(command);
    std::vector<std::string_view> names;
    for (const VerbHelp& verb : member_verbs()) names.push_back(verb.name);
    const auto verb = find_verb(names, words.first, "a member");
    if (!verb) return verb.error();
    // Nothing brings a member back.
    if (names[*verb] == "forget" && !equals_any_case(words.first, "forget"))
        return Error{"forget cannot be undone, so it must be written in full"};
    return put_on_record(client, force, [&](Minutes& minutes) -> Done {
        const auto id = find_member_id(client, who);
        if (!id) return id.error();
        return kMemberVerbs.at(*verb).run(
            {client, minutes, minutes.members()[*id], words.second, force});
    });
}

Result<std::string> say_to_member(Client& client, const std::string& who, const std::string& text) {
    const auto words = clean_text(text, protocol::kLongestAnnouncement);
    if (!words) return words.error();
    if (words->empty()) return Error{"there is nothing to say"};
    std::ignore = catch_up_with_club(client);
    store::Transaction transaction{client.database};
    const auto id = find_member_id(client, who);
    if (!id) return id.error();
    if (*id == club::kDirector) return Error{"that is you"};
    std::vector<EntrantRow> entries = entries_of(client, *id);
    std::erase_if(entries, [](const EntrantRow& entry) { return !has_entered(entry); });
    if (entries.empty()) return Error{"they have entered no event, so ldb writes no more to them"};
    const EntrantRow& latest = entries.back();
    if (has_said_stop(client, latest)) return Error{latest.name + " asked for no more mail"};
    const std::int64_t before = store::last_letter_id(client.database);
    post_news(client, load_event(client, latest.event).value(), latest.number,
              {EventOccasion::message, client.new_nonce().hex(), *words});
    if (store::last_letter_id(client.database) == before)
        return Error{latest.name + " cannot be reached"};
    transaction.commit();
    return latest.name;
}

}  // namespace ldb::app
