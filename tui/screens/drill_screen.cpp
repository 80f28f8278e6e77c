#include "tui/screens/drill_screen.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "rules/ids.h"
#include "tui/screens/analysis_screen.h"
#include "tui/table/table_drawing.h"

namespace ldb::tui {
namespace {

using Asked = DrillRequest::Kind;

constexpr std::size_t kMostCandidates = 8;

std::optional<DrillRequest> answer_to_cube(const rules::Position& position, char letter) {
    const auto answer = [](const char* action) { return DrillRequest{.action = action}; };
    if (!position.doubled) {
        if (letter == 'd' || letter == 'r') return answer(letter == 'd' ? "double" : "no double");
    } else if (letter == 't' || letter == 'p') {
        return answer(letter == 't' ? "take" : "pass");
    } else if (letter == 'b' && may_beaver(position)) {
        return answer("beaver");
    }
    return std::nullopt;
}

}  // namespace

DrillScreen::DrillScreen(DrillProblem problem, Layout layout)
    : problem_{std::move(problem)}, layout_{layout} {
    if (!problem_.position.dice) return;
    turn_ =
        layout.edition->controls.make_turn_editor(problem_.position, Heading::down, layout.home);
}

void DrillScreen::reveal(DrillSolution solution) {
    std::size_t rank = 0;
    std::erase_if(solution.assessment.candidates, [&](const study::Candidate& candidate) {
        return ++rank > kMostCandidates && candidate.name != solution.answered &&
               candidate.name != solution.played;
    });
    solution_ = std::move(solution);
}

BoardView DrillScreen::board() const {
    const rules::Position& position = problem_.position;
    BoardView view{position, chooser_in(position), Heading::down, problem_.letters};
    if (turn_ && !solution_) turn_->mark(view);
    if (solution_) show_candidate(view, solution_->assessment.candidates.at(shown_));
    return view;
}

std::string DrillScreen::question() const {
    const rules::Position& position = problem_.position;
    if (turn_) return fmt::format("How do you play {}?", position.dice.value().spoken());
    if (position.doubled)
        return fmt::format("You are doubled to {}. Do you take?", 2 * position.cube.value);
    return "You are on roll. Do you double?";
}

std::vector<BoxCommand> DrillScreen::commands() const {
    const rules::Position& position = problem_.position;
    CommandList list;
    list.add(solution_.has_value(), {{"Next", {Key::enter}}, "List all"});
    if (!solution_) {
        list.add(turn_ != nullptr, {{"Answer", {Key::enter}}, "Undo"});
        list.add(position.doubled, {"Take", "Pass"});
        list.add(position.doubled && may_beaver(position), {"Beaver"});
        list.add(!turn_ && !position.doubled, {"Double", "Roll"});
        list.add(true, {"Give up", "Next"});
    }
    list.add(solution_ && !problem_.opponent.empty(), {{"Its match", Input::typed('v')}});
    list.add(solution_.has_value(), {{"Retire it", Input::typed('x')}});
    list.add(true, {"Quit"});
    return list.commands;
}

void DrillScreen::draw_candidates(Canvas& canvas, const Area& area) const {
    const auto& candidates = solution_->assessment.candidates;
    canvas.write(area.row, area.column,
                 fmt::format("{:<26}{:>7}{:>7}{:>7}{:>9}{:>10}", "", "Equity", "Loses", "Wins",
                             "Gammons", "Gammoned"),
                 kFaint);
    // The best, the answer and the choice in the game keep their rows, and the rest fill up.
    std::vector<std::size_t> rows;
    for (const bool is_kept : {true, false}) {
        for (std::size_t index = 0; index < candidates.size() && std::ssize(rows) < area.rows - 1;
             ++index) {
            const std::string& name = candidates[index].name;
            if (is_kept == (index == 0 || index == shown_ || name == solution_->answered ||
                            name == solution_->played)) {
                rows.push_back(index);
            }
        }
    }
    std::ranges::sort(rows);
    int row = area.row;
    for (const std::size_t index : rows) {
        const study::Candidate& c = candidates[index];
        const int end = canvas.write(
            ++row, area.column,
            fmt::format("{}{:>+7.3f}{:>7.3f}{:>6.1f}%{:>8.1f}%{:>9.1f}%", padded(c.name, 26),
                        c.equity, c.loss, 100 * c.wins, 100 * c.gammons, 100 * c.gammoned),
            {.bold = c.name == solution_->answered, .reverse = index == shown_});
        canvas.write(row, end + 1,
                     c.name == solution_->answered ? "your answer"
                     : c.name == solution_->played ? "in the game"
                                                   : "",
                     kBold);
        canvas.on_click({row, area.column, 1, end},
                        {.key = Key::row, .index = static_cast<int>(index)});
    }
}

void DrillScreen::draw_players(Canvas& canvas, const BoardView& view) const {
    const Spot top{board_area(canvas).row, side_column(canvas)};
    if (solution_ && !problem_.note.empty()) {
        constexpr int kRowsAboveBox = 8;
        canvas.write_wrapped({top.row, top.column, kRowsAboveBox, canvas.columns() - top.column},
                             labelled_note(problem_.note));
        return;
    }
    MoveBlock mine{view.me, "You"};
    if (turn_ && !solution_)
        mine.roll = {problem_.position.board, problem_.position.dice.value(), turn_->play(), false};
    canvas.edition().parts.draw_block(
        canvas, top, view,
        {other(view.me), problem_.opponent.empty() ? "Opponent" : problem_.opponent});
    canvas.edition().parts.draw_block(canvas, {top.row + 3, top.column}, view, mine);
}

void DrillScreen::draw(Canvas& canvas) const {
    const BoardView view = board();
    canvas.title_bar("Drill: " + problem_.origin, problem_.count + "  ? help");
    canvas.edition().parts.draw_standing(canvas, 1, view, false);
    draw_board(canvas, view);
    draw_players(canvas, view);
    const Area area = board_area(canvas);
    draw_commands(canvas, {area.bottom(), side_column(canvas)}, commands());
    const Area last_line{last_row(canvas), 0, 1, canvas.columns()};
    canvas.write(last_line.row - 1, 1, rules::xgid(problem_.position), kFaint);
    const Area below{area.bottom() + 1, 1, last_line.row - area.bottom() - 2, canvas.columns() - 1};
    if (solution_) {
        const std::vector<std::string>& verdict = solution_->assessment.verdict;
        if (verdict.empty()) draw_candidates(canvas, below);
        if (!verdict.empty()) {
            const std::string made = solution_->played.empty()
                                         ? ""
                                         : "\nIn the game you chose: " + solution_->played + '.';
            canvas.write_wrapped(below, join(verdict, "\n") + made);
        }
        canvas.write_wrapped(last_line, message_.empty() ? solution_->opinion : message_, kBold);
        return;
    }
    canvas.write(below.row + 1, 1, question(), kBold);
    const std::string news = !error_.empty() ? error_
                             : !message_.empty() || !turn_
                                 ? message_
                                 : replace_all(turn_->guidance(), "Enter sends", "Enter answers");
    const Style style = error_.empty() ? Style{} : kAlarm;
    canvas.write_wrapped(last_line, news, style);
    if (turn_) draw_typed_play(canvas, *turn_, news, style);
}

std::optional<DrillRequest> DrillScreen::handle(const Input& input) {
    if (input.key == Key::idle) return std::nullopt;
    error_.clear();
    message_.clear();
    const char letter = input.letter();
    if (letter == 'q' || input.key == Key::interrupt) return DrillRequest{Asked::quit};
    if (letter == '?' || letter == 'h' || input.key == Key::f1) return DrillRequest{Asked::help};
    if (letter == 'n') return DrillRequest{Asked::next};
    if (letter == 'v') return DrillRequest{Asked::match};
    if (letter == 'x' && (solution_ || !turn_ || !turn_->wants(input)))
        return DrillRequest{Asked::retire};
    if (solution_) return handle_solved(input);
    if (letter == 'g') return DrillRequest{};
    return turn_ ? handle_play(input) : answer_to_cube(problem_.position, letter);
}

std::optional<DrillRequest> DrillScreen::handle_play(const Input& input) {
    const bool is_entry = turn_->wants(input);
    const Status done = is_entry ? turn_->handle(input) : turn_->finish_typing();
    if (!done) error_ = capitalized(done.error().message);
    if (is_entry || !done) return std::nullopt;
    if (input.letter() == 'u' || input.key == Key::backspace)
        turn_->set(turn_->play().without_last());
    if (input.letter() == 'r') turn_->set({});
    const std::string_view answers = layout_.edition->controls.drill_answer_keys;
    if (input.key != Key::enter && std::ranges::count(answers, input.letter()) == 0)
        return std::nullopt;
    const auto play = turn_->whole_play();
    if (play) return DrillRequest{.after = after(problem_.position.board, *play)};
    error_ = capitalized(play.error().message);
    return std::nullopt;
}

std::optional<DrillRequest> DrillScreen::handle_solved(const Input& input) {
    if (input.key == Key::enter || input.letter() == ' ') return DrillRequest{Asked::next};
    if (input.letter() == 'w' && !problem_.note.empty()) return DrillRequest{Asked::note};
    if (input.letter() == 'l') return DrillRequest{Asked::analysis};
    if (input.key == Key::down && shown_ + 1 < solution_->assessment.candidates.size()) ++shown_;
    if (input.key == Key::up && shown_ > 0) --shown_;
    if (input.key == Key::row) shown_ = static_cast<std::size_t>(input.index);
    return std::nullopt;
}

}  // namespace ldb::tui
