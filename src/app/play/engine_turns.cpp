#include "app/play/engine_turns.h"

#include "app/play/autoplay.h"
#include "app/play/commands.h"
#include "app/table/history.h"
#include "app/table/people.h"
#include "app/table/turn.h"
#include "engine/player/player.h"

namespace ldb::app {
namespace {

using rules::Command;
using rules::Side;
using rules::Verb;

// The engine is handed the position and nothing else, so it cannot know a roll to come.
std::optional<Command> engine_command(const Table& table, const Turn& turn, engine::Level level,
                                      const engine::StopRequest& stop) {
    const rules::Position& position = turn.position;
    if (table.state().phase == protocol::Phase::beavered)
        return Command{engine::takes_beaver(position, level, stop) ? Verb::take : Verb::pass};
    if (turn.allows(Verb::beaver) && engine::offers_beaver(position, level, stop))
        return Command{Verb::beaver};
    if (turn.allows(Verb::take)) {
        return Command{engine::takes_double(position, level, stop) ? Verb::take : Verb::pass};
    }
    if (turn.allows(Verb::agree)) {
        return Command{engine::accepts_resignation(position, stop) ? Verb::agree : Verb::refuse};
    }

    if (turn.allows(Verb::offer_double) && engine::offers_double(position, level, stop)) {
        return Command{Verb::offer_double};
    }
    if (turn.allows(Verb::roll)) return Command{Verb::roll};
    if (turn.allows(Verb::move)) {
        return Command::to_play(engine::choose_play(position, level, stop));
    }
    return std::nullopt;
}

// Only checkers are to be moved, with no cube decision before that.
bool is_greedy_turn(const Table& table) {
    const protocol::State& state = table.state();
    return table.is_greedy() && state.writer() == table.me() &&
           !table.seats[table.me()].is_engine() && !is_away(table, table.me()) &&
           (state.phase == protocol::Phase::play ||
            (state.phase == protocol::Phase::turn && table.row.rolled == state.roll));
}

bool is_engines_turn(const Client& client, const Table& table) {
    return is_turn_held_here(client, table) &&
           (table.seats[table.state().writer()].is_engine() || is_greedy_turn(table));
}

// Nothing if it was stopped.
std::optional<Command> think(Client& client, const Table& table) {
    const Side side = table.state().writer();
    const auto level =
        side == table.me() ? client.settings.level : static_cast<engine::Level>(table.row.level);
    try {
        if (is_greedy_turn(table)) {
            const Turn turn = turn_at(client, table, side);
            if (turn.allows(Verb::roll)) return Command{Verb::roll};
            return Command::to_play(
                engine::choose_play(turn.position, engine::Level::expert, client.stop_request));
        }
        return engine_command(table, turn_at(client, table, side), level, client.stop_request);
    } catch (const engine::Stopped&) {
        return std::nullopt;
    }
}

// Makes the move unless another ldb has changed the table meanwhile. Returns it as it now is.
Table commit_move(Client& client, const Bookmark& seen, const Command& command, SeenBy seen_by) {
    store::Transaction transaction{client.database};
    Table table = load_table(client, seen.table);
    if (table.bookmark() != seen || !is_engines_turn(client, table)) return table;
    const Side side = table.state().writer();
    const bool is_greedy = is_greedy_turn(table);
    // Two programs would otherwise mail each other until the dice ran out.
    table.row.wants_last |=
        side == table.me() && !is_greedy && is_played_by_program(table, table.them());
    const bool is_marked = is_greedy && command.verb == Verb::move && !table.is_practice();
    require_accepted(act(client, table, side, command,
                         {.say = is_marked ? kGreedyRemark : "", .program = true}, Cause::program));
    conclude(client, table, seen_by);
    transaction.commit();
    return table;
}

void take_turns(Client& client, const Table& concluded, SeenBy seen_by) {
    if (!is_engines_turn(client, concluded)) return;
    Table table = concluded;
    do {
        const auto command = think(client, table);
        if (!command) return;
        table = commit_move(client, table.bookmark(), *command, seen_by);
    } while (is_engines_turn(client, table));
}

std::vector<std::string> tables_of_computer(store::Database& database) {
    const auto computer = store::person_with_alias(database, std::string{kComputerAlias});
    return computer ? store::tables_waiting_for(database, computer->id)
                    : std::vector<std::string>{};
}

}  // namespace

void play_engine_turns(Client& client, const Table& concluded, SeenBy seen_by) {
    try {
        take_turns(client, concluded, seen_by);
    } catch (const store::Damaged&) {
        throw;
    } catch (const std::runtime_error&) {
        // The turn stays the engine's, and whatever writes next reports the cause.
        return;
    }
}

void resume_computer(Client& client) {
    for (const std::string& id : tables_of_computer(client.database)) {
        play_engine_turns(client, read_table(client, id), SeenBy::nobody);
    }
}

void play_for_user(Client& client) {
    for (const std::string& id : client.is_program ? store::tables_on_my_turn(client.database)
                                                   : store::greedy_tables(client.database)) {
        take_turns(client, read_table(client, id), SeenBy::nobody);
    }
}

bool is_computer_to_move(store::Database& database) {
    return !tables_of_computer(database).empty();
}

}  // namespace ldb::app
