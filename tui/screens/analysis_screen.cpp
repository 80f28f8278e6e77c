#include "tui/screens/analysis_screen.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "rules/ids.h"
#include "tui/table/table_drawing.h"

namespace ldb::tui {
namespace {

constexpr int kFigureColumns = 7;
constexpr int kLongestPlay = 26;

std::string figures_of(const study::Candidate& c, int count) {
    std::string text = count == 1 ? "" : fmt::format("{:>+7.3f}", c.equity);
    text += c.loss < 0.0005 ? std::string(kFigureColumns, ' ') : fmt::format("{:>7.3f}", c.loss);
    return count < 3 ? text : text + fmt::format("{:>6.1f}%", 100 * c.wins);
}

}  // namespace

void show_candidate(BoardView& view, const study::Candidate& candidate) {
    view.show_roll(view.position);
    if (!candidate.after) return;
    view.highlight_difference(view.position.turn, *candidate.after, view.position.board);
    view.position.board = *candidate.after;
}

std::string labelled_note(const std::string& note) {
    constexpr std::size_t kShortNote = 60;
    const bool is_short = note.size() <= kShortNote && !contains(note, "\n");
    return (is_short ? "Note: " : "Note (w shows all): ") + note;
}

std::optional<rules::Play> AnalysisScreen::chosen_play() const {
    if (!studied_.position.dice || assessment_.candidates.empty()) return std::nullopt;
    return assessment_.candidates.at(static_cast<std::size_t>(chosen_)).play;
}

void AnalysisScreen::show(study::Assessment assessment, std::string made) {
    assessment_ = std::move(assessment);
    made_ = std::move(made);
    chosen_ = 0;
}

std::string AnalysisScreen::title() const {
    const rules::Position& position = studied_.position;
    const auto& candidates = assessment_.candidates;
    return fmt::format("{} for {}{}",
                       !candidates.empty() && candidates.front().margin ? "Rollout" : "Candidates",
                       studied_.names[chooser_in(position)],
                       position.dice ? ", with " + position.dice->spoken() : "");
}

// As many figures as leave room for most plays: the loss, then the equity, then the wins.
void AnalysisScreen::draw_list(Canvas& canvas, const Area& area) const {
    constexpr int kUsualPlay = 20;
    const auto& candidates = assessment_.candidates;
    const int wanted = studied_.position.dice ? kUsualPlay : kUsualPlay / 2;
    const int figures = std::clamp((area.columns - wanted) / kFigureColumns, 1, 3);
    const int name_columns = std::min(kLongestPlay, area.columns - figures * kFigureColumns);
    canvas.write(area.row, area.column,
                 padded(studied_.position.dice ? " Play" : " Cube", name_columns) +
                     (figures > 1 ? " Equity" : "") + "  Loses" + (figures > 2 ? "   Wins" : ""),
                 kFaint);
    const int count = static_cast<int>(candidates.size());
    const int rows = area.rows - 1;
    const int first = std::clamp(chosen_ - rows / 2, 0, std::max(0, count - rows));
    for (int index = first; index < std::min(count, first + rows); ++index) {
        const study::Candidate& c = candidates[static_cast<std::size_t>(index)];
        const int row = area.row + 1 + index - first;
        const bool is_made = c.name == made_;
        canvas.write(row, area.column,
                     padded((is_made ? "*" : " ") + c.name, name_columns) + figures_of(c, figures),
                     {.bold = is_made, .reverse = index == chosen_});
        canvas.on_click({row, area.column, 1, area.columns}, {.key = Key::row, .index = index});
    }
}

std::string AnalysisScreen::details() const {
    const auto& candidates = assessment_.candidates;
    if (candidates.empty()) return "There is no legal play.";
    const study::Candidate& c = candidates.at(static_cast<std::size_t>(chosen_));
    std::vector<std::string> lines = assessment_.verdict;
    lines.push_back(fmt::format("{}: {:+.3f}{}. Wins {:.1f}%, gammons {:.1f}%, gammoned {:.1f}%.",
                                capitalized(c.name), c.equity,
                                c.margin ? fmt::format(" +/-{:.3f}", *c.margin) : "", 100 * c.wins,
                                100 * c.gammons, 100 * c.gammoned));
    if (const auto made = std::ranges::find(candidates, made_, &study::Candidate::name);
        made != candidates.end()) {
        lines.push_back(
            fmt::format("* Chosen in the game: {}, which {}.", made_,
                        made->loss == 0 ? "is best" : fmt::format("loses {:.3f}", made->loss)));
    }
    if (!studied_.note.empty()) lines.push_back(labelled_note(studied_.note));
    return join(lines, "\n");
}

void AnalysisScreen::draw(Canvas& canvas) const {
    const rules::Position& position = studied_.position;
    BoardView view{position, studied_.near, Heading::down, studied_.letters,
                   chooser_in(position) == studied_.near ? Numbering::mine : Numbering::theirs};
    const auto& candidates = assessment_.candidates;
    const bool has_play = shows_play_ && !candidates.empty();
    show_candidate(
        view, has_play ? candidates.at(static_cast<std::size_t>(chosen_)) : study::Candidate{});
    canvas.title_bar(title(), position.dice && !has_play ? "before the play" : "");
    canvas.edition().parts.draw_standing(
        canvas, 1, {position, studied_.near, Heading::down, studied_.letters}, false);
    draw_board(canvas, view);
    const Area board = board_area(canvas);
    const int side = board.right() + 2;
    const rules::Board chooser = view.position.board_of(chooser_in(position));
    const int end =
        draw_checker_key(canvas, {board.row, side + 1}, studied_.letters, chooser_in(position));
    canvas.write(board.row, end + 1,
                 fmt::format("Pips {}-{}", chooser.mine.pips(), chooser.theirs.pips()), kFaint);
    draw_list(canvas, {board.row + 1, side, board.rows - 1, canvas.columns() - side});
    const int row = last_row(canvas);
    canvas.write_wrapped({board.bottom() + 1, 1, row - board.bottom() - 2, canvas.columns() - 1},
                         details());
    canvas.write(row - 1, 1, rules::xgid(position), kFaint);
    const std::string_view keys =
        !position.dice ? "Arrows choose  r roll out  k keep as a problem  q back"
        : studied_.is_being_played
            ? "Arrows choose  Enter uses it  Tab before and after  r roll out  k keep  q back"
            : "Arrows choose  Tab before and after  r roll out  k keep as a problem  q back";
    canvas.write(row, 0, message_.empty() ? keys : message_, message_.empty() ? kFaint : kAccent);
}

std::optional<AnalysisRequest> AnalysisScreen::handle(const Input& input) {
    if (input.key == Key::idle) return std::nullopt;
    message_.clear();
    if (input.letter() == 'q' || input.key == Key::escape || input.key == Key::interrupt)
        return AnalysisRequest::leave;
    if (input.key == Key::enter) return AnalysisRequest::choose;
    if (input.letter() == 'w' && !studied_.note.empty()) return AnalysisRequest::note;
    if (input.letter() == 'r') return AnalysisRequest::roll_out;
    if (input.letter() == 'k') return AnalysisRequest::keep;
    const int last = std::max(0, static_cast<int>(assessment_.candidates.size()) - 1);
    shows_play_ = input.key != Key::tab || !shows_play_;
    if (input.key == Key::down || input.key == Key::right) chosen_ = std::min(last, chosen_ + 1);
    if (input.key == Key::up || input.key == Key::left) chosen_ = std::max(0, chosen_ - 1);
    if (input.key == Key::home || input.key == Key::end) chosen_ = input.key == Key::end ? last : 0;
    if (input.key == Key::row) chosen_ = input.index;
    return std::nullopt;
}

}  // namespace ldb::tui
