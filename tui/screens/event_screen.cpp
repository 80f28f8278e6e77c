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

EventScreen::EventScreen(std::vector<club::EventView> views, const std::string& id)
    : views_{std::move(views)} {
    find_event(id);
}

void EventScreen::find_event(const std::string& id) {
    const auto found = std::ranges::find(views_, id, &club::EventView::id);
    event_ = found == views_.end() ? 0 : static_cast<std::size_t>(found - views_.begin());
}

void EventScreen::refresh(std::vector<club::EventView> views) {
    if (views.empty()) return;
    const std::string id = view().id;
    views_ = std::move(views);
    find_event(id);
    columns_ = 0;
}

int EventScreen::chosen_line() const {
    const auto found = std::ranges::find(lines_, table_, &words::EventLine::table);
    return table_.empty() || found == lines_.end() ? -1 : static_cast<int>(found - lines_.begin());
}

bool EventScreen::choose_from(int line, int step) {
    for (; line >= 0 && line < std::ssize(lines_); line += step) {
        const std::string& table = lines_[static_cast<std::size_t>(line)].table;
        if (table.empty()) continue;
        table_ = table;
        top_ = std::clamp(top_, line - room_ + 1, line);
        return true;
    }
    return false;
}

void EventScreen::open(std::size_t event, Part part) {
    if (event == event_ && part == part_) return;
    event_ = event;
    part_ = part;
    columns_ = 0;
    top_ = 0;
    table_.clear();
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
    const std::string note = message_.empty() ? words::describe_membership(view()) : message_;
    canvas.write(spot.row - 1, 1, note, message_.empty() ? kFaint : kAccent);
    if (chosen_line() >= 0) {
        const int end = canvas.write(spot.row, spot.column, "Enter: the board");
        canvas.on_click({spot.row, spot.column, 1, end - spot.column}, {Key::enter});
        spot.column = end + 3;
    }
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
                            fmt::format("{}-{} of {}", top_ + 1, top_ + room_, count), kFaint);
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
    // A table that has changed places is followed.
    if (!choose_from(chosen_line(), 1) && !choose_from(top_, 1)) table_.clear();

    for (int index = top_; index < std::min(count, top_ + room_); ++index, ++row) {
        const words::EventLine& line = lines_[static_cast<std::size_t>(index)];
        if (line.is_mine) canvas.write(row, 1, canvas.glyph("▸", ">"), kAccent);
        Style style = line.is_mine ? kAccent : Style{.bold = line.is_heading};
        if (!line.table.empty()) {
            canvas.on_click({row, 0, 1, canvas.columns()}, {.key = Key::row, .index = index});
            if (line.table == table_) style = kReverse;
        }
        canvas.write(row, kEventMargin, line.text, style);
    }
    draw_foot(canvas);
}

// To the user's next line, or else back to their first.
void EventScreen::go_to_mine() {
    const int first = chosen_line() + 1;
    const int count = static_cast<int>(lines_.size());
    for (int step = 0; step < count; ++step) {
        const int index = (first + step) % count;
        if (!lines_[static_cast<std::size_t>(index)].is_mine) continue;
        top_ = index - room_ / 2;
        choose_from(index, 1);

        return;
    }
}

// Where there are tables the choice moves, and the lines follow it.
void EventScreen::scroll(const Input& input) {
    const Key key = input.key;
    const char letter = input.letter();
    const int count = static_cast<int>(lines_.size());
    int lines = 0;
    if (key == Key::up || letter == 'k') lines = -1;
    if (key == Key::down || letter == 'j') lines = 1;
    if (key == Key::page_up || letter == 'b') lines = -room_;
    if (key == Key::page_down || letter == ' ') lines = room_;
    if (key == Key::home || letter == '<') lines = -count;
    if (key == Key::end || letter == '>') lines = count;
    if (lines == 0) return;
    const int chosen = chosen_line();
    if (chosen < 0 || std::abs(lines) > 1)
        top_ = std::clamp(top_ + lines, 0, std::max(0, count - room_));
    if (chosen < 0) return;
    const int wanted = std::clamp(chosen + lines, 0, count - 1);
    const int step = lines < 0 ? -1 : 1;
    if (choose_from(wanted, step)) return;
    // The headings above the first table come into sight.
    if (step < 0) top_ = 0;
    choose_from(wanted, -step);
}

std::optional<EventRequest> EventScreen::handle(const Input& input) {
    const Key key = input.key;
    const char letter = input.letter();
    if (key != Key::idle) message_.clear();
    if (key == Key::interrupt || key == Key::escape || letter == 'q') return EventRequest::leave;
    if (key == Key::f1 || letter == 'h' || letter == '?') return EventRequest::help;

    if (key == Key::row) choose_from(input.index, 1);
    if ((key == Key::enter || key == Key::row) && !table_.empty()) return EventRequest::board;
    if (key == Key::enter) open(event_, Part::tables);

    if (key == Key::left || letter == 's') open(event_, Part::standings);
    if (key == Key::right || letter == 't') open(event_, Part::tables);
    if (key == Key::tab) open(event_, part_ == Part::tables ? Part::standings : Part::tables);
    if (letter == 'n') open((event_ + 1) % views_.size(), part_);
    if (letter == 'p') open((event_ + views_.size() - 1) % views_.size(), part_);
    if (letter == 'm') go_to_mine();
    scroll(input);
    return std::nullopt;
}

}  // namespace ldb::tui
