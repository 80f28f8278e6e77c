// A position with its candidates beside it. Choosing one puts it on the board.
#pragma once

#include <optional>
#include <string>

#include "study/opinion.h"
#include "tui/board/board_view.h"

namespace ldb::tui {

struct StudiedPosition {
    rules::Position position;
    rules::BySide<std::string> names;
    rules::BySide<char> letters{'r', 'w'};
    // Whose home is at the bottom.
    rules::Side near = rules::Side::first;
    // What was chosen in the game, if anything: a play in standard notation, or a cube action.
    std::string made;
    std::string note;
    // Enter takes the chosen play back to a game.
    bool is_being_played = false;
};

enum class AnalysisRequest { leave, choose, roll_out, keep, note };

// With the candidate's play made, if it is one.
void show_candidate(BoardView& view, const study::Candidate& candidate);

// With the key that shows all of it, if it may be cut.
std::string labelled_note(const std::string& note);

class AnalysisScreen {
public:
    explicit AnalysisScreen(StudiedPosition studied) : studied_{std::move(studied)} {}

    // `made` is the name that the choice in the game has there.
    void show(study::Assessment assessment, std::string made);
    void tell(std::string message) { message_ = std::move(message); }

    // Nothing for a cube action.
    [[nodiscard]] std::optional<rules::Play> chosen_play() const;

    void draw(Canvas& canvas) const;
    std::optional<AnalysisRequest> handle(const Input& input);

private:
    [[nodiscard]] std::string title() const;
    void draw_list(Canvas& canvas, const Area& area) const;
    [[nodiscard]] std::string details() const;

    StudiedPosition studied_;
    study::Assessment assessment_;
    std::string made_;
    int chosen_ = 0;
    bool shows_play_ = true;
    std::string message_;
};

}  // namespace ldb::tui
