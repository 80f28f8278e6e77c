#include "app/play/autoplay.h"

#include <stdexcept>

#include "app/memory/marks.h"
#include "app/outbox/to_opponent.h"
#include "app/play/commands.h"
#include "app/table/ending.h"
#include "app/table/signing.h"
#include "app/table/turn.h"
#include "engine/search/cube_nearness.h"
#include "rules/legal_plays.h"

namespace ldb::app {
namespace {

using protocol::Phase;
using rules::Command;
using rules::Side;
using rules::Verb;

std::optional<protocol::Content> automatic_packet(Client& client, const Table& table) {
    const protocol::State& state = table.state();
    if (state.phase == Phase::asked) return protocol::GiveDice{};
    if (state.phase == Phase::opening &&
        protocol::rolled(state, chain_at(client, table, state.writer())).turn != state.writer()) {
        return protocol::Open{};
    }
    return std::nullopt;
}

std::optional<Command> forced_play(const Turn& turn) {
    if (!turn.allows(Verb::move)) return std::nullopt;
    const auto plays = rules::legal_plays(turn.position.board, turn.position.dice.value());
    if (plays.size() > 1) return std::nullopt;
    return Command::to_play(plays.empty() ? rules::Play{} : plays.front().play);
}

std::optional<Command> autosent_command(Client& client, const Table& table, const Turn& turn) {
    if (!client.settings.autosend || table.state().phase != Phase::play) return std::nullopt;
    const auto forced = forced_play(turn_at(client, table, table.me(), Rolling::automatic));
    return forced && turn.allows(Verb::roll) ? Command{Verb::roll} : forced;
}

// Whether its player wants to be asked before this roll, at which they could double.
bool wants_asking(const Client& client, const Table& table, Side side) {
    using enum store::Asking;
    const bool is_mine = side == table.me();
    if (is_mine && table.row.autoroll) return false;
    const bool is_mailed = table.is_mailed(side);
    if (is_mailed && is_to_be_asked(client, table, side)) return true;
    const store::Asking asking = is_mailed ? table.asking_of(side) : always;
    if (asking == never) return false;
    if (asking == always && !(is_mine && table.is_greedy())) return true;
    return can_cube_matter(table.state().position, engine::CubeConcern::asking);
}

// What is no choice is not worth a mail. The user's forced play is still theirs to send.
std::optional<Command> command_for_mailed(const Table& table, Side side, const Turn& turn) {
    if (turn.allows(Verb::roll) && !turn.allows(Verb::offer_double)) return Command{Verb::roll};
    auto forced = forced_play(turn);
    const bool is_users_play =
        forced && !forced->hops.empty() && !table.seats[side].plays_by_reply();
    return is_users_play ? std::nullopt : forced;
}

std::optional<Command> unprompted_command(Client& client, const Table& table, Side side) {
    if (is_away(table, side)) return std::nullopt;
    const Turn turn = turn_at(client, table, side);
    if (turn.allows(Verb::offer_double) && !wants_asking(client, table, side))
        return Command{Verb::roll};
    auto command = table.is_mailed(side) ? command_for_mailed(table, side, turn) : std::nullopt;
    return command || table.seats[side].source != Source::user
               ? command
               : autosent_command(client, table, turn);
}

}  // namespace

void ask_before_next_roll(Client& client, const Table& table, Side side) {
    store::set_mark(client.database, table.row.id,
                    marks::ask_after_roll(table.row.id, side, table.state().roll));
}

bool is_to_be_asked(const Client& client, const Table& table, Side side) {
    const auto wished_at = [&](int roll) {
        return store::has_mark(client.database, marks::ask_after_roll(table.row.id, side, roll));
    };
    // During the opponent's roll, or with the seat's own last one.
    return wished_at(table.state().roll - 1) || wished_at(table.state().roll - 2);
}

bool is_away(const Table& table, Side side) {
    return table.clock && table.clock->away_until[side] != 0;
}

bool is_turn_held_here(const Client& client, const Table& table) {
    return closure_of(client, table) == Closure::open && table.person && !table.has_gap &&
           !table.row.disputed && table.seats[table.state().writer()].is_held_here();
}

void require_accepted(const Status& done) {
    if (!done) throw std::logic_error{"an automatic move was refused: " + done.error().message};
}

void play_automatically(Client& client, Table& table) {
    while (is_turn_held_here(client, table)) {
        const Side side = table.state().writer();
        auto content = automatic_packet(client, table);
        const auto command = content ? std::nullopt : unprompted_command(client, table, side);
        if (!content && !command) return;
        // It costs a guest no time, however late this ldb comes to it.
        if (table.seats[side].plays_by_reply()) table.replied_at = table.row.since;
        require_accepted(content ? append_packet(client, table, std::move(*content), {})
                                 : act(client, table, side, *command, {}, Cause::program));
        table.replied_at.reset();
        if (content) post_move(client, table, Cause::program);
    }
}

}  // namespace ldb::app
