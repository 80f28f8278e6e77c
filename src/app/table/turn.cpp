#include "app/table/turn.h"

#include <algorithm>

#include "app/table/history.h"
#include "base/format.h"
#include "base/text.h"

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

Stage open_stage(const Table& table, const Turn& turn) {
    if (table.row.disputed) return Stage::disputed;
    if (table.has_gap && table.person) return Stage::catching_up;
    if (table.state().phase == Phase::invited) {
        if (table.me() == Side::second) return Stage::they_invite;
        return table.person ? Stage::i_invite : Stage::director_proposes;
    }
    if (turn.position.doubled) return turn.is_mine ? Stage::they_doubled : Stage::i_doubled;
    if (turn.position.resignation) {
        return turn.is_mine ? Stage::they_offer_to_resign : Stage::i_offer_to_resign;
    }
    if (table.state().phase == Phase::asked) return Stage::dice_asked_for;
    return turn.is_mine ? Stage::my_turn : Stage::their_turn;
}

Stage stage_of(const Client& client, const Table& table, const Turn& turn) {
    switch (closure_of(client, table)) {
        case Closure::open: break;
        case Closure::finished: return Stage::finished;
        case Closure::out_of_rolls: return Stage::out_of_rolls;
        case Closure::expired: return Stage::expired;
        case Closure::key_lost:
            return table.is_their_key_replaced ? Stage::their_key_lost : Stage::my_key_lost;
        case Closure::forfeited:
            return deserter(table) == table.me() ? Stage::i_left : Stage::they_left;
        case Closure::called_off:
            return table.log.size() == 1 && table.quit_of(Side::second) != nullptr
                       ? Stage::declined
                       : Stage::called_off;
    }
    return open_stage(table, turn);
}

}  // namespace

bool Turn::allows(Verb verb) const {
    return std::ranges::find(verbs, verb) != verbs.end();
}

Turn turn_at(Client& client, const Table& table, Side side, Rolling rolling) {
    Turn turn{.position = position_of(table)};
    if (closure_of(client, table) != Closure::open) return turn;
    const protocol::State& state = table.state();
    if (!table.person) {
        turn.is_mine = true;
        turn.verbs = {Verb::accept, Verb::decline};
        return turn;
    }
    turn.is_mine = state.writer() == side && !table.has_gap && !table.row.disputed;
    if (!turn.is_mine) {
        if (side == table.me() && table.their_seat().most_reminders(state.phase) > 0) {
            turn.verbs = {Verb::resend};
        }
        return turn;
    }
    switch (state.phase) {
        case Phase::invited: turn.verbs = {Verb::accept, Verb::decline}; break;
        case Phase::doubled: turn.verbs = {Verb::take, Verb::pass}; break;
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
    const bool by_hand = side == table.me() && !client.settings.autoroll;
    return turn_at(client, table, side, by_hand ? Rolling::on_request : Rolling::automatic);
}

Error explain_refusal(const Client& client, const Table& table, const Turn& turn, Verb verb) {
    if (closure_of(client, table) != Closure::open) {
        return Error{"the table is closed: " + describe(situation_of(client, table, turn))};
    }
    if (!turn.is_mine && verb == Verb::resend && table.their_seat().plays_by_reply()) {
        return Error{
            "nothing more is sent to a guest until they accept; if the invitation did not reach "
            "them, leave this table and invite them again"};
    }
    if (!turn.is_mine && (table.has_gap || table.row.disputed)) {
        return Error{"the table is " + describe(situation_of(client, table, turn))};
    }
    if (!turn.is_mine) return Error{"it is not your turn"};
    const bool is_playing = turn.allows(Verb::move) || turn.allows(Verb::roll);
    if (verb == Verb::offer_double && is_playing) {
        const Status allowed = rules::check_double(turn.position);
        return allowed ? Error{"you can double only before you roll"} : allowed.error();
    }
    if (verb == Verb::roll && turn.position.dice) {
        return Error{fmt::format("you have already rolled {}", turn.position.dice->spoken())};
    }
    if (verb == Verb::move && is_playing) return Error{"roll first"};
    if (verb == Verb::resign && is_playing) {
        return Error{table.state().refused ? "even a backgammon has been refused; play on"
                                           : "play the opening roll before you resign"};
    }
    return Error{fmt::format("\"{}\" is not possible now; say {}", name_of(verb),
                             join_choices(names_of(turn.verbs)))};
}

rules::Win least_resignation(const Table& table) {
    const auto& refused = table.state().refused;
    if (!refused) return rules::Win::single;
    return refused == rules::Win::single ? rules::Win::gammon : rules::Win::backgammon;
}

Situation situation_of(const Client& client, const Table& table, const Turn& turn) {
    const rules::Position& position = turn.position;
    Situation situation{.stage = stage_of(client, table, turn),
                        .cube = position.cube.value,
                        .my_score = position.score[table.me()],
                        .their_score = position.score[table.them()]};
    if (situation.is_resignation()) situation.offered = position.resignation;
    if (situation.is_invitation()) situation.terms = table.terms();
    return situation;
}

}  // namespace ldb::app
