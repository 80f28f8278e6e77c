#include "app/autoplay.h"

#include <stdexcept>

#include "app/actions.h"
#include "app/turn.h"
#include "engine/player.h"
#include "rules/legal_plays.h"

namespace ldb::app {
namespace {

using protocol::Phase;
using rules::Command;
using rules::Side;
using rules::Verb;
using store::Opponent;

std::optional<protocol::Content> automatic_packet(Client& client, const Table& table) {
    const protocol::State& state = table.state();
    if (state.phase == Phase::asked) return protocol::GiveDice{};
    if (state.phase == Phase::opening &&
        protocol::rolled(state, chain_at(client, table, state.writer())).turn != state.writer()) {
        return protocol::Open{};
    }
    return std::nullopt;
}

bool has_offered_resignation(const Table& table, Side side) {
    const auto& entries = table.log.entries();
    for (auto entry = entries.rbegin(); entry != entries.rend() && !entry->event.outcome; ++entry) {
        if (entry->event.side == side && entry->packet.as<protocol::Resign>() != nullptr)
            return true;
    }
    return false;
}

// The engine is handed the position and nothing else, so it cannot know a roll to come.
std::optional<Command> engine_command(const Table& table, const Turn& turn, engine::Level level) {
    const rules::Position& position = turn.position;
    if (turn.allows(Verb::take)) {
        return Command{engine::takes_double(position, level) ? Verb::take : Verb::pass};
    }
    if (turn.allows(Verb::agree)) {
        return Command{engine::accepts_resignation(position) ? Verb::agree : Verb::refuse};
    }
    // Once a game: a player who wants to bear off to the end should not be pestered.
    if (turn.allows(Verb::resign) && !has_offered_resignation(table, position.turn)) {
        rules::Position before_rolling = position;
        before_rolling.dice.reset();
        if (const auto level_lost = engine::offers_resignation(before_rolling)) {
            return Command{.verb = Verb::resign, .level = level_lost};
        }
    }
    if (turn.allows(Verb::offer_double) && engine::offers_double(position, level)) {
        return Command{Verb::offer_double};
    }
    if (turn.allows(Verb::roll)) return Command{Verb::roll};
    if (turn.allows(Verb::move)) return Command::to_play(engine::choose_play(position, level));
    return std::nullopt;
}

std::optional<Command> forced_play(const Turn& turn) {
    if (!turn.allows(Verb::move)) return std::nullopt;
    const auto plays = rules::legal_plays(turn.position.board, turn.position.dice.value());
    if (plays.size() > 1) return std::nullopt;
    return Command::to_play(plays.empty() ? rules::Play{} : plays.front().play);
}

bool is_engines_seat(const Client& client, const Table& table, Side side) {
    if (side != table.me()) return table.row.opponent == Opponent::computer;
    return client.is_program && table.row.opponent != Opponent::computer;
}

std::optional<Command> unprompted_command(Client& client, Table& table, Side side) {
    const Turn turn = turn_at(client, table, side);
    if (is_engines_seat(client, table, side)) {
        const bool is_mine = side == table.me();
        // Two programs would otherwise mail each other until the dice ran out.
        table.row.wants_last |= is_mine && table.state().seats[table.them()].is_program;
        return engine_command(
            table, turn,
            is_mine ? client.settings.level : static_cast<engine::Level>(table.row.level));
    }
    if (side != table.me()) {
        if (table.row.guest_autoroll && turn.allows(Verb::roll)) return Command{Verb::roll};
        return forced_play(turn);
    }
    if (!client.settings.autosend || table.state().phase != Phase::play) return std::nullopt;
    const auto forced = forced_play(turn_at(client, table, side, Rolling::automatic));
    return forced && turn.allows(Verb::roll) ? Command{Verb::roll} : forced;
}

void require(const Status& done) {
    if (!done) throw std::logic_error{"an automatic move was refused: " + done.error().message};
}

}  // namespace

void play_automatically(Client& client, Table& table) {
    while (closure_of(client, table) == Closure::open && table.person && !table.has_gap &&
           !table.row.disputed) {
        const Side side = table.state().writer();
        if (side != table.me() && table.is_by_mail()) return;
        if (auto content = automatic_packet(client, table)) {
            require(append_packet(client, table, std::move(*content), {}));
            post_move(client, table, Cause::program);
            continue;
        }
        const auto command = unprompted_command(client, table, side);
        if (!command) return;
        require(act(client, table, side, *command,
                    {.program = is_engines_seat(client, table, side)}, Cause::program));
    }
}

}  // namespace ldb::app
