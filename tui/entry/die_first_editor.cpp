#include "tui/entry/die_first_editor.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "rules/legal_plays.h"

namespace ldb::tui {
namespace {

using rules::kBar;
using rules::kOff;
using rules::Step;

bool confirms(const Input& input) {
    return input.key == Key::enter || input.letter() == ' ';
}

}  // namespace

bool DieFirstEditor::wants(const Input& input) const {
    const bool is_midway = die_ || cursor_;
    return is_digit(input.letter()) || input.letter() == 'o' || is_arrow(input) ||
           input.key == Key::tab || input.key == Key::point ||
           (is_midway &&
            (confirms(input) || input.key == Key::escape || input.key == Key::backspace));
}

Status DieFirstEditor::handle(const Input& input) {
    if (is_digit(input.letter())) return take_digit(input.letter() - '0');
    if (input.letter() == 'o') return bear_off();
    if (input.key == Key::point) return choose_place(input.index);
    if (is_arrow(input) || input.key == Key::tab) {
        std::vector<int> places;
        for (const Step option : options())
            places.push_back(picked_up_ ? option.to() : option.from());
        move_cursor(input, places);
    } else if (!confirms(input)) {
        set(draft_.play);
    } else if (cursor_ && !first_digit_) {
        return choose_place(*cursor_);
    }
    return confirms(input) ? finish_typing() : Status{};
}

Status DieFirstEditor::finish_typing() {
    return first_digit_ ? step_from_screen(*first_digit_) : Status{};
}

void DieFirstEditor::set(const rules::Play& play) {
    TurnEditor::set(play);
    die_ = first_digit_ = picked_up_ = std::nullopt;
}

bool DieFirstEditor::has_checker(int on_screen) const {
    return on_screen > kOff && on_screen < kBar &&
           board().mine.on(screen_point(on_screen, heading_)) > 0;
}

Status DieFirstEditor::take_digit(int digit) {
    if (!die_) return choose_die(digit);
    if (first_digit_) {
        const int both = 10 * *first_digit_ + digit;
        const std::vector<int> later = dice_left(draft_.dice, draft_.play.then({1, *die_}));
        // "3 1 4 ..." is point 1 and then the 4, when point 14 could not be meant.
        if (has_checker(both) || !has_checker(*first_digit_) ||
            std::ranges::count(later, digit) == 0) {
            return step_from_screen(both);
        }
        const Status first = finish_typing();
        return first ? choose_die(digit) : first;
    }
    bool is_ambiguous = digit <= 2 && !has_checker(digit);
    for (int second = 0; second <= 9; ++second) is_ambiguous |= has_checker(10 * digit + second);
    if (!is_ambiguous) return step_from_screen(digit);
    first_digit_ = digit;
    return {};
}

Status DieFirstEditor::choose_die(int die) {
    set(draft_.play);
    const std::vector<int> left = dice_left(draft_.dice, draft_.play);
    if (left.empty()) return Error{"all the dice are played; Send, Undo or Reset"};
    if (std::ranges::count(left, die) == 0) {
        return Error{
            fmt::format("there is no {} to play; type the die first, then the point", die)};
    }
    if (board().mine.on(kBar) > 0) return step(kBar, die);
    die_ = die;
    return {};
}

Status DieFirstEditor::step_from_screen(int on_screen) {
    if (on_screen > kOff && on_screen < kBar) {
        return step(screen_point(on_screen, heading_), die_.value());
    }
    set(draft_.play);
    return Error{"the points are numbered from 1 to 24"};
}

Status DieFirstEditor::step(int from, int die) {
    const rules::PointNamer as_it_is = [](int point) { return std::to_string(point); };
    const rules::PointNamer turned = [](int point) {
        return std::to_string(rules::opposite(point));
    };
    Status allowed =
        check_step(board(), {from, die}, heading_ == Heading::down ? as_it_is : turned);
    set(allowed ? draft_.play.then({from, die}) : draft_.play);
    return allowed;
}

Status DieFirstEditor::bear_off() {
    const std::vector<int> dice = die_ ? std::vector{*die_} : dice_left(draft_.dice, draft_.play);
    const int rearmost = board().mine.rearmost();
    if (dice.empty() || rearmost == kOff) return Error{"there is nothing left to play"};
    if (rearmost > rules::kHomePoints) {
        set(draft_.play);
        return Error{"all checkers must be home before one bears off"};
    }
    const auto works = [&](int die) { return can_step(board(), {std::min(die, rearmost), die}); };
    const auto found = std::ranges::find_if(dice, works);
    const int die = found == dice.end() ? dice.front() : *found;
    return step(std::min(die, rearmost), die);
}

std::vector<Step> DieFirstEditor::options() const {
    std::vector<Step> steps = next_steps(draft_.start, draft_.dice, draft_.play);
    std::erase_if(steps, [&](Step step) {
        return (die_ && step.die() != *die_) || (picked_up_ && step.from() != *picked_up_);
    });
    return steps;
}

Status DieFirstEditor::choose_place(int point) {
    if (picked_up_) {
        // Choosing the checker again plays the larger die.
        for (const Step option : options()) {
            if (option.to() == point || option.from() == point) {
                return step(option.from(), option.die());
            }
        }
        picked_up_.reset();
    }
    if (die_ && point != kOff) return step(point, *die_);
    if (const std::vector<Step> steps = options();
        std::ranges::count(steps, point, &Step::from) == 0) {
        set(draft_.play);
        return Error{"no checker can move from there; the marked ones can"};
    }
    picked_up_ = point;
    cursor_ = options().front().to();
    return {};
}

std::string DieFirstEditor::guidance() const {
    if (first_digit_) {
        return fmt::format("Play the {} from point {}_ (a second digit, or Enter).", *die_,
                           *first_digit_);
    }
    if (die_) return fmt::format("Play the {} from which point?", *die_);
    if (picked_up_) return "Choose where it goes; Escape puts it back.";
    if (!check_play(draft_.start, draft_.dice, draft_.play)) {
        if (options().empty()) {
            return "That leaves a die unplayed that could be played. Undo a step.";
        }
        if (board().mine.on(kBar) > 0) return "Type a die to enter from the bar.";
        if (board().mine.rearmost() <= rules::kHomePoints) {
            return "Type o to bear off, or a die and then a point.";
        }
        return "Type a die and then a point, or use the arrows and Enter, or the mouse.";
    }
    return draft_.play.empty() ? "You cannot move. Press s to send." : "Press s to send.";
}

void DieFirstEditor::mark(BoardView& view) const {
    TurnEditor::mark(view);
    for (const Step option : options()) {
        view.playable.push_back(option.from());
        if (picked_up_ || (!die_ && cursor_ == option.from())) view.targets.push_back(option.to());
    }
}

}  // namespace ldb::tui
