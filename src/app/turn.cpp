#include "app/turn.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/history.h"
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

std::string result_of(const Table& table, const Turn& turn) {
    const int mine = turn.position.score[table.me()];
    const int theirs = turn.position.score[table.them()];
    const std::string_view verdict = mine == theirs  ? "level at"
                                     : mine > theirs ? "you won"
                                                     : "you lost";
    return fmt::format("{} {}-{}", verdict, mine, theirs);
}

std::string invitation_status(const Table& table) {
    const std::string terms = describe(table.terms());
    if (table.me() == Side::second) return "invites you: " + terms;
    return (table.person ? "invited: " : "a director proposes: ") + terms;
}

std::string open_status(const Table& table, const Turn& turn) {
    if (table.row.disputed) return "disputed: the two logs differ, and both were played on";
    if (table.has_gap && table.person) return "catching up: some moves are missing here";
    if (table.state().phase == Phase::invited) return invitation_status(table);
    if (turn.position.doubled) {
        const int stake = 2 * turn.position.cube.value;
        return fmt::format("{} to {}", turn.is_mine ? "doubles" : "you doubled", stake);
    }
    if (const auto& level = turn.position.resignation) {
        return fmt::format("{} to resign a {}", turn.is_mine ? "offers" : "you offered",
                           name_of(*level));
    }
    if (table.state().phase == Phase::asked) return "waiting for your dice";
    return turn.is_mine ? "your turn" : "their turn";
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
        const bool is_silent = !table.is_by_mail() && state.phase == Phase::invited;
        if (side == table.me() && !is_silent) turn.verbs = {Verb::resend};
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
        return Error{"the table is closed: " + status_of(client, table, turn)};
    }
    if (!turn.is_mine && verb == Verb::resend) {
        return Error{
            "nothing more is sent to a guest until they accept; if the invitation did not reach "
            "them, leave this table and invite them again"};
    }
    if (!turn.is_mine && (table.has_gap || table.row.disputed)) {
        return Error{"the table is " + status_of(client, table, turn)};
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

std::string status_of(const Client& client, const Table& table, const Turn& turn) {
    switch (closure_of(client, table)) {
        case Closure::open: break;
        case Closure::finished: return result_of(table, turn);
        case Closure::out_of_rolls: return "ended when its dice ran out";
        case Closure::expired: return "the invitation expired";
        case Closure::key_lost:
            return fmt::format("cannot go on without {} earlier key",
                               table.is_their_key_replaced ? "their" : "your");
        case Closure::forfeited: return deserter(table) == table.me() ? "you left" : "they left";
        case Closure::called_off:
            return table.log.size() == 1 && table.quit_of(Side::second) != nullptr ? "declined"
                                                                                   : "called off";
    }
    return open_status(table, turn);
}

}  // namespace ldb::app
