// Runs the analysis board, and keeps a position from any screen as a problem.
#pragma once

#include <optional>
#include <string>

#include "app/config/settings.h"
#include "study/problems.h"
#include "tui/screens/analysis_screen.h"
#include "tui/table/dialogs.h"

namespace ldb::cli {

enum class Evaluation { by_search, by_rollout };

// Returns when the user leaves it, with the chosen play if they left by Enter.
std::optional<rules::Play> show_analysis_board(
    tui::Terminal& terminal, const app::Settings& settings, const tui::StudiedPosition& studied,
    const std::optional<study::Replayed>& from = std::nullopt,
    Evaluation evaluation = Evaluation::by_search);

// Asks for a note. Returns what to tell the user.
std::string keep_with_note(tui::Terminal& terminal, const tui::Backdrop& backdrop,
                           const app::Settings& settings, const rules::Position& position,
                           const std::optional<study::Replayed>& from);

}  // namespace ldb::cli
