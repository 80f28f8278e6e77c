#include "tui/entry/turn_editor.h"

#include <algorithm>

#include "rules/legal_plays.h"

namespace ldb::tui {

void TurnEditor::set(const rules::Play& play) {
    draft_.play = play;
    cursor_.reset();
}

bool TurnEditor::finish_if_forced() {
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

Result<rules::Play> TurnEditor::whole_play() const {
    const auto legal = check_play(draft_.start, draft_.dice, draft_.play);
    if (!legal) return legal.error();
    return draft_.play;
}

void TurnEditor::mark(BoardView& view) const {
    view.position.board = draft_.board();
    view.highlight_difference(view.me, draft_.board(), draft_.start);
    view.cursor = cursor_;
    view.dice = draft_.dice_left();
    view.roller = view.me;
}

bool TurnEditor::is_arrow(const Input& input) {
    return input.key == Key::left || input.key == Key::right || input.key == Key::up ||
           input.key == Key::down;
}

void TurnEditor::move_cursor(const Input& input, std::vector<int> places) {
    if (places.empty()) return;
    // The top row and then the bottom one, each from the left.
    std::ranges::sort(places, {}, [&](int point) {
        const int on_screen = screen_point(point, heading_);
        const bool is_top = on_screen > 12;
        return std::pair{!is_top, is_top == is_mirrored_ ? on_screen : -on_screen};
    });
    places.erase(std::unique(places.begin(), places.end()), places.end());
    const int by = input.key == Key::left || input.key == Key::up ? -1 : 1;
    const auto at = std::ranges::find(places, cursor_) - places.begin();
    const auto count = std::ssize(places);
    cursor_ = places[static_cast<std::size_t>(at == count ? 0 : (at + by + count) % count)];
}

}  // namespace ldb::tui
