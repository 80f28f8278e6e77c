// A problem on the board: keys in, an answer out.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "study/opinion.h"
#include "tui/entry/turn_editor.h"
#include "tui/widgets/command_box.h"

namespace ldb::tui {

struct DrillProblem {
    // With dice, a play is asked for; with a double on offer, its answer; and else whether to
    // double.
    rules::Position position;
    rules::BySide<char> letters;
    std::string opponent;
    // For the title: "11 due"
    std::string count;
    // "against Bob, 2027-03-09"
    std::string origin;
    // Shown with the solution.
    std::string note;
};

struct DrillRequest {
    enum class Kind { answer, next, match, analysis, note, retire, help, quit };

    Kind kind = Kind::answer;
    // A play's board, or the name of a cube action. Neither when the user gives up.
    std::optional<rules::Board> after;
    std::string action;
};

struct DrillSolution {
    study::Assessment assessment;
    // The names of the answer, if there was one, and of the choice in the game.
    std::string answered;
    std::string played;
    std::string opinion;
};

class DrillScreen {
public:
    DrillScreen(DrillProblem problem, Layout layout);

    void reveal(DrillSolution solution);
    void tell(std::string message) { message_ = std::move(message); }
    void draw(Canvas& canvas) const;
    std::optional<DrillRequest> handle(const Input& input);

private:
    std::optional<DrillRequest> handle_play(const Input& input);
    std::optional<DrillRequest> handle_solved(const Input& input);
    [[nodiscard]] BoardView board() const;
    [[nodiscard]] std::string question() const;
    [[nodiscard]] std::vector<BoxCommand> commands() const;
    void draw_players(Canvas& canvas, const BoardView& view) const;
    void draw_candidates(Canvas& canvas, const Area& area) const;

    DrillProblem problem_;
    Layout layout_;
    std::unique_ptr<TurnEditor> turn_;
    std::optional<DrillSolution> solution_;
    std::size_t shown_ = 0;
    std::string error_;
    std::string message_;
};

}  // namespace ldb::tui
