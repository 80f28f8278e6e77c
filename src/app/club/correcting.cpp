#include "app/club/correcting.h"

#include <algorithm>

#include "app/club/naming.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/corrections.h"
#include "club/decisions.h"

namespace ldb::app {
namespace {

std::string name_in(const Order& order, int number) {
    return entrant_of(order.client, order.event, number).name;
}

std::string describe_pairing(const Order& order, const club::PairingLine& line) {
    if (line.winner == 0)
        return fmt::format("the table of {} and {}", name_in(order, line.first),
                           name_in(order, line.second));
    return fmt::format("{}'s win over {}", name_in(order, line.winner),
                       name_in(order, line.other_than(line.winner)));
}

bool is_forgotten(const Order& order, int number) {
    return order.minutes.members()[order.draft().entrant(number).member].line.is_forgotten;
}

// The last step of every correction.
Done strike_what_rested_on_it(const Order& order, std::string done = "") {
    const std::vector<club::PairingLine> unfounded = unfounded_pairings(order.draft());
    std::vector<std::string> undone;
    for (const club::PairingLine& line : unfounded) {
        undone.push_back(describe_pairing(order, line));
        strike(order.draft(), line);
    }
    // They kept their place while the event was over, but cannot play if it goes on.
    for (const EntrantRow& entrant :
         store::entrants_of(order.client.database, order.event.row.id)) {
        if (entrant.answer == EntrantAnswer::accepted && is_forgotten(order, entrant.number))
            withdraw(order.draft(), entrant.number);
    }
    if (undone.empty() || order.force == Force::yes) return done;
    return Error{fmt::format("later rounds rest on that, so it would undo {}. To do so, add -force",
                             join(undone, ", and "))};
}

Result<int> player_meant(const Order& order, const club::PairingKey& pairing,
                         const std::string& who) {
    const std::vector<EntrantRow> both{entrant_of(order.client, order.event, pairing.first),
                                       entrant_of(order.client, order.event, pairing.second)};
    const auto player = find_entrant_for_sure(order.client, both, who);
    if (!player)
        return Error{
            fmt::format("at {}, {}", describe_pairing(order, {pairing}), player.error().message)};
    return player->number;
}

struct FinalScore {
    int winners = 0;
    int losers = 0;
};

Result<FinalScore> score_meant(const StoredEvent& event, std::string_view typed) {
    constexpr int kHighest = 9999;
    const auto parts = split(typed, '-');
    const auto winners = parse_int(parts.front(), 0, kHighest);
    const auto losers = parse_int(parts.back(), 0, kHighest);
    if (parts.size() != 2 || !winners || !losers)
        return Error{"end with the score, as in: record TABLE WHO 5-3"};
    if (*winners <= *losers) return Error{"name the winner, and give their score first"};
    const int length = event.terms.rules.match_length;
    if (length == 0 && *losers > 0) return Error{"in a single game the loser scores 0"};
    if (length > 0 && (*winners < length || *losers >= length))
        return Error{fmt::format("{} is not the end of a match to {}", typed, length)};
    return FinalScore{*winners, *losers};
}

// For two who have met over the board, whether or not ldb has paired them.
Result<club::PairingLine> pairing_between(const Order& order, int winner, int loser) {
    club::Draft& draft = order.draft();
    const bool is_ladder = draft.format() == club::Format::ladder;
    if (winner == loser) return Error{"name two players"};
    int last_round = 0;
    for (const auto& [key, line] : draft.state().pairings) {
        last_round = std::max(last_round, key.round);
        if (key.has(winner) && key.has(loser) && (is_ladder ? line.is_open() : line.struck_at == 0))
            return line;
    }
    const bool are_in = std::ranges::all_of(std::array{winner, loser}, [&](int number) {
        return draft.entrant(number).seed > 0 &&
               draft.entrant(number).answer == EntrantAnswer::accepted;
    });
    if (is_ladder && are_in) return pair(draft, {last_round + 1, winner, loser});
    club::Event facts = draft.facts();
    facts.at_once = most_entrants(facts.format);
    for (const club::Pairing& due : due_pairings(facts)) {
        if (std::minmax(due.first, due.second) == std::minmax(winner, loser))
            return pair(draft, due);
    }
    return Error{fmt::format("{} and {} are not to meet in this event", name_in(order, winner),
                             name_in(order, loser))};
}

// "TABLE WHO", or "WHO beat WHO".
Result<std::pair<club::PairingLine, int>> pairing_and_winner(const Order& order,
                                                             const std::string& words) {
    constexpr std::string_view kBeat = " beat ";
    if (const std::size_t at = lower(words).find(kBeat); at != std::string::npos) {
        const auto winner = entrant_meant(order, words.substr(0, at));
        const auto loser = entrant_meant(order, words.substr(at + kBeat.size()));
        if (!winner || !loser) return (winner ? loser : winner).error();
        const auto pairing = pairing_between(order, winner->number, loser->number);
        if (!pairing) return pairing.error();
        return std::pair{*pairing, winner->number};
    }
    const auto [id, who] = first_word_of(words);
    const auto pairing = pairing_meant(order, id);
    if (!pairing) return pairing.error();
    const auto winner = player_meant(order, *pairing, who);
    if (!winner) return winner.error();
    return std::pair{club::PairingLine{*pairing}, *winner};
}

}  // namespace

Done award_table(const Order& order) {
    const auto [id, who] = first_word_of(order.rest);
    const auto pairing = pairing_meant(order, id);
    if (!pairing) return pairing.error();
    const auto winner = player_meant(order, *pairing, who);
    if (!winner) return winner.error();
    if (pairing->winner == *winner) return Error{name_in(order, *winner) + " has won it already"};
    award(order.draft(), *pairing, *winner);
    return strike_what_rested_on_it(order);
}

Done record_match(const Order& order) {
    const std::size_t space = std::min(order.rest.find_last_of(" \t"), order.rest.size());
    const auto score = score_meant(order.event, trim(std::string_view{order.rest}.substr(space)));
    if (!score) return score.error();
    const auto meant = pairing_and_winner(order, order.rest.substr(0, space));
    if (!meant) return meant.error();
    const club::PairingLine& old = meant->first;
    const int points =
        counted_score(order.event.row, order.event.terms.rules.match_length, score->winners);
    if (old.decision == club::Decision::recorded && old.winner == meant->second &&
        std::minmax(old.first_score, old.second_score) == std::minmax(score->losers, points))
        return Error{"that is its result already"};
    record(order.draft(), meant->first, meant->second, score->winners, score->losers);
    return strike_what_rested_on_it(order);
}

Done void_result(const Order& order) {
    const auto pairing = pairing_meant(order, order.rest);
    if (!pairing) return pairing.error();
    if (order.event.row.is_closed) return Error{"the event is closed; reopen it first"};
    if (!pairing->has_result() && order.force == Force::no)
        return Error{"that table has no result. To have it played anew, add -force"};
    for (const int number : {pairing->first, pairing->second}) {
        if (is_forgotten(order, number))
            return Error{"one of its players has been forgotten, and cannot play it"};

        if (order.draft().entrant(number).answer == EntrantAnswer::withdrawn)
            return Error{name_in(order, number) +
                         " has withdrawn, and cannot play it; reinstate undoes that"};
    }
    const bool goes_on = take_result_away(order.draft(), *pairing);
    return strike_what_rested_on_it(order, goes_on ? "" : "It is played anew.");
}

Done reinstate_entrant(const Order& order) {
    const auto entrant = entrant_meant(order, order.rest);
    if (!entrant) return entrant.error();
    if (is_forgotten(order, entrant->number))
        return Error{"they have been forgotten; add invites them as a new member"};
    if (entrant->answer != EntrantAnswer::withdrawn)
        return Error{entrant->name + (entrant->answer == EntrantAnswer::accepted
                                          ? " has not withdrawn"
                                          : " never entered; accept enters them")};
    if (order.event.row.is_closed) return Error{"the event is closed; reopen it first"};
    if (has_said_stop(order.client, *entrant) && order.force == Force::no)
        return Error{entrant->name + " asked for no more mail. If they want it again, add -force"};
    reinstate(order.draft(), entrant->number);
    return strike_what_rested_on_it(order);
}

}  // namespace ldb::app
