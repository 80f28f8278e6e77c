#include "app/table/turn.h"

#include <algorithm>

#include "app/table/ending.h"
#include "app/table/history.h"
#include "app/table/signing.h"
#include "app/table/timing.h"
#include "app/table/waits.h"
#include "base/format.h"
#include "base/text.h"
#include "rules/ids.h"

namespace ldb::app {
namespace {

using protocol::Phase;
using rules::Side;
using rules::Verb;

void offer_play(Client& client, const Table& table, Rolling rolling, Turn& turn) {
    const protocol::State& state = table.state();
    const bool is_shown = state.phase == Phase::opening || state.position.dice ||
                          table.row.rolled == state.roll ||
                          (state.phase == Phase::play && rolling == Rolling::automatic);
    if (is_shown && state.phase != Phase::decide) {
        turn.position = protocol::rolled(state, chain_at(client, table, state.writer()));
        turn.verbs = {Verb::move};
    } else {
        turn.verbs = {Verb::roll};
        if (state.phase != Phase::play) turn.verbs.push_back(Verb::offer_double);
    }
    if (state.phase != Phase::opening && state.refused != rules::Win::backgammon) {
        turn.verbs.push_back(Verb::resign);
    }
}

Stage open_stage(const Client& client, const Table& table, const Turn& turn) {
    if (table.row.disputed) return Stage::disputed;
    if (table.has_gap && table.person) return Stage::catching_up;
    if (table.state().phase == Phase::invited) {
        if (table.me() == Side::second) return Stage::they_invite;
        if (table.has_plain_acceptance) return Stage::accepted_by_reply;
        return table.person ? Stage::i_invite : Stage::director_proposes;
    }
    if (table.ruling().state == protocol::ClaimState::pending) return Stage::they_claim;
    if (!turn.is_mine && table.clock &&
        delivery_of(client, table.name_of_turn()) == protocol::Delivery::returned)
        return Stage::unreachable;
    if (table.state().phase == Phase::beavered)
        return turn.is_mine ? Stage::they_beavered : Stage::i_beavered;
    if (turn.position.doubled) return turn.is_mine ? Stage::they_doubled : Stage::i_doubled;
    if (turn.position.resignation) {
        return turn.is_mine ? Stage::they_offer_to_resign : Stage::i_offer_to_resign;
    }
    if (table.state().phase == Phase::asked && table.state().writer() != table.me())
        return Stage::dice_asked_for;
    return turn.is_mine ? Stage::my_turn : Stage::their_turn;
}

Stage stage_of(const Client& client, const Table& table, const Turn& turn) {
    const TableEnding ending = ending_of(table);
    const bool have_lost = ending.loser == table.me();
    switch (closure_of(client, table)) {
        case Closure::open: break;
        case Closure::finished: return table.is_entry() ? Stage::entered : Stage::finished;
        case Closure::out_of_rolls: return Stage::out_of_rolls;
        case Closure::ruled:
        case Closure::on_time:
            if (!ending.is_on_time)
                return have_lost ? Stage::awarded_to_them : Stage::awarded_to_me;
            return have_lost ? Stage::lost_on_time : Stage::won_on_time;
        case Closure::contested: return Stage::contested;
        case Closure::abandoned: return Stage::abandoned;
        case Closure::expired: return Stage::expired;
        case Closure::key_lost:
            return table.is_their_key_replaced ? Stage::their_key_lost : Stage::my_key_lost;
        case Closure::forfeited: return have_lost ? Stage::i_left : Stage::they_left;
        case Closure::called_off:
            return table.log.size() == 1 && table.quit_of(Side::second) != nullptr
                       ? Stage::declined
                       : Stage::called_off;
    }
    return open_stage(client, table, turn);
}

Error explain_waiting(const Client& client, const Table& table, Verb verb) {
    if (table.is_practice() || table.log.size() == 1)
        return Error{"nothing is at stake here; say leave"};
    if (table.terms().event)
        return Error{"at an event's table the director gives the notice and decides"};
    const Timing timing = timing_of(client, table);
    if (verb == Verb::claim && timing.is_unreachable) {
        return Error{
            "your mail to them comes back, so their time does not run; correct their address, or "
            "abandon the table"};
    }
    if (verb != timing.ending()) {
        return Error{
            table.clock
                ? "this table has a clock, so it can be claimed when their time has run out"
                : fmt::format("this table has no clock; after {} silent days you can abandon it",
                              kLongestSilence / kDay)};
    }
    if (timing.is_my_turn) return Error{"it is your own turn"};
    if (verb == Verb::claim &&
        delivery_of(client, table.name_of_turn()) != protocol::Delivery::gone)
        return Error{"their time does not run while your mail to them waits; see ldb -outbox"};
    if (timing.may_end_at)
        return Error{fmt::format("you can {} in {}", name_of(verb),
                                 describe_duration(*timing.may_end_at - timing.now))};
    const protocol::Time left = timing.clocks ? timing.clocks->deadline - timing.now : 0;
    if (left > 0) return Error{"their time runs out in " + describe_duration(left)};
    return Error{"they must have a final notice first; ldb -read sends it"};
}

}  // namespace

bool Turn::allows(Verb verb) const {
    return std::ranges::find(verbs, verb) != verbs.end();
}

bool is_open_to(const Client& client, const Table& table, Side side) {
    const Closure closure = closure_of(client, table);
    if (closure != Closure::on_time || !table.seats[side].plays_by_reply())
        return closure == Closure::open;
    return table.replied_at.value_or(client.now()) < table.ruling().final_at;
}

Turn turn_at(Client& client, const Table& table, Side side, Rolling rolling) {
    Turn turn{.position = position_of(table)};
    if (!is_open_to(client, table, side)) return turn;
    const protocol::State& state = table.state();
    if (ending_of(table).stopped_at > 0) turn.position = state.position;
    if (!table.person) {
        turn.is_mine = true;
        turn.verbs = {Verb::accept, Verb::decline};
        return turn;
    }
    turn.is_mine = state.writer() == side && !table.has_gap && !table.row.disputed;
    if (!turn.is_mine) {
        if (side == table.me() && table.their_seat().most_reminders(state.phase) > 0) {
            turn.verbs = {Verb::resend};
            if (table.has_plain_acceptance) turn.verbs.push_back(Verb::guest);
            if (const Timing timing = timing_of(client, table); timing.may_end_now())
                turn.verbs.push_back(timing.ending());
        }
        return turn;
    }
    switch (state.phase) {
        case Phase::invited: turn.verbs = {Verb::accept, Verb::decline}; break;
        case Phase::doubled:
        case Phase::beavered:
            turn.verbs = {Verb::take, Verb::pass};
            if (state.phase == Phase::doubled && may_beaver(state.position))
                turn.verbs.push_back(Verb::beaver);
            break;
        case Phase::resigned: turn.verbs = {Verb::agree, Verb::refuse}; break;
        case Phase::opening:
        case Phase::turn:
        case Phase::decide:
        case Phase::play: offer_play(client, table, rolling, turn); break;
        case Phase::asked:
        case Phase::over: break;
    }
    return turn;
}

Turn turn_at(Client& client, const Table& table, Side side) {
    const bool by_hand = side == table.me() && table.is_users() && !client.settings.autoroll;
    return turn_at(client, table, side, by_hand ? Rolling::on_request : Rolling::automatic);
}

words::Refusal refusal_of(const Client& client, const Table& table, const Turn& turn, Verb verb) {
    using enum words::Refusal::Reason;
    if (closure_of(client, table) != Closure::open && !turn.is_mine)
        return {.reason = table_closed, .situation = situation_of(client, table, turn)};
    if (verb == Verb::guest) return {no_plain_acceptance};
    if (verb == Verb::beaver && !table.terms().rules.beavers) return {no_beavers};
    if (!turn.is_mine) {
        if (verb == Verb::resend && table.their_seat().plays_by_reply())
            return {guest_has_not_accepted};
        if (table.has_gap || table.row.disputed)
            return {.reason = table_held_up, .situation = situation_of(client, table, turn)};
        return {table.state().phase == Phase::asked ? awaits_dice : not_your_turn};
    }
    const bool is_playing = turn.allows(Verb::move) || turn.allows(Verb::roll);
    if (verb == Verb::offer_double && is_playing) {
        if (!may_double(turn.position)) return {cube_not_usable, xgid(turn.position)};
        const bool is_given_up =
            table.row.autoroll || table.state().seats[turn.position.turn].gives_up_double;
        return {is_given_up ? double_given_up : double_after_roll};
    }
    if (verb == Verb::roll && turn.position.dice)
        return {already_rolled, turn.position.dice->spoken()};
    if (verb == Verb::move && is_playing) return {roll_first};
    if (verb == Verb::resign && is_playing) {
        if (!table.state().refused) return {opening_roll_first};
        return {resignation_refused, std::string{name_of(*table.state().refused)}};
    }
    return {not_possible_now, std::string{name_of(verb)}, join(names_of(turn.verbs), " ")};
}

Error explain_refusal(const Client& client, const Table& table, const Turn& turn, Verb verb) {
    const words::Refusal refusal = refusal_of(client, table, turn, verb);
    if ((verb == Verb::claim || verb == Verb::abandon) &&
        refusal.reason != words::Refusal::Reason::table_closed)
        return explain_waiting(client, table, verb);
    return Error{describe(refusal)};
}

rules::Win least_resignation(const Table& table) {
    const auto& refused = table.state().refused;
    if (!refused) return rules::Win::single;
    return refused == rules::Win::single ? rules::Win::gammon : rules::Win::backgammon;
}

words::Situation situation_of(const Client& client, const Table& table, const Turn& turn) {
    const rules::Position& position = turn.position;
    words::Situation situation{.stage = stage_of(client, table, turn),
                               .cube = position.cube.value,
                               .my_score = position.score[table.me()],
                               .their_score = position.score[table.them()]};
    if (situation.is_resignation()) situation.offered = position.resignation;
    if (situation.is_invitation()) situation.terms = table.terms();
    return situation;
}

}  // namespace ldb::app
