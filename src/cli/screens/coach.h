// The engine's help on the playing screen: hints, the tutor, and what follows a finished game.
#pragma once

#include <optional>

#include "app/table/client.h"
#include "tui/screens/game_screen.h"
#include "tui/terminal/terminal.h"

namespace ldb::cli {

class Coach {
public:
    Coach(tui::Terminal& terminal, app::Client& client, tui::GameScreen& screen)
        : terminal_{terminal},
          client_{client},
          screen_{screen},
          is_tutoring_{client.settings.tutor} {}

    void hint();
    void switch_tutor();
    // True if the tutor has put a question, and the command waits for the answer.
    bool objects_to(const tui::Request& request);
    void drill_errors();
    // In the present folder, for the table's finished games.
    void write_match_page();

private:
    tui::Terminal& terminal_;
    app::Client& client_;
    tui::GameScreen& screen_;
    bool is_tutoring_;
    // Asking again there brings the figures.
    std::optional<rules::Position> hinted_at_;
};

}  // namespace ldb::cli
