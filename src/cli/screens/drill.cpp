#include "cli/screens/drill.h"

#include <algorithm>

#include "base/dates.h"
#include "base/duration.h"
#include "base/format.h"
#include "base/text.h"
#include "cli/files/studying.h"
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

class DrillRound {
public:
    DrillRound(tui::Terminal& terminal, const app::Settings& settings, study::Drill& drill)
        : terminal_{terminal},
          letters_{settings.colors.at(0), settings.colors.at(1)},
          drill_{drill} {}

    std::string run() {
        while (const auto problem = drill_.next(time_now())) {
            if (!pose(*problem)) return score();
        }
        const auto next = drill_.next_time(time_now());
        if (!next)
            return "There is no such error to drill yet. They come from your finished games.";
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
        tui::DrillScreen screen{{problem.position, letters_, problem.opponent,
                                 fmt::format("{} due", drill_.count_due(time_now()))},
                                terminal_.layout()};
        for (bool is_answered = false;;) {
            const auto request = screen.handle(
                terminal_.exchange([&](tui::Canvas& canvas) { screen.draw(canvas); }));
            if (!request) continue;
            switch (request->kind) {
                case tui::DrillRequest::Kind::quit: return false;
                case tui::DrillRequest::Kind::help: show_page(terminal_, tui::drill_help()); break;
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

    tui::DrillSolution solve(const study::Problem& problem, const tui::DrillRequest& request) {
        const auto played_board = study::board_after(problem.position, problem.made);
        tui::DrillSolution solution{
            study::candidates_in(problem.position, played_board, request.after)};
        const auto* answer =
            study::find_candidate(solution.candidates, request.after, request.action);
        const auto* played = study::find_candidate(solution.candidates, played_board, problem.made);
        if (answer != nullptr) solution.answered = answer->name;
        if (played != nullptr) solution.played = played->name;
        // The analysis may have been a rollout, so for its two choices it has the last word.
        const auto* best = study::find_candidate(
            solution.candidates, study::board_after(problem.position, problem.best), problem.best);
        std::optional<double> loss;
        if (answer != nullptr)
            loss = answer == best ? 0 : answer == played ? problem.loss : answer->loss;
        const Mark mark = loss ? study::mark_for(*loss, problem.loss) : Mark::wrong;
        ++asked_;
        right_ += mark == Mark::right ? 1 : 0;
        close_ += mark == Mark::close ? 1 : 0;
        solution.opinion =
            fmt::format("{} Again in {}. ({}, {})", judgement_words(mark, loss),
                        describe_duration(drill_.record(mark, time_now())),
                        capitalized(std::string{name_of(problem.kind)}), local_day(problem.played));
        return solution;
    }

    tui::Terminal& terminal_;
    rules::BySide<char> letters_;
    study::Drill& drill_;
    int asked_ = 0;
    int right_ = 0;
    int close_ = 0;
};

}  // namespace

std::string drill(tui::Terminal& terminal, const app::Settings& settings, app::Client* client,
                  std::optional<study::PositionKind> kind) {
    study::Notebook notebook{settings.study_file};
    if (client != nullptr) {
        // If that is stopped, there may be problems enough already.
        session::study_tables(
            *client, notebook,
            progress_on(
                terminal, [](tui::Canvas& canvas) { canvas.title_bar("Drill", ""); },
                "Analyzing your latest games"));
    }
    study::Drill problems{notebook, kind};
    return DrillRound{terminal, settings, problems}.run();
}

Status run_drill(const Options& options) {
    std::optional<study::PositionKind> kind;
    if (!options.operands.empty()) kind = *study::parse_kind(options.operand(0));
    return with_any_tables([&](const app::Settings& settings, app::Client* client) -> Status {
        auto terminal = open_terminal(settings, options);
        if (!terminal) return terminal.error();
        const std::string outcome = drill(**terminal, settings, client, kind);
        terminal->reset();
        if (!outcome.empty()) print_line(outcome);
        return {};
    });
}

}  // namespace ldb::cli
