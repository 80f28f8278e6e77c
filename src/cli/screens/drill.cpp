#include "cli/screens/drill.h"

#include <algorithm>

#include "base/dates.h"
#include "base/duration.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/files/studying.h"
#include "cli/screens/analysis_board.h"
#include "cli/screens/replay.h"
#include "cli/screens/screens.h"
#include "session/study/own_tables.h"
#include "study/candidates.h"
#include "study/drill.h"
#include "tui/screens/drill_screen.h"

namespace ldb::cli {
namespace {

using study::Mark;

std::int64_t time_now() {
    return app::Surroundings::real().now();
}

std::string judgement_words(Mark mark, std::optional<double> loss) {
    if (!loss) return "That is the answer.";
    if (mark == Mark::right) return loss == 0 ? "Right." : "Right: as good as the best.";
    return fmt::format("{}: that loses {:.3f}.", mark == Mark::close ? "Close" : "Wrong", *loss);
}

std::string origin_of(const study::Problem& problem) {
    return (problem.opponent.empty() ? "kept on "
                                     : "against " + clipped(problem.opponent, 24) + ", ") +
           local_day(problem.played);
}

class DrillRound {
public:
    DrillRound(tui::Terminal& terminal, const app::Settings& settings, study::Notebook& notebook,
               study::Topic topic)
        : terminal_{terminal},
          settings_{settings},
          letters_{settings.colors.at(0), settings.colors.at(1)},
          notebook_{notebook},
          drill_{notebook, topic} {}

    std::string run() {
        while (const auto problem = drill_.next(time_now())) {
            if (!pose(*problem)) return score();
        }
        const auto next = drill_.next_time(time_now());
        if (!next && asked_ > 0) return score();
        if (!next)
            return "There is no such problem to drill. They come from your finished games, and "
                   "from -keep.";
        return fmt::format("{}{}The next problem is due in {}.", score(), asked_ == 0 ? "" : " ",
                           describe_duration(std::max<std::int64_t>(60, *next - time_now())));
    }

private:
    [[nodiscard]] std::string score() const {
        if (asked_ == 0) return "";
        return fmt::format("{} right and {} close, of {}.", right_, close_,
                           count_of(asked_, "problem"));
    }

    // False if the user quits.
    bool pose(const study::Problem& problem) {
        tui::DrillScreen screen{
            {problem.position, letters_, problem.opponent,
             fmt::format("{} due", drill_.count_due(time_now())), origin_of(problem), problem.note},
            terminal_.layout()};
        for (bool is_answered = false;;) {
            const auto request = screen.handle(
                terminal_.exchange([&](tui::Canvas& canvas) { screen.draw(canvas); }));
            if (!request) continue;
            switch (request->kind) {
                case tui::DrillRequest::Kind::quit: return false;
                case tui::DrillRequest::Kind::help: show_page(terminal_, tui::drill_help()); break;
                case tui::DrillRequest::Kind::note:
                    show_page(terminal_, {"Note", problem.note});
                    break;
                case tui::DrillRequest::Kind::match: open_match(problem, screen); break;
                case tui::DrillRequest::Kind::analysis:
                    show_analysis_board(terminal_, settings_,
                                        {problem.position,
                                         {"you", problem.opponent},
                                         letters_,
                                         rules::Side::first,
                                         problem.made,
                                         problem.note});
                    break;
                case tui::DrillRequest::Kind::retire:
                    drill_.retire_or_restore();
                    screen.tell(drill_.is_retired()
                                    ? "Retired: it will not come again. x brings it back."
                                    : "It is back in the drill.");
                    break;
                case tui::DrillRequest::Kind::next:
                    if (!is_answered) drill_.skip(time_now());
                    return true;
                case tui::DrillRequest::Kind::answer:
                    screen.reveal(solve(problem, *request));
                    is_answered = true;
                    break;
            }
        }
    }

    void open_match(const study::Problem& problem, tui::DrillScreen& screen) {
        if (const auto source = study::source_of(notebook_, problem))
            return replay_source(terminal_, settings_, *source, problem.position);
        screen.tell(
            problem.game.empty()
                ? "This one was kept without a match."
                : "Its match is not stored. Analyze its file again, with -as, to store it.");
    }

    tui::DrillSolution solve(const study::Problem& problem, const tui::DrillRequest& request) {
        const auto played_board = study::board_after(problem.position, problem.made);
        tui::DrillSolution solution{study::assess(problem.position, played_board, request.after)};
        const std::vector<study::Candidate>& candidates = solution.assessment.candidates;
        const auto* answer = study::find_candidate(candidates, request.after, request.action);
        const auto* played = study::find_candidate(candidates, played_board, problem.made);
        if (answer != nullptr) solution.answered = answer->name;
        if (played != nullptr) solution.played = played->name;
        // The analysis may have been a rollout, so for its two choices it has the last word.
        const auto* best = study::find_candidate(
            candidates, study::board_after(problem.position, problem.best), problem.best);
        std::optional<double> loss;
        if (answer != nullptr)
            loss = answer == best ? 0 : answer == played ? problem.loss : answer->loss;
        const Mark mark = loss ? study::mark_for(*loss, problem.loss) : Mark::wrong;
        ++asked_;
        right_ += mark == Mark::right ? 1 : 0;
        close_ += mark == Mark::close ? 1 : 0;
        const std::string pause = describe_duration(drill_.record(mark, time_now()));
        solution.opinion =
            fmt::format("{} {} ({})", judgement_words(mark, loss),
                        drill_.is_retired() ? "It is retired." : "Again in " + pause + '.',
                        capitalized(std::string{name_of(problem.kind)}));
        return solution;
    }

    tui::Terminal& terminal_;
    const app::Settings& settings_;
    rules::BySide<char> letters_;
    study::Notebook& notebook_;
    study::Drill drill_;
    int asked_ = 0;
    int right_ = 0;
    int close_ = 0;
};

}  // namespace

std::string drill(tui::Terminal& terminal, const app::Settings& settings, app::Client* client,
                  study::Topic topic) {
    study::Notebook notebook{settings.study_file};
    // If that is stopped, there may be problems enough already.
    session::catch_up_on_study(
        client, notebook,
        progress_on(
            terminal, [](tui::Canvas& canvas) { canvas.title_bar("Drill", ""); },
            "Analyzing your games"));
    return DrillRound{terminal, settings, notebook, topic}.run();
}

Status run_drill(const Options& options) {
    const auto topic =
        options.operands.empty() ? study::Topic{} : *study::parse_topic(options.operand(0));
    return with_any_tables([&](const app::Settings& settings, app::Client* client) -> Status {
        auto terminal = open_terminal(settings, options);
        if (!terminal) return terminal.error();
        const std::string outcome = drill(**terminal, settings, client, topic);
        terminal->reset();
        if (!outcome.empty()) print_line(outcome);
        return {};
    });
}

}  // namespace ldb::cli
