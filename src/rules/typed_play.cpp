#include "rules/typed_play.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "rules/legal_plays.h"
#include "rules/notation.h"

namespace ldb::rules {
namespace {

// More than any roll allows, so that an over-long play in a match file can still be shown.
constexpr std::size_t kMostHops = 16;

class HopReader {
public:
    explicit HopReader(std::string_view text) : whole_{text}, rest_{text} {}

    Result<std::vector<Hop>> read() && {
        hops_.reserve(Play::kMostSteps);
        for (skip(is_gap); !rest_.empty(); skip(is_gap)) {
            if (!read_route() || hops_.size() > kMostHops) {
                return Error{fmt::format(
                    "\"{}\" is not a play; write it like 24/18 13/11, bar/22, 8/5(2) or 6/off",
                    clipped(printable(whole_), 40))};
            }
        }
        return std::move(hops_);
    }

private:
    static bool is_gap(char c) { return is_space(c) || c == ',' || c == ';'; }

    std::string_view skip(bool (*is_skipped)(char)) {
        std::size_t count = 0;
        while (count < rest_.size() && is_skipped(rest_[count])) ++count;
        return std::exchange(rest_, rest_.substr(count)).substr(0, count);
    }

    bool take(std::string_view word) {
        skip(is_space);
        // Reading a match file is mostly this, and mostly it fails at the first letter.
        if (rest_.empty() || lower(rest_[0]) != word[0]) return false;
        if (word.size() > 1 && !starts_with_any_case(rest_, word)) return false;
        rest_.remove_prefix(word.size());
        return true;
    }

    std::optional<int> take_number(int least, int most) {
        skip(is_space);
        return parse_int(skip(is_digit), least, most);
    }

    std::optional<int> take_point() {
        skip(is_space);
        if (!rest_.empty() && is_digit(rest_[0])) return take_number(kOff, kBar);
        if (take("bar") || take("b")) return kBar;
        if (take("off") || take("o")) return kOff;
        return std::nullopt;
    }

    bool take_link() { return take("/") || take("->") || take("--") || take("-") || take("to"); }

    std::optional<int> take_repeat() {
        if (take("x")) return take_number(1, Play::kMostSteps);
        if (!take("(")) return 1;
        const auto count = take_number(1, Play::kMostSteps);
        return take(")") ? count : std::nullopt;
    }

    [[nodiscard]] bool is_at_next_route() const {
        return rest_.empty() || (rest_.size() > 1 && rest_[0] == ' ' && is_digit(rest_[1]));
    }

    bool read_route() {
        const std::size_t first = hops_.size();
        auto from = take_point();
        take_link();
        do {
            const auto to = take_point();
            if (!from || !to) return false;
            // Most routes end here, with nothing more to look for.
            if (is_at_next_route()) {
                hops_.push_back({*from, *to});
                return true;
            }
            hops_.push_back({*from, *to, take("*")});
            from = to;
        } while (take_link());
        const auto count = take_repeat();
        if (!count) return false;
        hops_.back().starred |= take("*");
        const std::size_t repeats = (hops_.size() - first) * static_cast<std::size_t>(*count - 1);
        for (std::size_t i = 0; i < repeats; ++i) hops_.push_back(hops_[first + i]);
        return true;
    }

    std::string_view whole_;
    std::string_view rest_;
    std::vector<Hop> hops_;
};

std::string written(const Hop& hop) {
    return point_name(hop.from) + '/' + point_name(hop.to);
}

// Tries every way to spend the dice on the hops, and remembers the failure that got farthest.
class Resolver {
public:
    Resolver(const Board& board, Dice dice, const std::vector<Hop>& hops)
        : start_{board}, dice_{dice}, hops_{hops} {}

    Result<Play> resolve() && {
        search(start_, {}, hops_);
        if (found_.empty()) return failure_;
        // A star where no blot stands may mean a hit on the way, so then nothing is assumed.
        if (std::ranges::none_of(hops_, [&](const Hop& hop) { return is_stray_star(hop); })) {
            keep_fewest_hits();
        }
        if (found_.size() == 1) return found_.front().play;
        std::vector<std::string> meanings;
        for (const LegalPlay& found : found_) meanings.push_back(notation(start_, found.play));
        return Error{"that could mean " + join_choices(meanings) + "; say which"};
    }

private:
    [[nodiscard]] bool is_stray_star(const Hop& hop) const {
        return hop.starred && hop.to != kOff && start_.theirs_on(hop.to) != 1;
    }

    void keep_fewest_hits() {
        const auto hit = [](const LegalPlay& found) { return found.after.theirs.on(kBar); };
        const int fewest = hit(*std::ranges::min_element(found_, {}, hit));
        std::erase_if(found_, [&](const LegalPlay& found) { return hit(found) > fewest; });
    }

    void search(const Board& now, const Play& so_far, const std::vector<Hop>& left) {
        if (left.empty()) return finish(so_far);
        std::vector<int> dice = dice_left(dice_, so_far);
        dice.erase(std::unique(dice.begin(), dice.end()), dice.end());
        for (std::size_t i = 0; i < left.size(); ++i) {
            if (i > 0 && left[i] == left[i - 1]) continue;
            for (const int die : dice) try_step(now, so_far, left, i, die);
        }
    }

    void try_step(Board now, const Play& so_far, std::vector<Hop> left, std::size_t index,
                  int die) {
        const Step step{left[index].from, die};
        if (step.to() < left[index].to) return;
        const bool arrives = step.to() == left[index].to;
        if (!can_step(now, step)) {
            if (arrives || fits_dice(left[index], so_far)) {
                fail(so_far.size(), check_step(now, step).error());
            }
            return;
        }
        now.move(step.from(), step.to());
        left[index].from = step.to();
        if (arrives) left.erase(left.begin() + static_cast<std::ptrdiff_t>(index));
        search(now, so_far.then(step), left);
    }

    // Whether the dice left add up to the hop, so that an obstacle is the real reason it fails.
    [[nodiscard]] bool fits_dice(const Hop& hop, const Play& so_far) const {
        int pips = 0;
        for (const int die : dice_left(dice_, so_far)) {
            pips += die;
            if (std::max(kOff, hop.from - pips) == hop.to) return true;
        }
        return false;
    }

    void finish(const Play& play) {
        const auto board = check_play(start_, dice_, play);
        if (!board) return fail(Play::kMostSteps + 1, board.error());
        if (std::ranges::find(found_, *board, &LegalPlay::after) == found_.end()) {
            found_.push_back({play, *board});
        }
    }

    void fail(int progress, const Error& reason) {
        if (progress <= best_progress_) return;
        best_progress_ = progress;
        failure_ = reason;
    }

    [[nodiscard]] Error does_not_fit() const {
        std::vector<std::string> words;
        words.reserve(hops_.size());
        for (const Hop& hop : hops_) words.push_back(written(hop));
        return Error{fmt::format("{} does not fit a roll of {}", join(words, " "), dice_.spoken())};
    }

    const Board& start_;
    Dice dice_;
    const std::vector<Hop>& hops_;
    std::vector<LegalPlay> found_;
    int best_progress_ = -1;
    Error failure_ = does_not_fit();
};

}  // namespace

Result<std::vector<Hop>> parse_hops(std::string_view text) {
    return HopReader{text}.read();
}

Result<Play> resolve_hops(const Board& board, Dice dice, const std::vector<Hop>& hops) {
    for (const Hop& hop : hops) {
        if (hop.to >= hop.from) {
            return Error{written(hop) + " does not go forward; checkers move from 24 down to 1"};
        }
    }
    return Resolver{board, dice, hops}.resolve();
}

Result<Play> parse_play(const Board& board, Dice dice, std::string_view text) {
    const auto hops = parse_hops(text);
    if (!hops) return hops.error();
    return resolve_hops(board, dice, *hops);
}

}  // namespace ldb::rules
