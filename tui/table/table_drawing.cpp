#include "tui/table/table_drawing.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "tui/table/messages.h"
#include "tui/table/move_block.h"
#include "words/game/moves.h"

namespace ldb::tui {
namespace {

using rules::Side;

constexpr int kLeastListColumns = 24;
constexpr int kWidestMoveList = 40;
constexpr int kTallestBox = 12;

std::optional<BlockPlay> block_of(const std::optional<record::Move>& move) {
    if (!move) return std::nullopt;
    return BlockPlay{move->before.board, move->before.dice.value(), move->play};
}

void draw_invitation(Canvas& canvas, const TableView& view) {
    const Area board = board_area(canvas);
    const Area box{board.row, 1, board.rows, board.columns};
    canvas.fill(board);
    canvas.box(box, "Invitation");
    canvas.write_wrapped({box.row + 1, box.column + 2, box.rows - 2, box.columns - 4},
                         join(view.invitation, "\n \n"));
}

// The column after the move blocks.
int right_edge(const Canvas& canvas) {
    return std::max(kLeastColumns, side_column(canvas) + kBlockColumns);
}

int box_column(const Canvas& canvas) {
    return std::min(right_edge(canvas), canvas.columns()) - box_columns(canvas);
}

// Beside the move blocks, or else below them; with no rows if there is no room.
Area move_list_area(const Canvas& canvas) {
    const Area board = board_area(canvas);
    const int spare = canvas.columns() - right_edge(canvas) - 2;
    if (spare >= kLeastListColumns + (canvas.is_standard() ? 4 : 0)) {
        return {board.row, right_edge(canvas) + 1, last_row(canvas) - board.row,
                std::min(spare, kWidestMoveList)};
    }
    const int top = board.row + 2 * block_rows(canvas) + 1;
    const int rows = last_row(canvas) - kTallestBox - top;
    return {top, side_column(canvas), canvas.is_standard() && rows > 2 ? rows : 0,
            std::min(canvas.columns() - side_column(canvas), kWidestMoveList)};
}

void draw_moment(Canvas& canvas, const TableView& view, const Overlay& overlay) {
    constexpr std::array<std::string_view, 3> kBrief{"Bef", "Aft", "Cur"};
    const bool is_current = overlay.moment == Moment::current;
    if (!canvas.is_standard()) {
        canvas.write(1, 1, kBrief.at(static_cast<std::size_t>(overlay.moment)),
                     is_current ? kBold : kAccent);
        draw_standing(canvas, 6, overlay.board, view.is_permanent);
    } else if (is_current) {
        draw_standing(canvas, 1, {overlay.board.position, view.me}, view.is_permanent);
    } else {
        canvas.write(
            1, 0, overlay.moment == Moment::before ? " Before their move " : " After their move ",
            kReverse);
    }
}

std::string rules_in_words(const rules::Position& position, rules::Side me, bool is_permanent) {
    const rules::Rules& rules = position.rules;
    const std::string score = fmt::format("{}-{}", position.score[me], position.score[other(me)]);
    std::vector<std::string> parts{rules.match_length > 0
                                       ? fmt::format("Match {} to {}", score, rules.match_length)
                                   : position.score == rules::Score{} ? "Single game"
                                                                      : "Score " + score};
    if (is_permanent)
        parts.front() =
            rules.match_length > 0 ? parts.front() + ", series" : score + " in a series";
    if (rules.crawford && rules.match_length > 1) {
        constexpr std::array kStages{"Crawford rule", "Crawford game", "post-Crawford"};
        parts.emplace_back(kStages.at(static_cast<std::size_t>(position.crawford)));
    }
    if (rules.jacoby) parts.emplace_back("Jacoby");
    if (rules.european) parts.emplace_back("European");
    return join(parts, ", ");
}

}  // namespace

BoardView board_at(const TableView& view, Moment moment) {
    BoardView board{view.position, view.me, view.heading, view.letters};
    const auto& play = view.last_plays[other(view.me)];
    if (!play) return board;
    if (moment != Moment::current) board.show_roll(play->before);
    if (moment == Moment::before) {
        board.position = play->before;
        board.highlight_difference(play->side, play->before.board, play->board_after);
    } else if (moment == Moment::after) {
        board.position = record::position_after(*play);
        board.highlight_difference(play->side, play->board_after, play->before.board);
    }
    return board;
}

int last_row(const Canvas& canvas) {
    return std::min(canvas.rows() - 1,
                    board_area(canvas).bottom() + (canvas.is_standard() ? 13 : 9));
}

int side_column(const Canvas& canvas) {
    return board_area(canvas).right() + 3;
}

Area message_area(const Canvas& canvas) {
    const int below = board_area(canvas).bottom() + 1;
    const int top = below + (canvas.is_standard() && last_row(canvas) - below > 8 ? 1 : 0);
    const int column = canvas.is_standard() ? 1 : 0;
    return {top, column, last_row(canvas) - top, box_column(canvas) - 2 - column};
}

void draw_standing(Canvas& canvas, int column, const BoardView& board, bool is_permanent) {
    const rules::Position& position = board.position;
    const rules::Rules& rules = position.rules;
    const bool is_crawford_game = position.crawford == rules::Crawford::during;
    if (canvas.is_standard()) {
        canvas.write(1, column, rules_in_words(position, board.me, is_permanent),
                     {.bold = is_crawford_game});
        return;
    }
    if (rules.jacoby) column = canvas.write(1, column, "J") + 1;
    if (rules.crawford) column = canvas.write(1, column, "C", {.reverse = is_crawford_game}) + 1;
    if (rules.european) column = canvas.write(1, column, "E") + 1;
    if (is_permanent) column = canvas.write(1, column, "P") + 1;
    const auto figure = [&](std::string_view label, const std::string& value) {
        column = canvas.write(1, canvas.write(1, column + 1, label, kFaint), value) + 1;
    };
    const std::string score =
        fmt::format("{}-{}", position.score[board.me], position.score[other(board.me)]);
    if (rules.match_length > 0) {
        figure("Match ", fmt::format("{} to {}", score, rules.match_length));
    } else if (is_permanent || position.score != rules::Score{}) {
        figure("Score ", score);
    }
    const rules::Board mine = position.board_of(board.me);
    figure("Pips ", fmt::format("{}-{} ({:+})", mine.mine.pips(), mine.theirs.pips(),
                                mine.mine.pips() - mine.theirs.pips()));
}

void draw_moves(Canvas& canvas, const Area& area, const MoveList& list) {
    const int count = static_cast<int>(list.game.moves.size());
    const int first = std::clamp(list.current - area.rows / 2, 0, std::max(0, count - area.rows));
    for (int index = first; index < std::min(count, first + area.rows); ++index) {
        const auto at = static_cast<std::size_t>(index);
        const record::Move& move = list.game.moves[at];
        const int row = area.row + index - first;
        const std::string sign = list.signs.empty() ? "" : list.signs[at];
        const bool is_current = index == list.current;
        const int room = area.columns - columns_of(sign);
        const std::string words =
            list.hidden_from && index >= *list.hidden_from ? "" : words::brief(move);
        const Style style = is_current                                         ? kReverse
                            : move.side == Side::first || canvas.is_standard() ? Style{}
                                                                               : kFaint;
        const int column = canvas.write(
            row, area.column,
            padded(fmt::format("{:>2} {} {}", move.number, list.letters[move.side], words), room),
            style);
        if (canvas.is_standard()) {
            canvas.write(row, area.column, fmt::format("{:>2}", move.number),
                         is_current ? style : kFaint);
            draw_checker_dot(canvas, {row, area.column + (move.number > 99 ? 4 : 3)}, list.letters,
                             move.side);
        }
        canvas.write(row, column, sign, kAlarm);
        canvas.on_click({row, area.column, 1, area.columns}, {.key = Key::row, .index = index});
    }
}

void draw_table(Canvas& canvas, const TableView& view, const Overlay& overlay) {
    canvas.title_bar(view.opponent, fmt::format("{}{}{:.8}  ? help", view.timing,
                                                view.timing.empty() ? "" : "  ", view.id));
    canvas.write_before(1, right_edge(canvas) - 1, view.dice_assurance, {Ink::good});
    draw_moment(canvas, view, overlay);
    BoardView board = overlay.board;
    // In 1993 only the dice that wait to be played lay on the board.
    if (!canvas.is_standard() && overlay.moment != Moment::current) board.dice.clear();
    draw_board(canvas, board);

    const Side them = other(view.me);
    std::optional<BlockPlay> mine = block_of(view.last_plays[view.me]);
    if (overlay.draft)
        mine = {view.position.board, view.position.dice.value(), *overlay.draft, false};
    const Spot side{board_area(canvas).row, side_column(canvas)};
    draw_block(canvas, side, board, {them, view.names[them], block_of(view.last_plays[them])});
    draw_block(canvas, {side.row + block_rows(canvas), side.column}, board, {view.me, "You", mine});

    if (const Area list = move_list_area(canvas); list.rows > 0 && !view.match.games.empty()) {
        const record::Game& game = view.match.games.back();
        draw_moves(canvas, list, {game, view.letters, static_cast<int>(game.moves.size())});
    }
    draw_messages(canvas, message_area(canvas), view, overlay.unsent_comment);
    if (!view.invitation.empty()) draw_invitation(canvas, view);
    draw_commands(canvas, {last_row(canvas) - 1, box_column(canvas)}, overlay.commands);
    canvas.write_wrapped({last_row(canvas), 0, 1, canvas.columns()}, overlay.last_line,
                         overlay.last_line_style);
}

}  // namespace ldb::tui
