#include "study/drill.h"

#include <algorithm>

#include "base/duration.h"

namespace ldb::study {
namespace {

constexpr double kRight = 0.01;
constexpr double kClose = 0.04;
constexpr std::int64_t kSoon = 600;
constexpr std::int64_t kLongestPause = 365 * kSecondsInDay;

}  // namespace

Mark mark_for(double loss, double loss_in_game) {
    if (loss < kRight) return Mark::right;
    return loss < kClose && (loss < loss_in_game || loss_in_game < kRight) ? Mark::close
                                                                           : Mark::wrong;
}

std::optional<Problem> Drill::next(std::int64_t now) {
    return notebook_.use([&](store::Database& file) -> std::optional<Problem> {
        const auto row = store::next_problem(file, now, topic_);
        if (!row) return std::nullopt;
        current_ = *row;
        is_retired_ = false;
        return problem_in(*row);
    });
}

std::int64_t Drill::record(Mark mark, std::int64_t now) {
    std::int64_t& pause = current_.pause;
    switch (mark) {
        case Mark::right: pause = std::clamp(3 * pause, 3 * kSecondsInDay, kLongestPause); break;
        case Mark::close: pause = std::max(pause, kSecondsInDay); break;
        case Mark::wrong: pause = kSoon; break;
    }
    put_off(now + pause);
    return pause;
}

void Drill::skip(std::int64_t now) {
    put_off(now + kSecondsInDay);
}

void Drill::retire_or_restore() {
    is_retired_ = !is_retired_;
    put_off(current_.due);
}

void Drill::put_off(std::int64_t until) {
    current_.due = until;
    store::ProblemRow row = current_;
    if (is_retired_) row.due = store::kNever;
    notebook_.use([&](store::Database& file) {
        // Its match may have been replayed meanwhile, and the problem kept from there.
        if (const auto stored = store::find_problem(file, row.position))
            std::tie(row.game, row.is_kept, row.note) =
                std::tie(stored->game, stored->is_kept, stored->note);
        store::put_problem(file, row);
    });
}

int Drill::count_due(std::int64_t now) const {
    return notebook_.use(
        [&](store::Database& file) { return store::count_problems_due(file, now, topic_); });
}

std::optional<std::int64_t> Drill::next_time(std::int64_t now) const {
    const std::int64_t time = notebook_.use(
        [&](store::Database& file) { return store::next_problem_time(file, now, topic_); });
    return time == 0 ? std::nullopt : std::optional{time};
}

}  // namespace ldb::study
