#include "engine/rollout/rollout.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "engine/net/evaluator.h"
#include "engine/rollout/trial.h"
#include "engine/rollout/trial_dice.h"
#include "engine/share_out.h"

namespace ldb::engine {
namespace {

constexpr double kErrorsInMargin = 1.96;

// The mean of a series, and how well it is known. Welford's method keeps a constant series exact.
class Series {
public:
    void add(double value) {
        const double surprise = value - mean_;
        mean_ += surprise / ++count_;
        squares_ += surprise * (value - mean_);
    }
    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] double mean() const { return mean_; }
    [[nodiscard]] double standard_error() const {
        if (count_ < 2) return std::numeric_limits<double>::infinity();
        return std::sqrt(squares_ / (count_ - 1) / count_);
    }
    [[nodiscard]] bool is_clearly_above(double value, double errors) const {
        return mean_ - value > errors * standard_error();
    }
    [[nodiscard]] bool is_clear_of(double value, double errors) const {
        return std::abs(mean_ - value) > errors * standard_error();
    }

private:
    int count_ = 0;
    double mean_ = 0;
    double squares_ = 0;
};

struct Contender {
    TrialStart start;
    bool is_running = true;
    Series equity;
    // Over each contender, trial by trial: the dice that they share cancel out.
    std::vector<Series> leads;
    Chances chances;

    // `searched` stands in if there has been no trial.
    [[nodiscard]] Rollout result(const TrialResult& searched, const rules::Board& board) const {
        const bool is_tried = equity.count() > 0;
        return {.equity = is_tried ? equity.mean() : searched.equity,
                .margin = kErrorsInMargin * equity.standard_error(),
                .chances = is_tried ? made_possible(chances, board) : searched.chances,
                .trials = equity.count()};
    }
};

using Contenders = std::vector<Contender>;
// Ends the trials of those that are decided by so many standard errors.
using StoppingRule = std::function<void(Contenders&, double errors)>;

std::vector<std::size_t> still_running(const Contenders& contenders) {
    std::vector<std::size_t> running;
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        if (contenders[i].is_running) running.push_back(i);
    }
    return running;
}

void record_trial(Contenders& contenders, std::span<const std::size_t> running,
                  std::span<const std::optional<TrialResult>> results) {
    for (std::size_t i = 0; i < running.size(); ++i) {
        Contender& contender = contenders[running[i]];
        contender.equity.add(results[i]->equity);
        Chances surprise = results[i]->chances;
        surprise.add(contender.chances, -1);
        contender.chances.add(surprise, 1 / static_cast<float>(contender.equity.count()));
        contender.leads.resize(contenders.size());
        for (std::size_t j = 0; j < running.size(); ++j) {
            contender.leads[running[j]].add(results[i]->equity - results[j]->equity);
        }
    }
}

bool are_precise(const Contenders& contenders, double margin) {
    return std::ranges::all_of(contenders, [&](const Contender& contender) {
        return !contender.is_running ||
               kErrorsInMargin * contender.equity.standard_error() <= margin;
    });
}

// Results are added up in the order of their trials, and judged only between rounds, so that the
// threads' timing has no part in the answer.
void run_trials(const rules::Position& asked, Contenders& contenders,
                const StoppingRule& stop_decided, const RolloutPlan& plan,
                const RolloutProgress& progress) {
    for (int done = 0; done < plan.most_trials;) {
        const std::vector<std::size_t> running = still_running(contenders);
        if (running.empty()) return;
        const auto width = static_cast<int>(running.size());
        const int jobs = width * std::min(kWaysToRoll, plan.most_trials - done);
        std::vector<std::optional<TrialResult>> results(jobs);
        const auto play = [&](int job) {
            results[job] =
                play_trial(asked, contenders[running[job % width]].start, plan, done + job / width);
        };
        const auto report = [&](int finished, int /*total*/) {
            return !progress || progress(done + finished / width, plan.most_trials);
        };
        const bool is_wanted = share_out(jobs, play, report, plan.threads);
        for (int first = 0; first < jobs && results[first + width - 1]; first += width, ++done) {
            record_trial(contenders, running, std::span{results}.subspan(first, width));
        }
        if (!is_wanted) return;
        if (!plan.stopping || done < plan.stopping->fewest_trials) continue;
        if (plan.stopping->clear_lead) stop_decided(contenders, *plan.stopping->clear_lead);
        if (are_precise(contenders, plan.stopping->margin)) return;
    }
}

void drop_beaten_plays(Contenders& plays, double errors) {
    const std::vector<std::size_t> running = still_running(plays);
    Contender& best =
        plays[std::ranges::max(running, {}, [&](std::size_t i) { return plays[i].equity.mean(); })];
    for (const std::size_t i : running) {
        if (best.leads[i].is_clearly_above(0, errors)) plays[i].is_running = false;
    }
    // A play that never had a rival is being rolled out for its equity.
    if (plays.size() > 1 && still_running(plays).size() == 1) best.is_running = false;
}

// The choices are not to double and, if there is a second, a double that is taken.
void end_clear_cube(Contenders& choices, double passed, double errors) {
    if (choices.size() < 2) return;
    Contender& kept = choices.front();
    Contender& taken = choices.back();
    const bool is_double_clear = taken.equity.mean() <= passed
                                     ? taken.leads[0].is_clear_of(0, errors)
                                     : kept.equity.is_clear_of(passed, errors);
    if (is_double_clear && taken.equity.is_clear_of(passed, errors)) {
        kept.is_running = taken.is_running = false;
    }
}

}  // namespace

std::vector<RolledPlay> roll_out_plays(const rules::Position& with_dice,
                                       std::span<const RankedPlay> candidates,
                                       const RolloutPlan& plan, const RolloutProgress& progress) {
    Contenders contenders;
    for (const RankedPlay& candidate : candidates) {
        contenders.push_back({{next_turn(with_dice, candidate.after), FirstTurn::may_double}});
    }
    run_trials(with_dice, contenders, drop_beaten_plays, plan, progress);
    std::vector<RolledPlay> plays;
    for (const RankedPlay& candidate : candidates) {
        const Rollout rollout =
            contenders[plays.size()].result({candidate.equity, candidate.chances}, candidate.after);
        plays.push_back({candidate.play, candidate.after, rollout});
    }
    std::ranges::stable_sort(plays, std::greater{},
                             [](const RolledPlay& rolled) { return rolled.rollout.equity; });
    return plays;
}

RolledCube roll_out_cube(const rules::Position& position, const RolloutPlan& plan,
                         const RolloutProgress& progress) {
    CubeDecision cube = decide_cube(position, 1);
    if (plan.depth.cubing == Cubing::cubeless) {
        cube.no_double = cubeless_equity(position, 1);
        cube.rights.may_double = false;
    }
    Contenders choices{{{position, FirstTurn::must_roll}}};
    const Contender taken{{after_take(position), FirstTurn::must_roll}};
    if (cube.rights.may_double) choices.push_back(taken);
    const auto end_if_clear = [&](Contenders& running, double errors) {
        end_clear_cube(running, cube.double_pass(), errors);
    };
    run_trials(position, choices, end_if_clear, plan, progress);
    RolledCube rolled{
        .no_double = choices.front().result({cube.no_double, cube.chances}, position.board),
        .double_take = (cube.rights.may_double ? choices.back() : taken)
                           .result({cube.double_take, cube.chances}, position.board),
        .decision = cube};
    rolled.decision.no_double = rolled.no_double.equity;
    rolled.decision.double_take = rolled.double_take.equity;
    rolled.decision.chances = rolled.no_double.chances;
    return rolled;
}

}  // namespace ldb::engine
