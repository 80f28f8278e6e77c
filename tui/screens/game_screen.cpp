#include "tui/screens/game_screen.h"

#include <algorithm>
#include <map>

#include "base/format.h"
#include "base/text.h"
#include "rules/legal_plays.h"
#include "tui/screens/game_commands.h"
#include "tui/table/messages.h"

namespace ldb::tui {
namespace {

using rules::Verb;
using Kind = Request::Kind;

constexpr int kLongestPrompt = 240;
constexpr int kLongestName = 40;
// Within the limit of a comment, whatever the bytes of a character.
constexpr int kLongestRemark = 240;

// Whether the opponent's play is the last thing that happened.
bool has_just_played(const TableView& view) {
    if (!view.last_plays[other(view.me)] || view.match.games.empty()) return false;
    const std::vector<record::Move>& moves = view.match.games.back().moves;
    return !moves.empty() && moves.back().side != view.me &&
           moves.back().action == record::Action::play;
}

}  // namespace

void GameScreen::show(TableView view) {
    const bool is_same_turn = view.id == view_.id && view.length == view_.length;
    const bool is_unchanged =
        is_same_turn && view.verbs == view_.verbs && view.position == view_.position;
    view_ = std::move(view);
    if (is_unchanged) return;
    // Typing goes on, or the rest of a sentence would be taken for commands. A move that was
    // waiting for its comment is for a turn that has passed.
    if (!is_typing()) mode_ = Mode::keys;
    is_pending_stale_ = pending_.kind == Kind::command;
    message_.clear();
    moment_ = !is_same_turn && has_just_played(view_) ? habits_.first_moment : Moment::current;
    last_letter_ = 0;
    turn_.reset();
    if (!view_.allows(Verb::move)) return;
    turn_ = edition().controls.make_turn_editor(view_.position, view_.heading, habits_.layout.home);
    const auto plays = rules::legal_plays(view_.position.board, *view_.position.dice);
    if (habits_.automove && plays.size() == 1) turn_->set(plays.front().play);
}

bool GameScreen::is_typing() const {
    return mode_ == Mode::commenting || mode_ == Mode::prompting || mode_ == Mode::naming;
}

void GameScreen::announce(std::string notice) {
    // The table's own chat is on the screen already.
    if (!repeats_message(view_, notice)) tell("Press i to read: " + notice);
    announcements_.push_back(std::move(notice));
}

void GameScreen::complain(const std::string& error) {
    message_ = capitalized(error);
    message_style_ = kAlarm;
}

void GameScreen::tell(const std::string& news) {
    message_ = capitalized(news);
    message_style_ = kBold;
}

void GameScreen::suggest(const rules::Play& play) {
    moment_ = Moment::current;
    if (turn_) turn_->set(play);
}

void GameScreen::ask_again(Request request, const std::string& question) {
    request.is_insisted = true;
    mode_ = Mode::confirming;
    pending_ = std::move(request);
    question_ = question;
}

void GameScreen::keep_unsent_comment(std::string text) {
    if (!edition().controls.asks_for_comment && !text.empty()) unsent_comment_ = std::move(text);
}

std::string GameScreen::guidance() const {
    if (moment_ != Moment::current) return std::string{edition().words.how_to_see_next_board};
    return turn_ ? turn_->guidance() : guidance_at(view_, edition().words);
}

void GameScreen::draw(Canvas& canvas) const {
    Overlay overlay{
        .moment = moment_,
        .board = board_at(view_, moment_),
        .commands = edition().controls.commands(view_),
        .unsent_comment = unsent_comment_,
        .last_line = message_.empty() ? guidance() : message_,
        .last_line_style = message_.empty() ? Style{edition().inks.guidance} : message_style_};
    if (turn_) overlay.draft = turn_->play();
    if (turn_ && moment_ == Moment::current) turn_->mark(overlay.board);
    const auto& theirs = view_.last_plays[other(view_.me)];
    // In colour the mark is quiet enough to stay until the board next changes.
    if (canvas.looks().color && moment_ == Moment::current && theirs &&
        theirs->board_after == overlay.board.position.board_of(theirs->side)) {
        overlay.board.highlight_difference(theirs->side, theirs->board_after, theirs->before.board);
    }
    if (mode_ == Mode::prompting) {
        // A typed play starts from the roll, and is numbered from the mover's side.
        overlay.board = board_at(view_, Moment::current);
        overlay.board.numbering = Numbering::mine;
        overlay.board.dice = turn_ ? dice_left(*view_.position.dice, {}) : std::vector<int>{};
        overlay.board.roller = view_.me;
        if (turn_) overlay.draft = rules::Play{};
    }

    if (mode_ != Mode::keys) {
        overlay.last_line = question_;
        overlay.last_line_style = kAccent;
    }
    draw_table(canvas, view_, overlay);
    const int start = static_cast<int>(question_.size());
    if (mode_ == Mode::prompting || mode_ == Mode::naming) {
        typing_.draw(canvas, {last_row(canvas), start, 1, canvas.columns() - start - 1});
    } else if (mode_ == Mode::commenting) {
        const Area area = edition().parts.comment_area(message_area(canvas));
        canvas.fill({area.row, 0, area.rows, area.column});
        canvas.write(area.row, 0, "Say:", kAccent);
        typing_.draw(canvas, area);
    } else if (mode_ == Mode::keys && turn_) {
        draw_typed_play(canvas, *turn_, overlay.last_line, overlay.last_line_style);
    }
}

std::optional<Request> GameScreen::handle(const Input& input) {
    if (input.key == Key::idle) return std::nullopt;
    if (input.key == Key::interrupt) return Request{Kind::quit};
    message_.clear();
    switch (mode_) {
        case Mode::keys: return handle_key(input);
        case Mode::confirming:
            mode_ = Mode::keys;
            return input.letter() == 'y' ? submit(pending_) : std::nullopt;
        case Mode::conceding: return choose_concession(input.letter());
        case Mode::commenting:
        case Mode::prompting:
        case Mode::naming: return handle_text(input);
    }
    return std::nullopt;
}

GameScreen::Outcome GameScreen::handle_key(const Input& input) {
    if (turn_) {
        const bool is_entry = turn_->wants(input);
        if (is_entry) moment_ = Moment::current;
        const Status done = is_entry ? turn_->handle(input) : turn_->finish_typing();
        if (!done) complain(done.error().message);
        if (is_entry || !done) return std::nullopt;
    }
    if (stands_for(input, Action::explain_take, edition()) && view_.allows(Verb::take)) {
        tell("to take the double, press a for Accept.");
        return std::nullopt;
    }
    // A play that is typed too early must not roll, and so give up the chance to double.
    const char before = std::exchange(last_letter_, input.letter());
    const bool is_in_play =
        (input.letter() == ' ' && (is_digit(before) || before == '*' || before == ')')) ||
        (input.letter() == 'r' && before == 'a');
    if (edition().controls.takes_notation && is_in_play && view_.allows(Verb::roll)) {
        complain("roll first: press r");
        return std::nullopt;
    }
    if (const auto verb = verb_for(input, view_, edition())) return choose_verb(*verb);
    if (const auto kind = request_for(input, view_, edition())) return Request{*kind};
    if (input.key == Key::backspace) return handle_command('u');
    if (stands_for(input, Action::next_board, edition())) return handle_command('b');
    if (stands_for(input, Action::send_play, edition()) && turn_) return send_play();
    return input.key == Key::character ? handle_command(input.letter()) : std::nullopt;
}

GameScreen::Outcome GameScreen::choose_verb(Verb verb) {
    const int cube = view_.position.cube.value;
    if (verb == Verb::offer_double) return confirm(verb, fmt::format("Double to {}?", 2 * cube));
    if (verb == Verb::pass)
        return confirm(verb, fmt::format("Pass and lose {}?", count_of(cube, "point")));
    if (verb == Verb::decline) return confirm(verb, "Decline the invitation?");
    const Request request{.command = {verb}};
    return verb == Verb::roll || verb == Verb::resend ? request : submit(request);
}

GameScreen::Outcome GameScreen::handle_command(char letter) {
    if (letter == ':') return begin_typing(Mode::prompting, kLongestPrompt);
    if (letter == 'k') return begin_typing(Mode::naming, kLongestName);
    if (letter == 'w' && !view_.is_computer) return write_comment();
    if (letter == 'p' && view_.may_play_again) return ask_for_rematch();
    if (letter == 'b') {
        moment_ = static_cast<Moment>((static_cast<int>(moment_) + 1) % 3);
    } else if ((letter == 'r' || letter == 'u') && turn_) {
        suggest(letter == 'r' ? rules::Play{} : turn_->play().without_last());
    } else if (letter == 'c' && view_.allows(Verb::resign)) {
        mode_ = Mode::conceding;
        question_ =
            "Concede: 1 a single game, 2 a gammon, 3 a backgammon; any other key goes back.";
    } else if (letter != ' ') {
        complain(view_.allows(Verb::roll) && is_digit(letter)
                     ? "roll first: press r"
                     : "that key does nothing now; ? shows those that do");
    }
    return std::nullopt;
}

GameScreen::Outcome GameScreen::choose_concession(char letter) {
    mode_ = Mode::keys;
    if (letter < '1' || letter > '3') return std::nullopt;
    const auto level = std::max(static_cast<rules::Win>(letter - '0'), view_.least_resignation);
    confirm(Verb::resign, fmt::format("Offer a {} and {}?", name_of(level),
                                      count_of(rules::points_for(view_.position, level), "point")));
    pending_.command.level = level;
    return std::nullopt;
}

GameScreen::Outcome GameScreen::send_play() {
    moment_ = Moment::current;
    const auto play = turn_->whole_play();
    if (play) return submit({.command = rules::Command::to_play(*play)});
    if (turn_->finish_if_forced()) {
        tell("that is the only play. Enter sends it.");
    } else {
        complain(play.error().message);
    }
    return std::nullopt;
}

GameScreen::Outcome GameScreen::ask_for_rematch() {
    if (view_.is_computer) return Request{Kind::play_again};
    return confirm(Request{Kind::play_again}, "Invite them again, on these terms?");
}

GameScreen::Outcome GameScreen::confirm(Verb verb, std::string question) {
    return confirm(Request{.command = {verb}}, std::move(question));
}

GameScreen::Outcome GameScreen::confirm(Request request, std::string question) {
    mode_ = Mode::confirming;
    pending_ = std::move(request);
    question_ = std::move(question) + " Press y if so; any other key goes back.";
    return std::nullopt;
}

GameScreen::Outcome GameScreen::submit(Request request) {
    if (view_.is_computer) return request;
    if (edition().controls.asks_for_comment) return ask_for_comment(std::move(request));
    request.text = std::exchange(unsent_comment_, {});
    return request;
}

GameScreen::Outcome GameScreen::ask_for_comment(Request request) {
    pending_ = std::move(request);
    is_pending_stale_ = false;
    return begin_typing(Mode::commenting, kCommentRows * kCommentColumns);
}

GameScreen::Outcome GameScreen::write_comment() {
    ask_for_comment({Kind::chat});
    if (edition().controls.asks_for_comment) return std::nullopt;
    typing_ = LineEditor{kLongestRemark, unsent_comment_};
    question_ = comment_can_wait() ? "Enter keeps it to go with your move; Escape drops it."
                                   : "Enter mails it; Escape drops it.";
    return std::nullopt;
}

bool GameScreen::comment_can_wait() const {
    return !view_.verbs.empty() && !view_.allows(Verb::resend);
}

GameScreen::Outcome GameScreen::begin_typing(Mode mode, int most_columns) {
    mode_ = mode;
    typing_ = LineEditor{most_columns};
    question_ = mode == Mode::prompting ? ":"
                : mode == Mode::naming
                    ? "Keep this game under the name: "
                    : "Type a comment if you like. Enter sends; Escape goes back without sending.";
    return std::nullopt;
}

GameScreen::Outcome GameScreen::handle_text(const Input& input) {
    const LineEditor::State state = typing_.handle(input);
    if (state == LineEditor::State::editing) return std::nullopt;
    const Mode mode = std::exchange(mode_, Mode::keys);
    const std::string text{trim(typing_.text())};
    if (mode == Mode::commenting) unsent_comment_.clear();
    if (state == LineEditor::State::abandoned) return std::nullopt;
    if (mode == Mode::commenting && !edition().controls.asks_for_comment &&
        (text.empty() || comment_can_wait())) {
        unsent_comment_ = text;
        return std::nullopt;
    }
    if (mode == Mode::commenting && is_pending_stale_) {
        complain("the game moved on while you typed, so nothing was sent");
        return std::nullopt;
    }
    if (mode == Mode::commenting) return Request{pending_.kind, pending_.command, text};
    if (text.empty()) return std::nullopt;
    return mode == Mode::naming ? Request{.kind = Kind::save, .text = text} : handle_prompt(text);
}

GameScreen::Outcome GameScreen::handle_prompt(const std::string& text) {
    static const std::map<std::string, Kind> kinds{
        {"q", Kind::quit},    {"quit", Kind::quit},      {"help", Kind::help},
        {"hint", Kind::hint}, {"undo", Kind::take_back}, {"say", Kind::chat},
        {"save", Kind::save}, {"tutor", Kind::tutor}};
    const std::string word = lower(text.substr(0, text.find(' ')));
    if (const auto found = kinds.find(word); found != kinds.end()) {
        return Request{.kind = found->second, .text = std::string{trim(text.substr(word.size()))}};
    }
    auto command = rules::parse_command(text);
    if (!command) {
        complain(command.error().message);
        return std::nullopt;
    }
    if (command->verb == Verb::leave) {
        return confirm(Verb::leave, "Leave, and lose the game at full value?");
    }
    if (command->verb == Verb::abandon && view_.allows(Verb::abandon))
        return confirm(Verb::abandon, "Close the table for good?");
    if (command->verb == Verb::resign && !command->level && view_.allows(Verb::resign)) {
        return choose_concession('1');
    }
    // "move" alone sends the steps on the board, which for a dance are none.
    if (turn_ && command->verb == Verb::move && command->hops.empty()) {
        *command = rules::Command::to_play(turn_->play());
    }
    const bool takes_comment = command->verb != Verb::roll && view_.allows(command->verb);
    return Request{.command = std::move(*command),
                   .text = takes_comment ? take_unsent_comment() : ""};
}

}  // namespace ldb::tui
