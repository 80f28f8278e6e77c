#include "app/club/founding.h"

#include <algorithm>
#include <map>

#include "app/club/entries.h"
#include "app/club/order.h"
#include "app/play/acceptance.h"
#include "app/table/ending.h"
#include "app/table/people.h"
#include "app/table/signing.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/decisions.h"

namespace ldb::app {
namespace {

using club::News;

// Whom an entrants file or a command means. One who is new has an address and nothing else.
Result<store::Person> person_meant(Client& client, const std::string& who) {
    if (const auto known = store::person_with_alias(client.database, who);
        known && !known->address.empty())
        return *known;
    if (!contains(who, "@"))
        return Error{fmt::format("\"{}\" is neither an address nor an alias that you have",
                                 clipped(printable(who), 60))};
    const auto address = Address::parse_typed(who);
    if (!address) return address.error();
    return store::person_with_address(client.database, address->text())
        .value_or(store::Person{.alias = alias_from(*address), .address = address->text()});
}

bool is_my_address(const Client& client, const std::string& address) {
    return equals_any_case(address, client.settings.my_address.text());
}

const Member* member_at(const Client& client, const MemberList& members,
                        const std::string& address) {
    if (!is_my_address(client, address)) return members.with_address(address);
    const auto director = members.all().find(std::string{club::kDirector});
    return director == members.all().end() ? nullptr : &director->second;
}

// Makes them a member under `new_id`, unless they are one. A member keeps their name unless it was
// guessed, since an address book may call them "Mum".
std::pair<std::string, Invitee> enrol(const Client& client, MemberList& members,
                                      const std::string& name, const store::Person& person,
                                      const std::string& new_id) {
    Invitee invitee{.address = person.address,
                    .is_director = is_my_address(client, person.address)};
    if (const Member* known = member_at(client, members, person.address)) {
        const std::string id = known->line.id;
        Member root = members[known->root()];
        invitee.known_as = root.card.name;
        const bool is_root = known->stands_alone();
        invitee.name = name.empty() || !is_root || !root.line.has_guessed_name
                           ? root.card.name
                           : members.public_name(id, name);
        if (std::exchange(root.card.name, invitee.name) != invitee.name ||
            (!name.empty() && std::exchange(root.line.has_guessed_name, false)))
            members.put(std::move(root));
        return {id, invitee};
    }
    const std::string id = invitee.is_director ? std::string{club::kDirector} : new_id;
    const std::string wanted = !name.empty()          ? name
                               : invitee.is_director  ? client.settings.my_name
                               : !person.name.empty() ? person.name
                                                      : capitalized(person.alias);
    // Two in one file are two people, and a guessed name says little.
    if (const Member* namesake = members.with_name(wanted);
        namesake != nullptr && namesake->line.revision != 0 && !name.empty())
        invitee.namesake = namesake->card;
    invitee.name = members.public_name(id, wanted);
    members.put({{.id = id, .has_guessed_name = name.empty() && !invitee.is_director},
                 {id, invitee.name, person.address,
                  person.my_address.empty() ? client.settings.my_address.text() : person.my_address,
                  invitee.is_director ? "" : person.key}});
    return {id, invitee};
}

// The director's own seat is in at once.
void invite(Client& client, Minutes& minutes, const StoredEvent& event, club::EntrantLine entrant,
            const std::string& say) {
    club::Draft& draft = minutes.draft(event);
    entrant.may_join_late = event.has_started();
    if (entrant.is_director()) {
        entrant.key = client.me.key().hex();
        return enter(draft, std::move(entrant));
    }
    draw_up_entry(client, minutes, event, entrant, say);
    draft.put(entrant, News::Kind::invited);
}

Status check_name(Client& client, const std::string& name) {
    if (name.empty() || name.size() > protocol::kLongestEventName || printable(name) != name ||
        trim(name) != name || name.starts_with('-'))
        return Error{
            fmt::format("an event's name is one line of at most {} bytes, with no leading -",
                        protocol::kLongestEventName)};
    for (const store::EventRow& row : store::all_events(client.database)) {
        if (folded(row.name) == folded(name))
            return Error{fmt::format("there is already an event called {}", row.name)};
    }
    return {};
}

// It is not in the game file until its first record counts.
Result<StoredEvent> planned_event(Client& client, const EventPlan& plan) {
    if (Status ready = check_mail_settings(client.settings); !ready) return ready.error();
    if (Status named = check_name(client, plan.name); !named) return named.error();
    if (const auto say = clean_text(plan.say, protocol::kLongestComment); !say) return say.error();
    protocol::Invite pattern{.terms = plan.terms, .expires = 1};
    pattern.terms.event = {client.me.key(), client.new_nonce(), plan.name,
                           std::string{name_of(plan.format)}, true};
    pattern.terms.chain_length = 1;
    if (Status valid = check_terms(pattern.terms); !valid) return valid.error();
    pattern.player = new_player(client, client.me, client.settings.my_name,
                                client.settings.my_address.text(), 1);
    return event_from(
        {{.id = pattern.terms.event.id().hex(), .at_once = plan.at_once, .has_fair_places = true},
         plan.name,
         {protocol::Packet::sign({.content = pattern}, client.me).bytes()}});
}

// In the plan's order, each with their member's id.
Result<std::vector<std::pair<std::string, Invitee>>> enrol_all(Client& client, MemberList& members,
                                                               const StoredEvent& event,
                                                               const EventPlan& plan) {
    constexpr std::size_t kMostFaultsNamed = 20;
    std::vector<std::pair<std::string, Invitee>> enrolled;
    std::map<std::string, int> first_lines;
    std::vector<std::string> faults;
    for (const club::Listed& one : plan.entrants) {
        const auto person = person_meant(client, one.who);
        std::string fault = person ? "" : person.error().message;
        if (person) {
            const int number = static_cast<int>(enrolled.size()) + 1;
            enrolled.push_back(
                enrol(client, members, one.name, *person, new_member_id(event, number)));
            const auto [first, is_new] =
                first_lines.try_emplace(members[enrolled.back().first].root(), one.line);
            const std::string& shown = contains(one.who, "@") ? one.who : person->address;
            if (!is_new) fault = fmt::format("{} is on line {} too", shown, first->second);
        }
        if (!fault.empty() && faults.size() < kMostFaultsNamed)
            faults.push_back(fmt::format("{}:{}: {}", plan.file, one.line, fault));
    }
    if (!faults.empty()) return Error{join(faults, "\n")};
    if (std::ssize(enrolled) > most_entrants(plan.format))
        return Error{fmt::format("{} has {} entrants, and a {} takes at most {}", plan.file,
                                 enrolled.size(), describe(plan.format),
                                 most_entrants(plan.format))};
    return enrolled;
}

Result<std::string> add_again(Client& client, Minutes& minutes, const StoredEvent& event,
                              club::EntrantLine entrant) {
    club::Draft& draft = minutes.draft(event);
    const MemberList& members = minutes.members();
    const std::string& name = members[members[entrant.member].root()].card.name;
    entrant.may_join_late = event.has_started();
    if (entrant.answer == EntrantAnswer::accepted) {
        if (!event.has_started() || entrant.seed > 0) return Error{name + " is in it already"};
        enter(draft, std::move(entrant));
        return name + " now plays.";
    }
    // A wrong tap can decline, but whoever has said stop is left in peace.
    if (entrant.answer == EntrantAnswer::withdrawn || has_said_stop(client, entrant))
        return Error{name + " has withdrawn, or asked for no more mail; reinstate undoes that"};
    entrant.answer = EntrantAnswer::none;
    if (const auto entry = entry_of(client, entrant);
        !entry || closure_of(client, *entry) != Closure::open)
        draw_up_entry(client, minutes, event, entrant, entry ? entry->log.at(0)->remarks.say : "");
    draft.put(entrant, News::Kind::invited);
    return fmt::format("Inviting {} again.", members[entrant.member].card.address);
}

}  // namespace

Result<std::vector<Invitee>> preview_event(Client& client, const EventPlan& plan) {
    if (const Status read = catch_up_with_club(client); !read) return read.error();
    const auto event = planned_event(client, plan);
    if (!event) return event.error();
    MemberList members{client};
    auto enrolled = enrol_all(client, members, *event, plan);
    if (!enrolled) return enrolled.error();
    std::vector<Invitee> invitees;
    for (auto& [id, invitee] : *enrolled) invitees.push_back(std::move(invitee));
    return invitees;
}

Result<int> create_event(Client& client, const EventPlan& plan) {
    int invited = 0;
    const auto done =
        put_on_record(client, plan.force, [&](Minutes& minutes) -> Result<std::string> {
            const auto event = planned_event(client, plan);
            if (!event) return event.error();
            const auto enrolled = enrol_all(client, minutes.members(), *event, plan);
            if (!enrolled) return enrolled.error();
            minutes.papers().patterns.push_back(event->row.invitation.bytes);
            minutes.draft(*event).put(club::EventLine{event->row});
            const std::string say = *clean_text(plan.say, protocol::kLongestComment);
            int number = invited = 0;
            for (const auto& [id, invitee] : *enrolled) {
                invite(client, minutes, *event, {++number, id}, say);
                invited += invitee.is_director ? 0 : 1;
            }
            return std::string{};
        });
    if (!done) return done.error();
    return invited;
}

Result<std::vector<club::Listed>> players_of(Client& client, const std::string& event) {
    const auto earlier = find_event(client, event);
    if (!earlier) return earlier.error();
    if (!earlier->is_mine())
        return Error{fmt::format("only {} has the addresses of the players in {}",
                                 earlier->director, earlier->row.name)};
    const MemberList members{client};
    std::vector<club::Listed> listed;
    for (const EntrantRow& entrant : store::entrants_of(client.database, earlier->row.id)) {
        const bool has_entered =
            entrant.answer == EntrantAnswer::accepted || entrant.answer == EntrantAnswer::withdrawn;
        const std::string address =
            entrant.is_director()
                ? client.settings.my_address.text()
                : address_of_member(client, members, members[entrant.member].root());
        if (has_entered && !address.empty() && !has_said_stop(client, entrant))
            listed.push_back({entrant.number, "", address});
    }
    if (listed.empty()) return Error{"nobody has entered " + earlier->row.name};
    return listed;
}

Result<std::string> add_entrant(Client& client, Minutes& minutes, const StoredEvent& event,
                                const std::string& typed) {
    if (event.has_started() && event.format() == club::Format::knockout)
        return Error{"a knockout takes nobody once it has started"};
    const auto listed = club::read_entrants(typed, "add");
    if (!listed || listed->size() != 1)
        return Error{"add takes one address, alias or Name <address>"};
    const auto person = person_meant(client, listed->front().who);
    if (!person) return person.error();
    MemberList& members = minutes.members();
    const auto& entrants = minutes.draft(event).state().entrants;
    const Member* known = member_at(client, members, person->address);
    for (const auto& [number, line] : entrants) {
        if (known != nullptr && members[line.member].root() == known->root())
            return add_again(client, minutes, event, line);
    }
    if (std::ssize(entrants) >= most_entrants(event.format()))
        return Error{fmt::format("a {} takes at most {} entrants", describe(event.format()),
                                 most_entrants(event.format()))};
    const int number = entrants.empty() ? 1 : entrants.rbegin()->first + 1;
    const auto [id, invitee] =
        enrol(client, members, listed->front().name, *person, new_member_id(event, number));
    invite(client, minutes, event, {number, id}, "");
    if (invitee.is_director) return std::string{"You play too."};
    return fmt::format("Inviting {}{}.{}", invitee.address,
                       invitee.known_as ? ", who is " + invitee.name : "",
                       invitee.namesake ? '\n' + advice_on_namesake(invitee) : "");
}

std::string advice_on_namesake(const Invitee& invitee) {
    const Card& namesake = invitee.namesake.value();
    // The command has their addresses, since a name may hold what a shell would run.
    return fmt::format(
        "{0} is a member already, at {1}. So {2} enters as {3}, with a new rating. If they are one "
        "person, then run ldb -member \"{1}\" -do \"merge {2}\"",
        namesake.name, namesake.address, invitee.address, invitee.name);
}

}  // namespace ldb::app
