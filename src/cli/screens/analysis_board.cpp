#include "cli/screens/analysis_board.h"

#include "app/table/client.h"
#include "base/text.h"
#include "cli/screens/screens.h"
#include "study/candidates.h"

namespace ldb::cli {
namespace {

// A rollout that is cut at so many rolls answers while the user waits.
constexpr int kTruncationOnScreen = 10;

}  // namespace

std::optional<rules::Play> show_analysis_board(tui::Terminal& terminal,
                                               const app::Settings& settings,
                                               const tui::StudiedPosition& studied,
                                               const std::optional<study::Replayed>& from,
                                               Evaluation evaluation) {
    const rules::Position& position = studied.position;
    tui::AnalysisScreen screen{studied};
    const tui::Backdrop backdrop = [&](tui::Canvas& canvas) { screen.draw(canvas); };
    const auto after = study::board_after(position, studied.made);
    const auto show = [&](study::Assessment assessment) {
        const study::Candidate* made =
            study::find_candidate(assessment.candidates, after, studied.made);
        std::string name = made == nullptr ? "" : made->name;
        screen.show(std::move(assessment), std::move(name));
    };
    show(study::assess(position, after));
    auto request = evaluation == Evaluation::by_rollout
                       ? std::optional{tui::AnalysisRequest::roll_out}
                       : std::nullopt;
    for (; request != tui::AnalysisRequest::leave;
         request = screen.handle(terminal.exchange(backdrop))) {
        if (request == tui::AnalysisRequest::choose) return screen.chosen_play();
        if (request == tui::AnalysisRequest::note) {
            show_page(terminal, {"Note", studied.note});
        } else if (request == tui::AnalysisRequest::roll_out) {
            show(study::assess_by_rollout(position, after, {.truncation = kTruncationOnScreen},
                                          progress_on(terminal, backdrop, "Rolling out")));
        } else if (request == tui::AnalysisRequest::keep) {
            screen.tell(keep_with_note(terminal, backdrop, settings, position, from));
        }
    }
    return std::nullopt;
}

std::string keep_with_note(tui::Terminal& terminal, const tui::Backdrop& backdrop,
                           const app::Settings& settings, const rules::Position& position,
                           const std::optional<study::Replayed>& from) {
    if (settings.study_file.empty())
        return "Nothing can be kept until your .ldbrc can be read; ldb -doctor says why.";
    const auto note = ask_line(terminal, backdrop, "Keep it, with a note if you like: ", "");
    if (!note) return "";
    try {
        study::Notebook notebook{settings.study_file};
        const Status kept =
            study::keep_problem(notebook, position, *note, app::Surroundings::real().now(), from);
        return kept ? "Kept. The drill will ask it." : capitalized(kept.error().message) + '.';
    } catch (const study::Unusable& trouble) {
        return capitalized(trouble.what());
    }
}

}  // namespace ldb::cli
