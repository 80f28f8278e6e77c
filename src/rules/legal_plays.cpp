#include "rules/legal_plays.h"

#include <algorithm>
#include <cstring>

#include "base/format.h"

namespace ldb::rules {
namespace {

enum class Obstacle { none, no_checker, must_enter, blocked, not_home, higher_checker };

Obstacle obstacle_to(const Board& board, Step step) {
    if (board.mine.on(step.from()) == 0) return Obstacle::no_checker;
    if (step.from() != kBar && board.mine.on(kBar) > 0) return Obstacle::must_enter;
    if (step.to() != kOff) {
        return board.theirs_on(step.to()) > 1 ? Obstacle::blocked : Obstacle::none;
    }
    const int rearmost = board.mine.rearmost();
    if (rearmost > kHomePoints) return Obstacle::not_home;
    if (step.die() > step.from() && rearmost > step.from()) return Obstacle::higher_checker;
    return Obstacle::none;
}

bool same_board(const Board& a, const Board& b) {
    return std::memcmp(&a, &b, sizeof a) == 0;
}

// Keeps the plays that use the most pips, which is both rules at once: as many dice as possible,
// and the larger die when only one can be played.
class Generator {
public:
    explicit Generator(Dice dice) : dice_{dice} {}

    std::vector<LegalPlay> run(const Board& board) && {
        extend({{}, board}, 0, dice_.high(), kBar);
        if (!dice_.is_double()) extend({{}, board}, 0, dice_.low(), kBar);
        return std::move(plays_);
    }

private:
    void extend(const LegalPlay& so_far, int pips, int die, int highest_from) {
        bool extended = false;
        for (int from = highest_from; from > kOff && so_far.play.size() < dice_.steps(); --from) {
            const Step step{from, die};
            if (!can_step(so_far.after, step)) continue;
            LegalPlay longer{so_far.play.then(step), so_far.after};
            longer.after.move(from, step.to());
            // The steps of a double can always be made from the rear forward.
            extend(longer, pips + die, dice_.high() + dice_.low() - die,
                   dice_.is_double() ? from : kBar);
            extended = true;
        }
        if (!extended && pips > 0) keep(so_far, pips);
    }

    void keep(const LegalPlay& candidate, int pips) {
        if (pips < most_pips_) return;
        if (pips > most_pips_) plays_.clear();
        most_pips_ = pips;
        const auto is_repeat = [&](const LegalPlay& kept) {
            return same_board(kept.after, candidate.after);
        };
        if (dice_.is_double() || std::ranges::none_of(plays_, is_repeat)) {
            plays_.push_back(candidate);
        }
    }

    Dice dice_;
    int most_pips_ = 0;
    std::vector<LegalPlay> plays_;
};

bool is_among(const Board& board, const std::vector<LegalPlay>& plays) {
    return std::ranges::any_of(plays, [&](const LegalPlay& p) { return p.after == board; });
}

std::vector<Step> possible_steps(const Board& now, Dice dice, const Play& so_far) {
    std::vector<int> left = dice_left(dice, so_far);
    left.erase(std::unique(left.begin(), left.end()), left.end());
    std::vector<Step> steps;
    for (const int die : left) {
        for (int from = kBar; from > kOff; --from) {
            if (can_step(now, {from, die})) steps.emplace_back(from, die);
        }
    }
    return steps;
}

bool can_complete(const Board& board, Dice dice, const Play& so_far,
                  const std::vector<LegalPlay>& plays) {
    const Board now = after(board, so_far);
    return is_among(now, plays) ||
           std::ranges::any_of(possible_steps(now, dice, so_far), [&](Step step) {
               return can_complete(board, dice, so_far.then(step), plays);
           });
}

Error explain_short_play(const Board& now, Dice dice, const Play& play, const Play& full) {
    if (play.empty() && full.size() > 1) {
        return Error{fmt::format("the {} is still to play", dice.spoken())};
    }
    if (const auto steps = possible_steps(now, dice, play); !steps.empty()) {
        return Error{fmt::format("{} {} is still to play", dice.is_double() ? "a" : "the",
                                 steps.front().die())};
    }
    if (full.size() > play.size()) {
        return Error{
            fmt::format("both dice can be played, so both must be; that leaves the {} "
                        "unplayed",
                        dice_left(dice, play).front())};
    }
    return Error{
        fmt::format("only one die can be played, so it must be the larger, the {}", dice.high())};
}

}  // namespace

std::vector<LegalPlay> legal_plays(const Board& board, Dice dice) {
    return Generator{dice}.run(board);
}

bool can_step(const Board& board, Step step) {
    return obstacle_to(board, step) == Obstacle::none;
}

Status check_step(const Board& board, Step step) {
    return check_step(board, step, [](int point) { return std::to_string(point); });
}

Status check_step(const Board& board, Step step, PointNamer name_point) {
    switch (obstacle_to(board, step)) {
        case Obstacle::none: break;
        case Obstacle::no_checker:
            if (step.from() == kBar) return Error{"there is no checker on the bar to enter"};
            return Error{"there is no checker to move on point " + name_point(step.from())};
        case Obstacle::must_enter: return Error{"the checker on the bar must enter first"};
        case Obstacle::blocked:
            return Error{fmt::format("point {} is blocked", name_point(step.to()))};
        case Obstacle::not_home: return Error{"all checkers must be home before one bears off"};
        case Obstacle::higher_checker:
            return Error{fmt::format(
                "a {} cannot bear off from point {} while a checker is on point {}", step.die(),
                name_point(step.from()), name_point(board.mine.rearmost()))};
    }
    return {};
}

Result<Board> check_play(const Board& board, Dice dice, const Play& play) {
    Board now = board;
    Play so_far;
    for (const Step step : play) {
        const std::vector<int> left = dice_left(dice, so_far);
        if (std::ranges::find(left, step.die()) == left.end()) {
            return Error{fmt::format("a roll of {} has no {} to play", dice.spoken(), step.die())};
        }
        if (const Status allowed = check_step(now, step); !allowed) return allowed.error();
        now.move(step.from(), step.to());
        so_far = so_far.then(step);
    }
    if (play.size() == dice.steps()) return now;
    const std::vector<LegalPlay> plays = legal_plays(board, dice);
    if (plays.empty() || is_among(now, plays)) return now;
    return explain_short_play(now, dice, play, plays.front().play);
}

std::vector<int> dice_left(Dice dice, const Play& so_far) {
    std::vector<int> left(static_cast<std::size_t>(dice.steps()), dice.low());
    left.front() = dice.high();
    for (const Step step : so_far) {
        if (const auto used = std::ranges::find(left, step.die()); used != left.end()) {
            left.erase(used);
        }
    }
    return left;
}

std::vector<Step> next_steps(const Board& board, Dice dice, const Play& so_far) {
    const std::vector<LegalPlay> plays = legal_plays(board, dice);
    std::vector<Step> steps = possible_steps(after(board, so_far), dice, so_far);
    std::erase_if(steps,
                  [&](Step step) { return !can_complete(board, dice, so_far.then(step), plays); });
    return steps;
}

}  // namespace ldb::rules
