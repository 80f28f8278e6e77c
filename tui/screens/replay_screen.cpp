#include "tui/screens/replay_screen.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "tui/table/table_drawing.h"

namespace ldb::tui {
namespace {

constexpr int kNoteRows = 3;
constexpr int kNoteColumns = 72;
constexpr int kNumberColumns = 6;

}  // namespace

int ReplayScreen::last_move(int game) const {
    return static_cast<int>(replay_.game_at({game}).moves.size()) - 1;
}

rules::Position ReplayScreen::position() const {
    return showing_ == Showing::question ? replay_.decision_at(place_)
                                         : replay_.position_at(place_);
}

void ReplayScreen::go_to(Place place) {
    showing_ = Showing::move;
    place_.game = std::clamp(place.game, 0, static_cast<int>(replay_.match.games.size()) - 1);
    place_.move = std::clamp(place.move, -1, last_move(place_.game));
}

bool ReplayScreen::is_at_end() const {
    return place_.game + 1 == std::ssize(replay_.match.games) &&
           place_.move == last_move(place_.game);
}

void ReplayScreen::advance() {
    if (showing_ == Showing::question) {
        showing_ = Showing::move;
    } else if (place_.move < last_move(place_.game)) {
        ++place_.move;
    } else if (!is_at_end()) {
        place_ = {place_.game + 1};
    } else {
        is_playing_ = false;
        tell("That is the end.");
    }
}

void ReplayScreen::draw(Canvas& canvas) const {
    draw_replay(canvas, replay_, place_, showing_);
    const int row = last_row(canvas);
    const std::string_view keys =
        is_playing_ ? "Playing; any key stops."
        : showing_ == Showing::question
            ? "Right shows the answer  l candidates  t take over  b next blunder  q leave"
        : replay_.opinions.empty() ? kReaderKeys
                                   : canvas.edition().words.keys_after_evaluation;
    const int end = canvas.write(row, 0, message_.empty() ? keys : message_,
                                 message_.empty() ? kFaint : kAccent);
    if (mode_ == Mode::note || mode_ == Mode::private_note) {
        canvas.fill({row - kNoteRows, 0, kNoteRows, canvas.columns()});
        canvas.write(row - kNoteRows, 0, "Note:", kAccent);
        typing_.draw(canvas, {row - kNoteRows, 6, kNoteRows, kNoteColumns});
    } else if (mode_ != Mode::keys) {
        typing_.draw(canvas, {row, end, 1, kNumberColumns});
    }
}

std::optional<ReplayRequest> ReplayScreen::handle(const Input& input) {
    if (input.key == Key::idle) return std::nullopt;
    if (input.key == Key::interrupt) return ReplayRequest::leave;
    const auto state = mode_ == Mode::keys ? LineEditor::State::abandoned : typing_.handle(input);
    if (state == LineEditor::State::editing) return std::nullopt;
    message_.clear();
    const Mode mode = std::exchange(mode_, Mode::keys);
    if (state == LineEditor::State::entered) {
        return finish_typing(mode, std::string{trim(typing_.text())});
    }
    return mode == Mode::keys ? handle_key(input) : std::nullopt;
}

std::optional<ReplayRequest> ReplayScreen::handle_key(const Input& input) {
    const char letter = input.letter();
    const bool inverts = letter == 'i' || input.key == Key::f2;
    if (!inverts) is_playing_ = !is_playing_ && (letter == 'a' || input.key == Key::f3);
    if (letter == 'q' || input.key == Key::escape) return ReplayRequest::leave;
    if (letter == 'h' || letter == '?' || input.key == Key::f1) return ReplayRequest::help;
    if (letter == '%' || letter == '#') return ReplayRequest::statistics;
    if (letter == 'l' || letter == 'r')
        return letter == 'l' ? ReplayRequest::candidates : ReplayRequest::roll_out;
    if (letter == 't') return ReplayRequest::take_over;
    if (letter == 'k') return ReplayRequest::keep_problem;
    if (showing_ == Showing::question && input.key == Key::enter) return handle_key({Key::right});
    if (input.key == Key::enter || letter == 'x') return ReplayRequest::details;
    if (letter == 'e' || (letter == 'b' && replay_.opinions.empty())) {
        return ReplayRequest::evaluate;
    }
    if (inverts) replay_.near = other(replay_.near);
    if (letter == ' ' && replay_.marks.erase(place_) == 0) replay_.marks.insert(place_);
    if (letter == 'c') replay_.marks.clear();
    if (letter == 'j') jump(replay_.marks, "No move is marked; Space marks one.");
    if (letter == 'b') jump_to_blunder();
    if (letter == 'o') choose_player();
    if (letter == 'm' || letter == 'g') {
        begin_typing(letter == 'm' ? Mode::move_number : Mode::game_number);
    }
    if (letter == 'n' || letter == 'p') {
        begin_typing(letter == 'n' ? Mode::note : Mode::private_note);
    }
    handle_motion(input);
    return std::nullopt;
}

void ReplayScreen::handle_motion(const Input& input) {
    const int last_game = static_cast<int>(replay_.match.games.size()) - 1;
    if (input.key == Key::right || input.key == Key::down) advance();
    if (input.key == Key::left || input.key == Key::up) {
        const bool crosses = place_.move < 0 && place_.game > 0;
        go_to(crosses ? Place{place_.game - 1, last_move(place_.game - 1)}
                      : Place{place_.game, place_.move - 1});
    }
    if ((input.key == Key::page_down || input.letter() == ']') && place_.game < last_game) {
        go_to({place_.game + 1});
    }
    if (input.key == Key::page_up || input.letter() == '[') {
        go_to({place_.game - (place_.move < 0 ? 1 : 0)});
    }
    if (input.key == Key::end) go_to({last_game, last_move(last_game)});
    if (input.key == Key::row) go_to({place_.game, input.index});
    if (input.key == Key::home || input.letter() == '0') {
        go_to({});
        replay_.marks.clear();
    }
}

void ReplayScreen::jump_to_blunder() {
    std::set<Place> blunders;
    std::set<Place> errors;
    for (const auto& [place, opinion] : replay_.opinions) {
        if (replay_.studied && replay_.move_at(place)->side != replay_.studied) continue;
        if (opinion.grade == Opinion::Grade::blunder) blunders.insert(place);
        if (opinion.grade == Opinion::Grade::error) errors.insert(place);
    }
    jump(blunders.empty() ? errors : blunders, "There is no blunder, nor any error.");
    if (!blunders.empty() || !errors.empty()) showing_ = Showing::question;
}

void ReplayScreen::choose_player() {
    std::optional<rules::Side>& studied = replay_.studied;
    if (studied == other(replay_.near)) {
        studied.reset();
        return tell("b now stops at the blunders of both players.");
    }
    studied = studied ? other(replay_.near) : replay_.near;
    tell(fmt::format("b now stops only at the blunders of {}.", replay_.match.players[*studied]));
}

void ReplayScreen::jump(const std::set<Place>& places, const std::string& if_none) {
    if (places.empty()) return tell(if_none);
    const auto next = places.upper_bound(place_);
    go_to(next == places.end() ? *places.begin() : *next);
}

void ReplayScreen::begin_typing(Mode mode) {
    if (mode == Mode::move_number || mode == Mode::game_number) {
        mode_ = mode;
        typing_ = LineEditor{kNumberColumns};
        return tell(mode == Mode::move_number ? "Go to move: " : "Go to game: ");
    }
    if (place_.move < 0) return tell("Step to a move first; a note belongs to one.");
    mode_ = mode;
    const auto& notes = mode == Mode::note ? replay_.notes : replay_.private_notes;
    typing_ = LineEditor{kNoteRows * kNoteColumns, notes.contains(place_) ? notes.at(place_) : ""};
    tell(fmt::format("Enter keeps the {}note, Escape abandons it, Control-U empties it.",
                     mode == Mode::note ? "" : "private "));
}

std::optional<ReplayRequest> ReplayScreen::finish_typing(Mode mode, const std::string& text) {
    if (mode == Mode::note || mode == Mode::private_note) {
        auto& notes = mode == Mode::note ? replay_.notes : replay_.private_notes;
        notes[place_] = text;
        if (text.empty()) notes.erase(place_);
        return ReplayRequest::keep_notes;
    }
    const auto& moves = replay_.game_at(place_).moves;
    const int most = mode == Mode::game_number ? static_cast<int>(replay_.match.games.size())
                     : moves.empty()           ? 0
                                               : moves.back().number;
    const auto number = parse_int(text, 1, most);
    if (!number) {
        tell(fmt::format("Give a number from 1 to {}.", most));
    } else if (mode == Mode::game_number) {
        go_to({*number - 1});
    } else {
        const auto found =
            std::ranges::find_if(moves, [&](const auto& move) { return move.number >= *number; });
        go_to({place_.game, static_cast<int>(found - moves.begin())});
    }
    return std::nullopt;
}

}  // namespace ldb::tui
