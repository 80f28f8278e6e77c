#include "tui/entry/typed_entry.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "rules/legal_plays.h"
#include "rules/notation.h"

namespace ldb::tui {
namespace {

using rules::Hop;
using rules::kBar;
using rules::kOff;
using rules::Play;
using rules::Step;

Draft with_play(Draft draft, const Play& play) {
    draft.play = play;
    return draft;
}

// The shortest ways to go on that `is_wanted` accepts, one for each board that they lead to.
std::vector<Play> continuations(const Draft& draft, auto may_step, auto is_wanted) {
    std::vector<Play> found;
    for (std::vector<Play> plays{draft.play}; found.empty() && !plays.empty();) {
        std::vector<Play> longer;
        for (const Play& play : plays) {
            for (const Step step : with_play(draft, play).options()) {
                if (may_step(play, step)) longer.push_back(play.then(step));
            }
        }
        for (const Play& play : longer) {
            const auto leads_to = [&](const Play& other) { return after(draft.start, other); };
            if (is_wanted(play) && std::ranges::count(found, leads_to(play), leads_to) == 0) {
                found.push_back(play);
            }
        }
        plays = std::move(longer);
    }
    return found;
}

// The ways to bring that many checkers there by the fewest steps.
std::vector<Play> ways_to_fill(const Draft& draft, int point, int checkers) {
    const auto is_on_the_way = [&](const Play& play, Step step) {
        const int reached = play.size() == draft.play.size() ? point : (play.end() - 1)->to();
        return step.to() >= point && (reached == point || step.from() == reached);
    };
    return continuations(draft, is_on_the_way, [&](const Play& play) {
        return after(draft.start, play).mine.on(point) >= checkers;
    });
}

Result<Play> bear_off(const Draft& draft) {
    const std::vector<Step> steps = draft.options();
    const auto found = std::ranges::find(steps, kOff, &Step::to);
    if (found != steps.end()) return draft.play.then(*found);
    return Error{draft.board().mine.rearmost() > rules::kHomePoints
                     ? "all checkers must be home before one bears off"
                     : "no checker can bear off with what is left"};
}

// Why the checker on that point cannot move.
Error why_stuck(const Draft& draft, int point) {
    std::optional<Error> reason;
    for (const int die : draft.dice_left()) {
        const Status allowed = check_step(draft.board(), {point, die});
        if (allowed) return Error{"that would leave a die unplayed that could be played"};
        if (!reason) reason = allowed.error();
    }
    return reason.value();
}

class EntryReader {
public:
    EntryReader(const Draft& draft, std::string_view text) : draft_{draft}, rest_{text} {}

    TypedEntry read() {
        for (skip_gaps(); !rest_.empty(); skip_gaps()) {
            if (const Status taken = take_item(); !taken) return {draft_.play, taken.error()};
        }
        return {draft_.play};
    }

    // Whether a point stood alone, which plain notation does not allow.
    [[nodiscard]] bool has_chosen() const { return has_chosen_; }

private:
    void skip_gaps() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" ,*"), rest_.size()));
    }

    bool take(std::string_view characters) {
        const bool is_there = !rest_.empty() && contains(characters, rest_.substr(0, 1));
        if (is_there) rest_.remove_prefix(1);
        return is_there;
    }

    // Any start of the word will do.
    bool take_word(std::string_view word) {
        std::size_t length = 0;
        while (length < word.size() && take(word.substr(length, 1))) ++length;
        return length > 0;
    }

    // Numbers may run together, so two digits are one number only if `is_meant` says so.
    std::optional<int> take_place(auto is_meant) {
        if (rest_.starts_with('b') && take_word("bar")) return kBar;
        if (rest_.starts_with('o') && take_word("off")) return kOff;
        if (rest_.empty() || !is_digit(rest_[0])) return std::nullopt;
        const auto both = rest_.size() > 1 ? parse_int(rest_.substr(0, 2), 10, 99) : std::nullopt;
        const std::size_t length = both && is_meant(*both) ? 2 : 1;
        return parse_int(std::exchange(rest_, rest_.substr(length)).substr(0, length), kOff, kBar);
    }

    Status apply(const Result<Play>& play) {
        if (!play) return play.error();
        draft_.play = *play;
        return {};
    }

    Status take_item() {
        const rules::Checkers mine = draft_.board().mine;
        const auto from = take_place([&](int both) {
            return both <= kBar && (mine.on(both / 10) == 0 || choose_place(draft_, both));
        });
        if (!from) return Error{"the points are numbered from 1 to 24"};
        if (take("/-") || (*from != kOff && rest_.starts_with("of"))) return take_route(*from);
        has_chosen_ = true;
        return apply(choose_place(draft_, *from));
    }

    // After the first stroke.
    Status take_route(int from) {
        std::vector<Hop> hops;
        do {
            const auto to =
                take_place([&](int both) { return both < from || (from > 10 && both <= kBar); });
            if (!to) return Error{"type where it goes"};
            hops.push_back({std::exchange(from, *to), *to});
            take("*");
        } while (take("/-"));
        int times = 1;
        if (take("x(")) {
            times = parse_int(rest_.substr(0, 1), 1, Play::kMostSteps).value_or(0);
            if (times == 0) return Error{"type how many checkers"};
            rest_.remove_prefix(1);
            take(")");
        }
        // "13/99" is a slip of the finger, and not 13/9 and then the checker on 9.
        if (!rest_.empty() && is_digit(rest_[0])) return Error{"put a space between two moves"};
        for (; times > 0; --times) {
            for (const Hop& hop : hops) {
                if (Status made = apply(make_hop(draft_, hop)); !made) return made;
            }
        }
        return {};
    }

    Draft draft_;
    std::string_view rest_;
    bool has_chosen_ = false;
};

}  // namespace

bool Draft::is_whole() const {
    return static_cast<bool>(check_play(start, dice, play));
}

std::vector<int> Draft::dice_left() const {
    std::vector<int> left = rules::dice_left(dice, play);
    if (is_low_die_first) std::ranges::reverse(left);
    return left;
}

std::vector<Step> Draft::options() const {
    std::vector<Step> steps = next_steps(start, dice, play);
    std::ranges::stable_sort(
        steps, {}, [&](Step step) { return is_low_die_first ? step.die() : -step.die(); });
    return steps;
}

Result<Play> choose_place(const Draft& draft, int point) {
    const std::vector<Step> steps = draft.options();
    if (steps.empty()) return Error{"there is nothing left to play"};
    if (point == kOff) return bear_off(draft);
    if (const auto own = std::ranges::find(steps, point, &Step::from); own != steps.end()) {
        return draft.play.then(*own);
    }
    const int standing = draft.board().mine.on(point);
    if (point == kBar) return Error{"you have no checker on the bar"};
    if (standing > 0) return why_stuck(draft, point);
    std::vector<Play> ways = ways_to_fill(draft, point, 2);
    if (ways.empty() && std::ranges::count(steps, point, &Step::to) > 0)
        ways = ways_to_fill(draft, point, 1);
    if (ways.size() == 1) return ways.front();
    if (ways.empty())
        return Error{
            fmt::format("you have no checker on {}, and this roll does not make it", point)};
    return Error{fmt::format("more than one play goes to {}; choose the checker", point)};
}

Result<Play> make_hop(const Draft& draft, const Hop& hop) {
    const auto place = [&](const Play& play) {
        return play.size() == draft.play.size() ? hop.from : (play.end() - 1)->to();
    };
    const std::vector<Play> ways = continuations(
        draft, [&](const Play& play, Step step) { return step.from() == place(play); },
        [&](const Play& play) { return place(play) == hop.to; });
    if (ways.empty()) {
        return Error{fmt::format("{}/{} cannot be played now", rules::point_name(hop.from),
                                 rules::point_name(hop.to))};
    }
    return *std::ranges::min_element(
        ways, {}, [&](const Play& play) { return after(draft.start, play).theirs.on(kBar); });
}

TypedEntry read_entry(const Draft& draft, std::string_view text) {
    EntryReader reader{draft, text};
    TypedEntry entry = reader.read();
    if (!draft.play.empty() || (reader.has_chosen() && !entry.problem)) return entry;
    // As a whole, notation may come in any order, and is refused in the same words as elsewhere.
    const auto hops = rules::parse_hops(text);
    if (!hops || hops->empty()) return entry;
    const auto whole = resolve_hops(draft.start, draft.dice, *hops);
    if (whole) return {*whole};
    if (!reader.has_chosen() && (entry.problem || with_play(draft, entry.play).is_whole())) {
        entry.problem = whole.error();
    }
    return entry;
}

}  // namespace ldb::tui
