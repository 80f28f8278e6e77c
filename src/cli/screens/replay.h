// Runs the game reader's screen.
#pragma once

#include <optional>
#include <string>

#include "app/table/client.h"
#include "record/files/reader.h"
#include "study/game_records.h"
#include "tui/screens/replay_screen.h"
#include "tui/terminal/terminal.h"

namespace ldb::cli {

// The position from which the user wants to play on against the computer, if any.
using TakenOver = std::optional<rules::Position>;

enum class Opening { at_the_start, at_the_latest_game, at_the_last_ending, at_my_errors };

// Each returns when the user leaves the match.
Result<TakenOver> replay_table(tui::Terminal& terminal, app::Client& client, const std::string& id,
                               Opening opening = Opening::at_the_start);
Result<TakenOver> replay_file(tui::Terminal& terminal, const app::Settings& settings,
                              const std::string& path, const record::Reading& reading);

// At the last move of a table that an event lists.
Result<TakenOver> replay_event_table(tui::Terminal& terminal, app::Client& client,
                                     const std::string& event, const std::string& id);

// At the move that a problem of the drill came from.
void replay_source(tui::Terminal& terminal, const app::Settings& settings,
                   const study::Source& source, const rules::Position& problem);

struct ReplayHooks {
    const app::Settings& settings;
    // How many of the first games the engine may look at.
    std::size_t open_to_advice = 0;
    // Stores the notes on the current move; empty when there is nowhere to keep them.
    std::function<void()> keep_notes;
    // Called when auto-play has run out, to add a game; empty to stop there.
    std::function<void()> extend;
    // No game can be started from there.
    bool is_in_drill = false;
};
TakenOver run_reader(tui::Terminal& terminal, tui::ReplayScreen& screen, const ReplayHooks& hooks);

// "Ann 7, Bob 5: 7-point match, 9 games"
std::string summarize(const record::Reading& reading);

}  // namespace ldb::cli
