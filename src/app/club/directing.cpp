#include "app/club/directing.h"

#include <algorithm>
#include <array>
#include <map>

#include "app/club/challenges.h"
#include "app/club/entries.h"
#include "app/club/event_work.h"
#include "app/club/holidays.h"
#include "app/club/membership.h"
#include "app/club/progress.h"
#include "app/club/to_entrants.h"
#include "app/memory/marks.h"
#include "app/outbox/to_guest.h"
#include "app/play/acceptance.h"
#include "app/play/actions.h"
#include "app/table/signing.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/pairing.h"

namespace ldb::app {
namespace {

using Done = Result<std::string>;

// The address that an entrants file or a command means.
Result<Address> address_meant(Client& client, const std::string& who) {
    if (const auto known = store::person_with_alias(client.database, who);
        known && !known->address.empty())
        return Address::parse(known->address);
    if (!contains(who, "@"))
        return Error{fmt::format("\"{}\" is neither an address nor an alias that you have",
                                 clipped(printable(who), 60))};
    return Address::parse_typed(who);
}

Result<std::vector<club::Listed>> with_addresses(Client& client, const EventPlan& plan) {
    constexpr std::size_t kMostFaultsNamed = 20;
    std::vector<club::Listed> listed = plan.entrants;
    std::map<std::string, int> first_lines;
    std::vector<std::string> faults;
    for (club::Listed& one : listed) {
        const auto address = address_meant(client, one.who);
        if (address) one.who = address->text();
        const auto [first, is_new] = first_lines.try_emplace(lower(one.who), one.line);
        if ((address && is_new) || faults.size() == kMostFaultsNamed) continue;
        faults.push_back(
            fmt::format("{}:{}: {}", plan.file, one.line,
                        address ? fmt::format("{} is on line {} too", one.who, first->second)
                                : address.error().message));
    }
    if (!faults.empty()) return Error{join(faults, "\n")};
    if (std::ssize(listed) > most_entrants(plan.format))
        return Error{fmt::format("{} has {} entrants, and a {} takes at most {}", plan.file,
                                 listed.size(), describe(plan.format), most_entrants(plan.format))};
    return listed;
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

// The first word, and the rest.
std::pair<std::string, std::string> parted(std::string_view text) {
    text = trim(text);
    const std::size_t end = std::min(text.find_first_of(" \t"), text.size());
    return {std::string{text.substr(0, end)}, std::string{trim(text.substr(end))}};
}

Result<PairingRow> open_pairing(Client& client, const StoredEvent& event, const std::string& id) {
    std::vector<PairingRow> pairings = store::pairings_of(client.database, event.row.id);
    std::erase_if(pairings, [&](const PairingRow& row) {
        return id.empty() || !(row.table.starts_with(lower(id)) || row.id.starts_with(lower(id)));
    });
    if (pairings.size() != 1)
        return Error{fmt::format(
            "\"{}\" is {}; ldb -event shows their ids", clipped(printable(id), 70),
            pairings.empty() ? "not a table of this event" : "the start of several tables")};
    if (!pairings.front().is_open()) return Error{"that table has its result already"};
    return pairings.front();
}

Done start(Client& client, StoredEvent& event, const std::string& rest) {
    if (!rest.empty()) return Error{"start takes nothing after it"};
    if (event.has_started()) return Error{"it has started already"};
    rerate(client, event);
    std::vector<EntrantRow> players = store::entrants_of(client.database, event.row.id);
    std::erase_if(players,
                  [](const EntrantRow& row) { return row.answer != EntrantAnswer::accepted; });
    if (players.size() < 2)
        return Error{
            fmt::format("it takes two players, and {} accepted; ldb -read takes in the answers",
                        players.empty() ? "nobody has" : "only one has")};
    std::ranges::stable_sort(players, std::greater{}, &EntrantRow::rating);
    for (EntrantRow& player : players) {
        player.seed = ++event.row.field;
        revise(client, event, player);
    }
    advance_event(client, event);
    post_to_all(client, event, EventOccasion::standings);
    const auto silent = std::ranges::count(store::entrants_of(client.database, event.row.id),
                                           EntrantAnswer::none, &EntrantRow::answer);
    return fmt::format(
        "{} has started, with {}{}.", event.row.name, count_of(event.row.field, "player"),
        silent == 0 ? "" : fmt::format(" and without the {} who had not answered", silent));
}

// A wrong tap can decline, but whoever has said stop is left in peace.
bool may_ask_again(Client& client, const EntrantRow& entrant) {
    if (entrant.answer != EntrantAnswer::declined || entrant.heard != 0 || entrant.entry.empty())
        return false;
    const Table entry = load_table(client, entrant.entry);
    return !has_guest_stopped(client, entry, entry.them());
}

Done add(Client& client, StoredEvent& event, const std::string& typed) {
    if (event.has_started() && event.format() == club::Format::knockout)
        return Error{"a knockout takes nobody once it has started"};
    const auto listed = club::read_entrants(typed, "add");
    if (!listed || listed->size() != 1)
        return Error{"add takes one address, alias or Name <address>"};
    const auto address = address_meant(client, listed->front().who);
    if (!address) return address.error();
    const auto person = store::person_with_address(client.database, address->text());
    for (EntrantRow& entrant : store::entrants_of(client.database, event.row.id)) {
        if (*address == client.settings.my_address ? entrant.person != 0
                                                   : !person || entrant.person != person->id)
            continue;
        const bool is_waiting =
            entrant.answer == EntrantAnswer::accepted && event.has_started() && entrant.seed == 0;
        if (may_ask_again(client, entrant)) entrant.answer = EntrantAnswer::none;
        if (entrant.answer != EntrantAnswer::none && !is_waiting)
            return Error{entrant.name + (entrant.answer == EntrantAnswer::accepted
                                             ? " is in it already"
                                             : " has withdrawn, or asked for no more mail")};
        if (event.has_started()) admit_late(client, event, entrant.number);
        if (is_waiting) return entrant.name + " now plays.";
        if (Status sent = invite_again(client, event, entrant); !sent) return sent.error();
        return fmt::format("Inviting {} again.", address->text());
    }
    if (Status sent = invite_entrant(client, event, listed->front().name, address->text(), "");
        !sent)
        return sent.error();
    return *address == client.settings.my_address ? "You play too."
                                                  : fmt::format("Inviting {}.", address->text());
}

Done accept(Client& client, StoredEvent& event, const std::string& who) {
    const auto entrant =
        find_entrant_for_sure(client, store::entrants_of(client.database, event.row.id), who);
    if (!entrant) return entrant.error();
    if (Status admitted = admit_other_address(client, event, *entrant); !admitted)
        return admitted.error();
    return std::string{""};
}

Done withdraw(Client& client, StoredEvent& event, const std::string& who) {
    if (!event.is_mine()) {
        if (!who.empty()) return Error{"a member can withdraw only themselves: say withdraw alone"};
        send_request(client, event, {protocol::Request::Wish::withdraw});
        return std::string{"Telling the director that you withdraw."};
    }
    const auto entrant =
        find_entrant_for_sure(client, store::entrants_of(client.database, event.row.id), who);
    if (!entrant) return entrant.error();
    if (entrant->answer == EntrantAnswer::withdrawn || entrant->answer == EntrantAnswer::declined)
        return Error{entrant->name + " is out already"};
    withdraw_entrant(client, event, entrant->number, Farewell::told);
    return std::string{""};
}

Done award(Client& client, StoredEvent& event, const std::string& rest) {
    const auto [id, who] = parted(rest);
    auto pairing = open_pairing(client, event, id);
    if (!pairing) return pairing.error();
    const auto winner = find_entrant_for_sure(
        client,
        {entrant_of(client, event, pairing->first), entrant_of(client, event, pairing->second)},
        who);
    if (!winner) return winner.error();
    const bool is_inviter = entrant_at(*pairing, rules::Side::first) == winner->number;
    decide(client, event, *pairing,
           {is_inviter ? rules::Side::first : rules::Side::second, club::Decision::awarded});
    return std::string{""};
}

Done extend(Client& client, StoredEvent& event, const std::string& rest) {
    if (!event.terms.clock) return Error{"this event has no clock"};
    const auto [id, days] = parted(rest);
    auto pairing = open_pairing(client, event, id);
    if (!pairing) return pairing.error();
    const auto seconds = parse_duration(days, kHour, protocol::kLongestReserve);
    if (!seconds) return Error{"for the time to give, " + seconds.error().message};
    give_time(client, event, *pairing, *seconds);
    return fmt::format("Both players have {} more.", describe_duration(*seconds));
}

Done close(Client& client, StoredEvent& event, const std::string& rest) {
    if (!rest.empty()) return Error{"close takes nothing after it"};
    const std::vector<PairingRow> pairings = store::pairings_of(client.database, event.row.id);
    if (const auto open = std::ranges::count_if(pairings, &PairingRow::is_open); open > 0)
        return Error{fmt::format("it has {} in play; wait for the results, or award them",
                                 count_of(open, "table"))};
    event.row.is_closed = true;
    next_revision(client, event);
    advance_event(client, event);
    return std::string{""};
}

Done challenge(Client& client, StoredEvent& event, const std::string& who) {
    if (event.format() != club::Format::ladder) return Error{"only a ladder has challenges"};
    if (event.row.my_number == 0 && event.is_mine()) return Error{"you do not play in it"};
    if (event.is_mine()) {
        if (Status made = make_challenge(client, event, event.row.my_number, who); !made)
            return made.error();
        return std::string{"The table begins."};
    }
    // The director has the last word, and may know of members who have joined since I was told.
    const auto contact = store::person_with_alias(client.database, who);
    const auto by_address = contact ? contact : store::person_with_address(client.database, who);
    const std::vector<EntrantRow> entrants = store::entrants_of(client.database, event.row.id);
    auto known = find_entrant(client, entrants, who);
    if (!known && by_address) known = find_entrant(client, entrants, by_address->name);
    if (known && known->number == event.row.my_number)
        return Error{"you cannot challenge yourself"};
    const std::string name = known ? known->name : printable(who);
    if (name.empty() || name.size() > protocol::kLongestName || contains(name, "@"))
        return Error{"say whom, by their name in the standings"};
    send_request(client, event, {protocol::Request::Wish::challenge, name});
    return fmt::format("Asking the director for a table with {}.", name);
}

struct EventVerb {
    std::string_view name;
    Done (*run)(Client&, StoredEvent&, const std::string&);
    bool is_for_members = false;
};

constexpr std::array<EventVerb, 8> kEventVerbs{{{"start", start},
                                                {"add", add},
                                                {"accept", accept},
                                                {"withdraw", withdraw, true},
                                                {"award", award},
                                                {"extend", extend},
                                                {"close", close},
                                                {"challenge", challenge, true}}};

Result<EventVerb> event_verb(const std::string& typed) {
    std::vector<std::string> all;
    std::vector<EventVerb> fitting;
    for (const EventVerb& verb : kEventVerbs) {
        all.emplace_back(verb.name);
        if (starts_with_any_case(verb.name, typed)) fitting.push_back(verb);
    }
    if (fitting.size() == 1) return fitting.front();
    return Error{fmt::format("\"{}\" is not understood; for an event say {}",
                             clipped(printable(typed), 40), join_choices(all))};
}

}  // namespace

Result<int> create_event(Client& client, const EventPlan& plan) {
    if (Status ready = check_mail_settings(client.settings); !ready) return ready.error();
    const auto say = clean_text(plan.say, protocol::kLongestComment);
    if (!say) return say.error();
    store::Transaction transaction{client.database};
    if (Status named = check_name(client, plan.name); !named) return named.error();
    const auto listed = with_addresses(client, plan);
    if (!listed) return listed.error();
    protocol::Invite pattern{.terms = plan.terms, .expires = 1};
    pattern.terms.event = {client.me.key(), client.new_nonce(), plan.name,
                           std::string{name_of(plan.format)}, true};
    pattern.terms.chain_length = 1;
    if (Status valid = check_terms(pattern.terms); !valid) return valid.error();
    pattern.player = new_player(client, client.me, client.settings.my_name,
                                client.settings.my_address.text(), 1);
    StoredEvent event =
        event_from({.id = pattern.terms.event.id().hex(),
                    .name = plan.name,
                    .invitation = {protocol::Packet::sign({.content = pattern}, client.me).bytes()},
                    .has_fair_places = true});
    store::put_event(client.database, event.row);
    for (const club::Listed& one : *listed) {
        if (Status sent = invite_entrant(client, event, one.name, one.who, *say); !sent)
            return Error{fmt::format("{}:{}: {}", plan.file, one.line, sent.error().message)};
    }
    transaction.commit();
    return static_cast<int>(listed->size()) - (event.row.my_number == 0 ? 0 : 1);
}

Result<std::string> command_event(Client& client, const std::string& name,
                                  const std::string& command) {
    const auto [word, rest] = parted(command);
    if (const auto invitation = invitation_to(client, name)) {
        const auto answer = rules::parse_command(command);
        if (!answer) return Error{"you are invited to it; say accept or decline"};
        if (Status done = perform(client, *invitation, *answer, {}); !done) return done.error();
        return std::string{answer->verb == rules::Verb::accept ? "You have entered." : "Done."};
    }
    const auto verb = event_verb(word);
    if (!verb) return verb.error();
    store::Transaction transaction{client.database};
    run_events(client, Mailbox::unread);
    auto event = find_event(client, name);
    if (!event) return event.error();
    if (!event->is_mine() && !verb->is_for_members)
        return Error{fmt::format("only the director, {}, can say {}", event->director, verb->name)};
    if (club::is_over(facts_of(client, *event)) && (event->is_mine() || verb->name != "withdraw"))
        return Error{event->row.name + " is over"};
    Done done = verb->run(client, *event, rest);
    if (!done) return done;
    run_events(client, Mailbox::unread);
    transaction.commit();
    return done;
}

int tell_events_of_holiday(Client& client, protocol::Time duration) {
    store::Transaction transaction{client.database};
    int told = 0;
    for (store::EventRow& row : store::all_events(client.database)) {
        StoredEvent event = event_from(std::move(row));
        const bool is_out =
            event.is_mine() ? event.row.my_number == 0
                            : store::has_mark(client.database, marks::withdrawn_from(event.row.id));
        if (is_out || club::is_over(facts_of(client, event))) continue;
        const protocol::Time until = client.now() + duration;
        event.is_mine()
            ? note_holiday(client, event, event.row.my_number, until)
            : send_request(client, event, {.wish = protocol::Request::Wish::away, .until = until});
        ++told;
    }
    transaction.commit();
    return told;
}

Result<int> say_to_event(Client& client, const std::string& name, const std::string& text) {
    const auto words = clean_text(text, protocol::kLongestAnnouncement);
    if (!words) return words.error();
    if (words->empty()) return Error{"there is nothing to say"};
    store::Transaction transaction{client.database};
    auto event = find_event(client, name);
    if (!event) return event.error();
    int told = 1;
    if (event->is_mine()) {
        told = post_to_all(client, *event, EventOccasion::message, *words);
    } else if (Status said = chat(client, event->row.entry, *words); !said) {
        return said.error();
    }
    transaction.commit();
    return told;
}

}  // namespace ldb::app
