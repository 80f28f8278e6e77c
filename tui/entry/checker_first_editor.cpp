#include "tui/entry/checker_first_editor.h"

#include "base/text.h"

namespace ldb::tui {
namespace {

// Four steps in full notation take under half of it.
constexpr std::size_t kLongestEntry = 60;
constexpr char kSwapKey = 's';

}  // namespace

// Most letters are commands, and are text only inside "bar", "off" and "8/5x2".
bool CheckerFirstEditor::continues_text(char letter) const {
    if (is_digit(letter) || letter == 'o') return true;
    if (letter == 'b') return draft_.start.mine.on(rules::kBar) > 0;
    if (text_.empty() || letter == 0) return false;
    const std::string ending = text_.substr(text_.size() - 1) + letter;
    return contains(" ,/-*()", {&letter, 1}) || is_one_of(ending, {"ba", "ar", "of", "ff"}) ||
           (letter == 'x' && text_.back() != ' ');
}

bool CheckerFirstEditor::wants(const Input& input) const {
    const bool picks = cursor_ && (input.key == Key::enter || input.letter() == ' ');
    const bool edits = (cursor_ || !text_.empty()) && input.key == Key::escape;
    return picks || edits || (input.key == Key::backspace && !text_.empty()) || is_arrow(input) ||
           input.key == Key::point || input.key == Key::drag || input.key == Key::dice ||
           input.letter() == kSwapKey || continues_text(input.letter());
}

Status CheckerFirstEditor::handle(const Input& input) {
    if (input.key == Key::drag) return drag(input.from, input.index);
    if (input.key == Key::point) {
        const rules::Play before = draft_.play;
        Status chosen = choose(input.index);
        before_click_ = before;
        return chosen;
    }
    if (cursor_ && (input.key == Key::enter || input.letter() == ' ')) return choose(*cursor_);
    if (is_arrow(input)) {
        std::vector<int> places;
        for (const rules::Step option : draft_.options()) places.push_back(option.from());
        move_cursor(input, places);
    } else if (input.key == Key::dice || input.letter() == kSwapKey) {
        draft_.is_low_die_first = !draft_.is_low_die_first;
        if (!text_.empty()) retype(text_);
    } else if (input.key == Key::escape) {
        retype("");
    } else if (input.key == Key::backspace) {
        retype(text_.substr(0, text_.size() - 1));
    } else if (text_.size() < kLongestEntry) {
        retype(text_ + input.letter());
    }
    return {};
}

void CheckerFirstEditor::set(const rules::Play& play) {
    settled_ = play;
    retype("");
}

bool CheckerFirstEditor::finish_if_forced() {
    if (!text_.empty()) return false;
    std::vector<rules::Play> ends;
    for (std::vector<rules::Play> open{draft_.play}; !open.empty();) {
        Draft draft = draft_;
        draft.play = open.back();
        open.pop_back();
        const std::vector<rules::Step> steps = draft.options();
        for (const rules::Step step : steps) open.push_back(draft.play.then(step));
        if (!steps.empty() || !draft.is_whole()) continue;
        if (!ends.empty() && after(draft.start, ends.front()) != draft.board()) return false;
        ends.push_back(draft.play);
    }
    if (!ends.empty()) set(ends.back());
    return !ends.empty();
}

void CheckerFirstEditor::retype(std::string text) {
    text_ = std::move(text);
    before_click_.reset();
    draft_.play = settled_;
    TypedEntry entry = read_entry(draft_, text_);
    TurnEditor::set(entry.play);
    problem_ = std::move(entry.problem);
}

Status CheckerFirstEditor::choose(int point) {
    const auto play = choose_place(draft_, point);
    if (!play) return play.error();
    set(*play);
    return {};
}

Status CheckerFirstEditor::drag(int from, int to) {
    set(before_click_.value_or(draft_.play));
    const auto play = make_hop(draft_, {from, to});
    if (!play) return play.error();
    set(*play);
    return {};
}

Result<rules::Play> CheckerFirstEditor::whole_play() const {
    if (problem_) return *problem_;
    return TurnEditor::whole_play();
}

std::string CheckerFirstEditor::guidance() const {
    if (problem_) return "";
    if (draft_.is_whole())
        return draft_.play.empty() ? "You cannot move. Enter goes on." : "Enter sends.";
    if (cursor_) return "Enter moves that checker by the first die; s swaps the dice.";
    if (!text_.empty()) return "";
    const rules::Checkers mine = draft_.board().mine;
    if (mine.on(rules::kBar) > 0)
        return "Type your move, such as bar/22, or just b to enter by the first die.";
    if (mine.rearmost() <= rules::kHomePoints)
        return "Type your move, such as 6/off, or just o to bear a checker off.";
    return "Type your move, such as 24/18 13/11, or just 24 to move that checker, or click.";
}

void CheckerFirstEditor::mark(BoardView& view) const {
    TurnEditor::mark(view);
    for (const rules::Step option : draft_.options()) {
        view.playable.push_back(option.from());
        if (cursor_ == option.from() && view.targets.empty()) view.targets.push_back(option.to());
    }
}

}  // namespace ldb::tui
