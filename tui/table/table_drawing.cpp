#include "tui/table/table_drawing.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "words/game/moves.h"

namespace ldb::tui {
namespace {

using rules::Side;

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
    return std::min(right_edge(canvas), canvas.columns()) - canvas.edition().measures.box_columns;
}

// Beside the move blocks, or else below them; nowhere if there is no room.
std::optional<Area> move_list_area(const Canvas& canvas) {
    const Area board = board_area(canvas);
    const Edition::Measures& measures = canvas.edition().measures;
    const int spare = canvas.columns() - right_edge(canvas) - 2;
    if (spare >= measures.least_list_beside) {
        return Area{board.row, right_edge(canvas) + 1, last_row(canvas) - board.row,
                    std::min(spare, kWidestMoveList)};
    }
    const int top = board.row + 2 * measures.block_rows + 1;
    const int rows = last_row(canvas) - kTallestBox - top;
    const int columns =
        std::min(canvas.columns() - side_column(canvas), measures.widest_list_below);
    if (rows <= 2 || columns == 0) return std::nullopt;
    return Area{top, side_column(canvas), rows, columns};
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
                    board_area(canvas).bottom() + canvas.edition().measures.rows_below_board);
}

int side_column(const Canvas& canvas) {
    return board_area(canvas).right() + 3;
}

Area message_area(const Canvas& canvas) {
    const int below = board_area(canvas).bottom() + 1;
    const int margin = canvas.edition().measures.message_margin;
    const int top = below + (last_row(canvas) - below > 8 ? margin : 0);
    return {top, margin, last_row(canvas) - top, box_column(canvas) - 2 - margin};
}

int draw_name(Canvas& canvas, Spot spot, const BoardView& board, const MoveBlock& block) {
    const int column = draw_checker_key(canvas, spot, board.letters, block.side) + 1;
    canvas.write(spot.row, column, clipped(block.name, kBlockColumns - 4), kBold);
    return column;
}

void draw_moves(Canvas& canvas, const Area& area, const MoveList& list) {
    const int count = static_cast<int>(list.game.moves.size());
    const int first = std::clamp(list.current - area.rows / 2, 0, std::max(0, count - area.rows));
    for (int index = first; index < std::min(count, first + area.rows); ++index) {
        const auto at = static_cast<std::size_t>(index);
        const record::Move& move = list.game.moves[at];
        const int row = area.row + index - first;
        const std::string sign = list.signs.empty() ? "" : list.signs[at];
        const int room = area.columns - columns_of(sign);
        const std::string words =
            list.hidden_from && index >= *list.hidden_from ? "" : words::brief(move);
        const std::string text =
            padded(fmt::format("{:>2} {} {}", move.number, list.letters[move.side], words), room);
        const int column = canvas.edition().parts.draw_move(
            canvas, {row, area.column}, {move, list.letters, text, index == list.current});
        canvas.write(row, column, sign, kAlarm);
        canvas.on_click({row, area.column, 1, area.columns}, {.key = Key::row, .index = index});
    }
}

void draw_table(Canvas& canvas, const TableView& view, const Overlay& overlay) {
    const Edition& edition = canvas.edition();
    const std::string right =
        fmt::format("{}{}{:.8}  ? help", view.timing, view.timing.empty() ? "" : "  ", view.id);
    constexpr int kMargins = 4;
    const bool fits_address =
        columns_of(view.opponent) + columns_of(right) + kMargins <= canvas.columns();
    canvas.title_bar(fits_address ? view.opponent : view.names[other(view.me)], right);
    canvas.write_before(1, right_edge(canvas) - 1, edition.words.corner(view), {Ink::good});
    edition.parts.draw_moment(canvas, view, overlay);
    BoardView board = overlay.board;
    if (!edition.board.keeps_played_dice && overlay.moment != Moment::current) board.dice.clear();
    draw_board(canvas, board);

    const Side them = other(view.me);
    std::optional<BlockPlay> mine = block_of(view.last_plays[view.me]);
    if (overlay.draft)
        mine = {view.position.board, view.position.dice.value(), *overlay.draft, false};
    const Spot side{board_area(canvas).row, side_column(canvas)};
    edition.parts.draw_block(canvas, side, board,
                             {them, view.names[them], block_of(view.last_plays[them])});
    edition.parts.draw_block(canvas, {side.row + edition.measures.block_rows, side.column}, board,
                             {view.me, "You", mine});

    if (const auto list = move_list_area(canvas); list && !view.match.games.empty()) {
        const record::Game& game = view.match.games.back();
        draw_moves(canvas, *list, {game, view.letters, static_cast<int>(game.moves.size())});
    }
    edition.parts.draw_messages(canvas, message_area(canvas), view, overlay.unsent_comment);
    if (!view.invitation.empty()) draw_invitation(canvas, view);
    draw_commands(canvas, {last_row(canvas) - 1, box_column(canvas)}, overlay.commands);
    canvas.write_wrapped({last_row(canvas), 0, 1, canvas.columns()}, overlay.last_line,
                         overlay.last_line_style);
}

}  // namespace ldb::tui
