#include "tui/screens/event_screen.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::tui {
namespace {

constexpr int kTabsRow = 3;
// Leaves room for the mark on the user's own lines.
constexpr int kEventMargin = 3;

// Before the names are measured, since their likenesses can be wider or narrower.
club::EventView with_ascii_names(club::EventView view) {
    for (club::Entrant& entrant : view.event.entrants) entrant.name = to_ascii(entrant.name);
    return view;
}

void add_names(std::vector<words::EventLine>& lines, const std::string& heading,
               const std::vector<std::string>& names, const Canvas& canvas) {
    if (names.empty()) return;
    lines.push_back({});
    lines.push_back({.text = heading, .is_heading = true});
    const std::string list = printable(join(names, ", "));
    for (std::string& line : wrapped(canvas.looks().unicode ? list : to_ascii(list),
                                     canvas.columns() - kEventMargin - 1)) {
        lines.push_back({.text = std::move(line)});
    }
}

// The first letter is the key. Returns the column for the next one.
int write_key(Canvas& canvas, Spot spot, std::string_view word) {
    const int end = canvas.write(spot.row, spot.column, word);
    canvas.write(spot.row, spot.column, word.substr(0, 1),
                 {.text = Ink::accent, .bold = true, .underline = true});
    canvas.on_click({spot.row, spot.column, 1, end - spot.column},
                    Input::typed(static_cast<char32_t>(word.front())));
    return end + 3;
}

}  // namespace

EventScreen::EventScreen(std::span<const club::EventView> views, std::size_t first)
    : views_{views}, event_{std::min(first, views.size() - 1)} {}

void EventScreen::open(std::size_t event, Part part) {
    if (event == event_ && part == part_) return;
    event_ = event;
    part_ = part;
    columns_ = 0;
    top_ = 0;
}

void EventScreen::lay_out(const Canvas& canvas) {
    if (std::exchange(columns_, canvas.columns()) == canvas.columns()) return;
    const club::EventView view =
        canvas.looks().unicode ? views_[event_] : with_ascii_names(views_[event_]);
    const int width = columns_ - kEventMargin - 1;
    progress_ = capitalized(words::describe_progress(view));
    heading_.clear();
    if (part_ == Part::tables) {
        lines_ = words::tables_lines(view, width);
        if (lines_.empty()) lines_.push_back({.text = "No table has begun yet."});
        return;
    }
    lines_ = words::standings_lines(view, width);
    if (lines_.empty()) {
        lines_.push_back({.text = "Nobody has entered yet."});
    } else {
        heading_ = lines_.front().text;
        lines_.erase(lines_.begin());
    }
    add_names(lines_, "No answer", view.unanswered, canvas);
    add_names(lines_, "Declined", view.declined, canvas);
    add_names(lines_, "Not yet upgraded", view.not_upgraded, canvas);
}

void EventScreen::draw_head(Canvas& canvas) const {
    const club::EventView& view = views_[event_];
    canvas.title_bar(view.name, views_.size() > 1
                                    ? fmt::format("Event {} of {}", event_ + 1, views_.size())
                                    : "");
    std::string about = capitalized(std::string{describe(view.event.format)});
    if (!view.terms.empty()) about += "; " + view.terms;
    if (!view.director.empty()) about += "; directed by " + view.director;
    canvas.write_wrapped({1, 1, 2, canvas.columns() - 2}, about, kFaint);

    int column = 1;
    for (const Part part : {Part::standings, Part::tables}) {
        const std::string_view word = part == Part::standings ? "Standings" : "Tables";
        const int next = write_key(canvas, {kTabsRow, column + 1}, word);
        if (part == part_) canvas.write(kTabsRow, column, fmt::format("[{}]", word), kReverse);
        column = next - 1;
    }
    canvas.write_wrapped({kTabsRow, column + 2, 1, canvas.columns() - column - 3}, progress_,
                         kAccent);
}

void EventScreen::draw_foot(Canvas& canvas) const {
    Spot spot{canvas.rows() - 1, 1};
    const auto offer = [&](std::string_view word) { spot.column = write_key(canvas, spot, word); };
    if (std::ranges::any_of(lines_, &words::EventLine::is_mine)) offer("Me");
    if (views_.size() > 1) {
        offer("Next event");
        offer("Previous");
    }
    offer("Help");
    offer("Quit");
    const int count = static_cast<int>(lines_.size());
    if (count > room_) {
        canvas.write_before(spot.row, canvas.columns() - 1,
                            fmt::format("Lines {}-{} of {}", top_ + 1, top_ + room_, count),
                            kFaint);
    }
}

void EventScreen::draw(Canvas& canvas) {
    lay_out(canvas);
    draw_head(canvas);
    int row = kTabsRow + 2;
    if (!heading_.empty()) canvas.write(row++, kEventMargin, heading_, kBold);
    const int count = static_cast<int>(lines_.size());
    room_ = std::max(1, canvas.rows() - 2 - row);
    top_ = std::clamp(top_, 0, std::max(0, count - room_));
    for (int index = top_; index < std::min(count, top_ + room_); ++index, ++row) {
        const words::EventLine& line = lines_[static_cast<std::size_t>(index)];
        if (line.is_mine) canvas.write(row, 1, canvas.glyph("▸", ">"), kAccent);
        canvas.write(row, kEventMargin, line.text,
                     line.is_mine ? kAccent : Style{.bold = line.is_heading});
    }
    draw_foot(canvas);
}

// To the user's next line below the screen, or else back to their first.
void EventScreen::go_to_mine() {
    const int count = static_cast<int>(lines_.size());
    for (int step = 0; step < count; ++step) {
        const int index = (top_ + room_ + step) % count;
        if (!lines_[static_cast<std::size_t>(index)].is_mine) continue;
        top_ = index - room_ / 2;
        return;
    }
}

std::optional<EventRequest> EventScreen::handle(const Input& input) {
    const Key key = input.key;
    const char letter = input.letter();
    if (key == Key::interrupt || key == Key::escape || letter == 'q') return EventRequest::leave;
    if (key == Key::f1 || letter == 'h' || letter == '?') return EventRequest::help;

    if (key == Key::left || letter == 's') open(event_, Part::standings);
    if (key == Key::right || letter == 't') open(event_, Part::tables);
    if (key == Key::tab) open(event_, part_ == Part::tables ? Part::standings : Part::tables);
    if (letter == 'n') open((event_ + 1) % views_.size(), part_);
    if (letter == 'p') open((event_ + views_.size() - 1) % views_.size(), part_);

    const int last_top = std::max(0, static_cast<int>(lines_.size()) - room_);
    if (key == Key::up || letter == 'k') --top_;
    if (key == Key::down || letter == 'j') ++top_;
    if (key == Key::page_up || letter == 'b') top_ -= room_;
    if (key == Key::page_down || letter == ' ') top_ += room_;
    if (key == Key::home || letter == '<') top_ = 0;
    if (key == Key::end || letter == '>') top_ = last_top;
    if (letter == 'm') go_to_mine();
    top_ = std::clamp(top_, 0, last_top);
    return std::nullopt;
}

}  // namespace ldb::tui
