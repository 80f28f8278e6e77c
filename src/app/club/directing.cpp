#include "app/club/directing.h"

#include <algorithm>
#include <array>

#include "app/club/correcting.h"
#include "app/club/entries.h"
#include "app/club/founding.h"
#include "app/club/holidays.h"
#include "app/club/membership.h"
#include "app/club/naming.h"
#include "app/club/ratings.h"
#include "app/club/to_entrants.h"
#include "app/play/actions.h"
#include "app/table/people.h"
#include "app/table/signing.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/decisions.h"
#include "words/game/standings.h"

namespace ldb::app {
namespace {

Done start_event(const Order& order) {
    if (!order.rest.empty()) return Error{"start takes nothing after it"};
    if (order.event.has_started()) return Error{"it has started already"};
    const Ratings ratings{order.client};
    std::vector<std::pair<double, int>> players;
    int silent = 0;
    for (const auto& [number, line] : order.draft().state().entrants) {
        if (line.answer == EntrantAnswer::accepted)
            players.emplace_back(-ratings.of(line.member).value, number);
        silent += line.answer == EntrantAnswer::none ? 1 : 0;
    }
    if (players.size() < 2)
        return Error{
            fmt::format("it takes two players, and {} accepted; ldb -read takes in the answers",
                        players.empty() ? "nobody has" : "only one has")};
    std::ranges::sort(players);
    std::vector<int> numbers;
    numbers.reserve(players.size());
    for (const auto& [weakness, number] : players) numbers.push_back(number);
    start(order.draft(), numbers);
    return fmt::format(
        "{} has started, with {}{}.", order.event.row.name, count_of(std::ssize(numbers), "player"),
        silent == 0 ? "" : fmt::format(" and without the {} who had not answered", silent));
}

Done add_to_event(const Order& order) {
    return add_entrant(order.client, order.minutes, order.event, order.rest);
}

// The director's word that the ldb which has accepted from another address is the entrant's.
Done admit_other_address(const Order& order, const EntrantRow& entrant, const Table& entry) {
    const protocol::Seat& seat = entry.state().seats.second;
    MemberList& members = order.minutes.members();
    Member member = members[entrant.member];
    if (const Member* holder = members.with_address(seat.player.address.text());
        holder != nullptr && holder->root() != member.root())
        return Error{
            fmt::format("that ldb is at the address of {}; if they are one person, merge them with "
                        "-member first",
                        members[holder->root()].card.name)};
    member.card.address = seat.player.address.text();
    member.card.key = seat.key.hex();
    members.put(std::move(member));
    enter_with_ldb(order.minutes, order.event, entrant, entry);
    return std::string{};
}

Done accept_entrant(const Order& order) {
    auto entrant = entrant_meant(order, order.rest);
    if (!entrant) return entrant.error();
    const bool has_room =
        !order.event.has_started() || order.event.format() != club::Format::knockout;
    if (entrant->answer == EntrantAnswer::withdrawn)
        return Error{entrant->name + " has withdrawn; reinstate undoes that"};
    if (entrant->answer == EntrantAnswer::accepted &&
        (entrant->seed > 0 || !order.event.has_started()))
        return Error{entrant->name + " is in it already"};
    if (!has_room) return Error{"a knockout takes nobody once it has started"};
    if (entrant->person == 0 && !entrant->is_director())
        return Error{entrant->name + " cannot be reached"};
    entrant->may_join_late = order.event.has_started();
    if (entrant->answer == EntrantAnswer::accepted) {
        enter(order.draft(), *entrant);
        return std::string{};
    }
    const auto entry = entry_of(order.client, *entrant);
    if (entry && is_entered_from_elsewhere(*entry))
        return admit_other_address(order, *entrant, *entry);
    if (has_said_stop(order.client, *entrant) && order.force == Force::no)
        return Error{entrant->name + " asked for no more mail. If they want it again, add -force"};
    enter_as_guest(order.client, order.minutes, order.event, *entrant);
    return std::string{};
}

Done withdraw_entrant(const Order& order) {
    const auto entrant = entrant_meant(order, order.rest);
    if (!entrant) return entrant.error();
    if (entrant->answer == EntrantAnswer::withdrawn || entrant->answer == EntrantAnswer::declined)
        return Error{entrant->name + " is out already"};
    withdraw(order.draft(), entrant->number);
    return std::string{};
}

Done extend_table(const Order& order) {
    if (!order.event.terms.clock) return Error{"this event has no clock"};
    const auto [id, days] = first_word_of(order.rest);
    const auto pairing = pairing_meant(order, id);
    if (!pairing) return pairing.error();
    if (!pairing->is_open()) return Error{"that table has its result already"};
    const auto seconds = parse_duration(days, kHour, protocol::kLongestReserve);
    if (!seconds) return Error{"for the time to give, " + seconds.error().message};
    give_time(order.client, order.draft(), order.event, *pairing, *seconds);
    return fmt::format("Both players have {} more.", describe_duration(*seconds));
}

Done close_event(const Order& order) {
    if (!order.rest.empty()) return Error{"close takes nothing after it"};
    club::Draft& draft = order.draft();
    const auto open = std::ranges::count_if(draft.state().pairings,
                                            [](const auto& one) { return one.second.is_open(); });
    if (open > 0)
        return Error{fmt::format("it has {} in play; wait for the results, or award them",
                                 count_of(open, "table"))};
    club::EventLine event = draft.event();
    event.is_closed = true;
    draft.put(event);
    return std::string{};
}

Done reopen_event(const Order& order) {
    if (!order.rest.empty()) return Error{"reopen takes nothing after it"};
    club::EventLine event = order.draft().event();
    if (!std::exchange(event.is_closed, false)) return Error{"it has not been closed"};
    order.draft().put(event);
    return order.event.row.name + " goes on.";
}

Done challenge_player(const Order& order) {
    const StoredEvent& event = order.event;
    if (event.format() != club::Format::ladder) return Error{"only a ladder has challenges"};
    if (event.row.my_number == 0) return Error{"you do not play in it"};
    const auto opponent = find_entrant(
        order.client, store::entrants_of(order.client.database, event.row.id), order.rest);
    if (!opponent) return opponent.error();
    const auto pairing = club::challenge(order.draft().facts(), event.row.my_number,
                                         opponent->number, order.client.now());
    if (!pairing) return Error{words::describe(pairing.error(), opponent->name)};
    pair(order.draft(), *pairing);
    return std::string{"The table begins."};
}

Done ask_to_withdraw(Client& client, StoredEvent& event, const std::string& who) {
    if (!who.empty()) return Error{"a member can withdraw only themselves: say withdraw alone"};
    send_request(client, event, {protocol::Request::Wish::withdraw});
    return std::string{"Telling the director that you withdraw."};
}

// The director has the last word, and may know of members who have joined since I was told.
Done ask_for_challenge(Client& client, StoredEvent& event, const std::string& who) {
    if (event.format() != club::Format::ladder) return Error{"only a ladder has challenges"};
    if (is_over(client, event)) return Error{event.row.name + " is over"};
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

enum class Validity { until_the_end, always };

struct EventVerb {
    VerbHelp help;
    Done (*by_director)(const Order&);
    Validity validity = Validity::until_the_end;
    Done (*by_member)(Client&, StoredEvent&, const std::string&) = nullptr;
};

// clang-format off
constexpr std::array<EventVerb, 12> kEventVerbs{{
    {{"start", "", "begin, with those who have accepted"}, start_event},
    {{"add", "ADDRESS", "invite one more, or invite someone again"}, add_to_event},
    {{"accept", "WHO", "enter someone who said yes in their own words"}, accept_entrant},
    {{"withdraw", "WHO", "take them out; their opponents win"}, withdraw_entrant, Validity::until_the_end, ask_to_withdraw},
    {{"reinstate", "WHO", "undo a withdrawal and its forfeits"}, reinstate_entrant, Validity::always},
    {{"award", "TABLE WHO", "give a result, or replace one"}, award_table, Validity::always},
    {{"record", "TABLE WHO 5-3", "a match played over the board, or its true score"}, record_match, Validity::always},
    {{"void", "TABLE", "take a result away, and have it played"}, void_result, Validity::always},
    {{"extend", "TABLE DAYS", "give both players more time"}, extend_table},
    {{"close", "", "end the event as it stands"}, close_event},
    {{"reopen", "", "undo that"}, reopen_event, Validity::always},
    {{"challenge", "WHO", "in a ladder: ask for a table with them"}, challenge_player, Validity::until_the_end, ask_for_challenge},
}};
// clang-format on

Result<EventVerb> event_verb(const std::string& typed) {
    std::vector<std::string_view> names;
    names.reserve(kEventVerbs.size());
    for (const EventVerb& verb : kEventVerbs) names.push_back(verb.help.name);
    const auto place = find_verb(names, typed, "an event");
    if (!place) return place.error();
    return kEventVerbs.at(*place);
}

Done answer_invitation(Client& client, const std::string& invitation, const std::string& command) {
    const auto answer = rules::parse_command(command);
    if (!answer) return Error{"you are invited to it; say accept or decline"};
    if (Status done = perform(client, invitation, *answer, {}); !done) return done.error();
    return std::string{answer->verb == rules::Verb::accept
                           ? "Telling the director that you accept. ldb -read takes in the answer."
                           : "Done."};
}

bool plays_as_guest(Client& client, const StoredEvent& event) {
    return entrant_of(client, event, event.row.my_number).is_guest;
}

Error guests_must_reply(const StoredEvent& event) {
    return Error{
        fmt::format("you play {} as a guest, so reply to one of its mails", event.row.name)};
}

Done command_as_member(Client& client, const std::string& id, const EventVerb& verb,
                       const std::string& rest) {
    store::Transaction transaction{client.database};
    StoredEvent event = load_event(client, id).value();
    if (verb.by_member == nullptr)
        return Error{
            fmt::format("only the director, {}, can say {}", event.director, verb.help.name)};
    if (plays_as_guest(client, event)) return guests_must_reply(event);
    Done done = verb.by_member(client, event, rest);
    if (done) transaction.commit();
    return done;
}

}  // namespace

std::vector<VerbHelp> event_verbs() {
    std::vector<VerbHelp> verbs;
    verbs.reserve(kEventVerbs.size());
    for (const EventVerb& verb : kEventVerbs) verbs.push_back(verb.help);
    return verbs;
}

Result<std::string> command_event(Client& client, const std::string& name,
                                  const std::string& command, Force force) {
    if (const auto invitation = invitation_to(client, name))
        return answer_invitation(client, *invitation, command);
    const auto words = first_word_of(command);
    const auto verb = event_verb(words.first);
    if (!verb) return verb.error();
    follow_events(client);
    if (const auto known = find_event(client, name); known && !known->is_mine())
        return command_as_member(client, known->row.id, *verb, words.second);
    return put_on_record(client, force, [&](Minutes& minutes) -> Done {
        const auto event = find_event(client, name);
        if (!event) return event.error();
        if (!event->is_mine()) return Error{"that event has only just come; try again"};
        if (verb->validity == Validity::until_the_end && is_over(client, *event))
            return Error{event->row.name + " is over"};
        return verb->by_director({client, minutes, *event, words.second, force});
    });
}

int tell_events_of_holiday(Client& client, protocol::Time duration) {
    store::Transaction transaction{client.database};
    int told = 0;
    for (store::EventRow& row : store::all_events(client.database)) {
        StoredEvent event = event_from(std::move(row));
        const bool is_out =
            event.is_mine() ? event.row.my_number == 0
                            : has_withdrawn_from(client, event) || plays_as_guest(client, event);
        if (is_out || is_over(client, event)) continue;
        const protocol::Time until = client.now() + duration;
        event.is_mine()
            ? note_holiday(client, event, event.row.my_number, until, client.new_nonce().hex())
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
    // If the folder is out of reach, those who are known here are written to.
    std::ignore = catch_up_with_club(client);
    store::Transaction transaction{client.database};
    auto event = find_event(client, name);
    if (!event) return event.error();
    int told = 1;
    if (event->is_mine()) {
        told =
            post_to_all(client, *event, {EventOccasion::message, client.new_nonce().hex(), *words});
    } else if (plays_as_guest(client, *event)) {
        return guests_must_reply(*event);
    } else if (Status said = chat(client, event->row.entry, *words); !said) {
        return said.error();
    }
    transaction.commit();
    return told;
}

}  // namespace ldb::app
