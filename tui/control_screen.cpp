#include "tui/control_screen.h"

#include "base/text.h"

namespace ldb::tui {
namespace {

using rules::Verb;
using Kind = Request::Kind;

constexpr int kLongestAlias = 40;

}  // namespace

void ControlScreen::show(TableView view) {
    if (view.id != view_.id) *this = ControlScreen{};
    view_ = std::move(view);
}

void ControlScreen::complain(const std::string& error) {
    message_ = capitalized(error);
    message_style_ = kAlarm;
}

void ControlScreen::tell(const std::string& news) {
    message_ = capitalized(news);
    message_style_ = kAccent;
}

void ControlScreen::draw(Canvas& canvas) const {
    Overlay overlay{
        .board = board_at(view_, Moment::current),
        .commands = {"Invert", "Resend", "Alias: rename", "End series", "Leave", "Next", "Quit"},
        .last_line = message_.empty() ? "Control: " + view_.status + '.' : message_,
        .last_line_style = message_.empty() ? kFaint : message_style_};
    if (is_inverted_) overlay.board.heading = reversed(view_.heading);
    draw_table(canvas, view_, overlay);
    if (mode_ == Mode::renaming) {
        typing_.draw(canvas,
                     {last_row(canvas), static_cast<int>(message_.size()), 1, kLongestAlias});
    }
}

std::optional<Request> ControlScreen::handle(const Input& input) {
    if (input.key == Key::idle) return std::nullopt;
    if (input.key == Key::interrupt) return Request{Kind::quit};
    const auto state =
        mode_ == Mode::renaming ? typing_.handle(input) : LineEditor::State::abandoned;
    if (state == LineEditor::State::editing) return std::nullopt;
    message_.clear();
    const Mode mode = std::exchange(mode_, Mode::keys);
    if (state == LineEditor::State::entered)
        return Request{.kind = Kind::rename, .text = std::string{trim(typing_.text())}};
    if (mode == Mode::confirming && input.letter() == 'y') return Request{.command = {pending_}};
    return mode == Mode::keys ? handle_key(input) : std::nullopt;
}

std::optional<Request> ControlScreen::handle_key(const Input& input) {
    const char letter = input.letter();
    if (letter == 'q') return Request{Kind::quit};
    if (letter == 'n') return Request{Kind::next_game};
    if (letter == 'r') return Request{.command = {Verb::resend}};
    if (letter == 'h' || letter == '?') return Request{Kind::help};
    if (letter == '%' || letter == '#') return Request{Kind::statistics};
    if (letter == 'i') is_inverted_ = !is_inverted_;
    if (letter == 'a') {
        mode_ = Mode::renaming;
        typing_ = LineEditor{kLongestAlias};
        tell("New alias: ");
    }
    if (letter == 'e' || letter == 'l') {
        mode_ = Mode::confirming;
        pending_ = letter == 'e' ? Verb::last : Verb::leave;
        tell(letter == 'e' ? "End the series after the game or match in play? Press y if so."
                           : "Leave, and forfeit what is unfinished? Press y if so.");
    }
    return std::nullopt;
}

}  // namespace ldb::tui
