#include "tui/screens/control_screen.h"

#include "base/text.h"
#include "rules/legal_plays.h"

namespace ldb::tui {
namespace {

using rules::Verb;
using Kind = Request::Kind;

constexpr int kLongestAlias = 40;

// At the user's own turn there is nothing to send again.
bool may_resend(const TableView& view) {
    return view.allows(Verb::resend) || (!view.is_open && !view.is_computer);
}

std::vector<BoxCommand> commands_for(const TableView& view, const Edition& edition) {
    std::vector<BoxCommand> names{"Invert"};
    if (may_resend(view)) names.emplace_back("Resend");
    if (!view.is_computer) names.emplace_back(edition.words.alias_command);
    if (view.is_open && view.is_permanent) names.emplace_back("End series");
    if (view.is_open) names.emplace_back("Leave");
    names.insert(names.end(), {"Next", "Quit"});
    return names;
}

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
    Overlay overlay{.board = board_at(view_, Moment::current),
                    .commands = commands_for(view_, canvas.edition()),
                    .last_line = message_.empty() ? "Control: " + view_.status + '.' : message_,
                    .last_line_style = message_.empty() ? kFaint : message_style_};
    if (view_.allows(Verb::move)) {
        overlay.draft = rules::Play{};
        overlay.board.dice = dice_left(view_.position.dice.value(), {});
        overlay.board.roller = view_.me;
    }
    if (is_inverted_) overlay.board.heading = reversed(view_.heading);
    if (is_inverted_ && !canvas.edition().board.follows_heading) overlay.board.me = other(view_.me);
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
    if (state == LineEditor::State::entered) {
        return Request{.kind = Kind::rename, .text = std::string{trim(typing_.text())}};
    }
    if (mode == Mode::confirming && input.letter() == 'y') return Request{.command = {pending_}};
    return mode == Mode::keys ? handle_key(input) : std::nullopt;
}

std::optional<Request> ControlScreen::handle_key(const Input& input) {
    const char letter = input.letter();
    if (letter == 'q') return Request{Kind::quit};
    if (letter == 'n') return Request{Kind::next_game};
    if (letter == 'r' && may_resend(view_)) return Request{.command = {Verb::resend}};
    if (letter == 'r') complain("this table waits for you, so there is nothing to send again");
    if (letter == 'e' && !view_.is_permanent) {
        complain("this table is not a permanent series");
        return std::nullopt;
    }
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
        tell(letter == 'e'
                 ? "End the series after the game or match in play? Press y if so."
                 : "Leave, and lose the game at full value and any match? Press y if so.");
    }
    return std::nullopt;
}

}  // namespace ldb::tui
