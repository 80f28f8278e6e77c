#include "tui/table_view.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "record/narration.h"
#include "rules/legal_plays.h"

namespace ldb::tui {
namespace {

using rules::Side;

constexpr int kBlockRows = 5;
constexpr int kBlockColumns = 26;
constexpr int kLabelColumns = 5;
constexpr int kBoxColumns = 17;
constexpr int kLeastListColumns = 24;

// The roll and the steps that a move block shows.
struct Block {
    rules::Board board;
    rules::Dice dice;
    rules::Play play;
    bool is_final = true;
};

std::string place_name(int point, Heading heading) {
    if (point == rules::kBar) return "BAR";
    return point == rules::kOff ? "OFF" : std::to_string(screen_point(point, heading));
}

void draw_die(Canvas& canvas, Spot spot, int die, std::string_view move, Style style) {
    int column = canvas.write(spot.row, spot.column, "Roll", kFaint);
    column = canvas.write(spot.row, column, fmt::format(" {} ", die), style);
    column = canvas.write(spot.row, column + 1, "Move ", kFaint);
    canvas.write(spot.row, column, move);
}

void draw_block(Canvas& canvas, Spot spot, const TableView& view, Side side, Heading heading,
                const std::optional<Block>& block) {
    const int column = draw_checker_key(canvas, spot, view.letters, side);
    canvas.write(spot.row, column + 1,
                 side == view.me ? "You" : clipped(view.names[side], kBlockColumns - 4), kBold);
    if (!block) return;
    rules::Board board = block->board;
    for (const rules::Step step : block->play) {
        const bool hits = board.hits_on(step.to());
        board.move(step.from(), step.to());
        draw_die(canvas, {++spot.row, spot.column}, step.die(),
                 fmt::format("{}-{}{}", place_name(step.from(), heading),
                             place_name(step.to(), heading), hits ? " hit" : ""),
                 kBold);
    }
    for (const int die : dice_left(block->dice, block->play)) {
        draw_die(canvas, {++spot.row, spot.column}, die, "UNUSED",
                 block->is_final ? kBold : kAccent);
    }
}

std::optional<Block> block_of(const std::optional<record::Move>& move) {
    if (!move) return std::nullopt;
    return Block{move->before.board, move->before.dice.value(), move->play};
}

// The dice lie on the right half of the board, as they would on a real one.
void draw_dice(Canvas& canvas, const Area& board, const Block& block) {
    const std::vector<int> left = dice_left(block.dice, block.play);
    int column = board.column + board.columns * 81 / 100 - 2 * static_cast<int>(left.size());
    for (const int die : left) {
        const bool has_color = canvas.looks().color;
        const std::string face = has_color ? fmt::format(" {} ", die) : fmt::format("[{}]", die);
        column = 1 + canvas.write(board.row + board.rows / 2, column, face,
                                  has_color ? Style{Ink::black, Ink::accent} : kBold);
    }
}

void draw_commands(Canvas& canvas, int left, const std::vector<std::string>& commands) {
    const int count = static_cast<int>(commands.size());
    const Area box{last_row(canvas) - count - 2, left, count + 2, kBoxColumns};
    canvas.box(box, "");
    int row = box.row;
    for (const std::string& command : commands) {
        canvas.write(++row, left + 2, command);
        canvas.write(row, left + 2, command.substr(0, 1),
                     {Ink::accent, Ink::plain, true, false, true});
        canvas.on_click({row, left, 1, kBoxColumns},
                        Input::typed(static_cast<char32_t>(command.front())));
    }
}

// The latest matter most, so it is the earliest that give way.
void write_latest(Canvas& canvas, const Area& area, std::vector<std::string> texts,
                  std::string_view separator, Style style) {
    while (texts.size() > 1 &&
           std::ssize(wrapped(join(texts, separator), area.columns)) > area.rows) {
        texts.erase(texts.begin());
    }
    canvas.write_wrapped(area, join(texts, separator), style);
}

std::vector<std::string> lines_of(const std::string& text) {
    const std::vector<std::string_view> lines = split_lines(text);
    return {lines.begin(), lines.end()};
}

void draw_messages(Canvas& canvas, const TableView& view, int columns) {
    const Area sent = comment_area(canvas);
    const int top = board_area(canvas).bottom() + 1;
    const Area events{top, 0, sent.row - top, columns};
    write_latest(canvas, events, view.events, " ", {});
    if (!view.sent.empty()) canvas.write(sent.row, 0, "Sent", kFaint);
    write_latest(canvas, sent, lines_of(view.sent), " / ", kFaint);
    const Area received{sent.row + kCommentRows, sent.column, kCommentRows,
                        columns - kLabelColumns};
    if (!view.received.empty()) canvas.write(received.row, 0, "Rcvd", kFaint);
    write_latest(canvas, received, lines_of(view.received), " / ", kAccent);
}

void draw_invitation(Canvas& canvas, const TableView& view) {
    const Area board = board_area(canvas);
    const Area box{board.row, 1, board.rows, board.columns};
    canvas.fill(board);
    canvas.box(box, "Invitation");
    canvas.write_wrapped({box.row + 1, box.column + 2, box.rows - 2, box.columns - 4},
                         join(view.invitation, "\n \n"));
}

}  // namespace

BoardView board_at(const TableView& view, Moment moment) {
    BoardView board{view.position, view.me, view.heading, view.letters};
    const auto& play = view.last_plays[other(view.me)];
    if (!play) return board;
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
    return std::min(canvas.rows() - 1, board_area(canvas).bottom() + 9);
}

Area comment_area(const Canvas& canvas) {
    return {last_row(canvas) - 2 * kCommentRows, kLabelColumns, kCommentRows, kCommentColumns};
}

void draw_standing(Canvas& canvas, int column, const BoardView& board, bool is_permanent) {
    const rules::Position& position = board.position;
    const rules::Rules& rules = position.rules;
    const bool is_crawford_game = position.crawford == rules::Crawford::during;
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
        const int column =
            canvas.write(row, area.column,
                         padded(fmt::format("{:>2} {} {}", move.number, list.letters[move.side],
                                            record::brief(move)),
                                room),
                         is_current                 ? kReverse
                         : move.side == Side::first ? Style{}
                                                    : kFaint);
        canvas.write(row, column, sign, kAlarm);
        canvas.on_click({row, area.column, 1, area.columns}, {.key = Key::row, .index = index});
    }
}

void draw_table(Canvas& canvas, const TableView& view, const Overlay& overlay) {
    constexpr std::array<std::string_view, 3> kMoments{"Bef", "Aft", "Cur"};
    const Area board = board_area(canvas);
    const int side = board.right() + 3;
    const int right = std::max(kLeastColumns, side + kBlockColumns);
    canvas.title_bar(view.opponent, fmt::format("{}{}{:.8}  ? help", view.timing,
                                                view.timing.empty() ? "" : "  ", view.id));
    canvas.write(1, 1, kMoments.at(static_cast<std::size_t>(overlay.moment)),
                 overlay.moment == Moment::current ? kBold : kAccent);
    draw_standing(canvas, 6, overlay.board, view.is_permanent);
    canvas.write_before(1, right - 1, view.dice_assurance, {Ink::good});
    draw_board(canvas, overlay.board);

    std::optional<Block> mine = block_of(view.last_plays[view.me]);
    if (overlay.draft) {
        mine = Block{view.position.board, view.position.dice.value(), *overlay.draft, false};
        if (overlay.moment == Moment::current) draw_dice(canvas, board, *mine);
    }
    const Heading heading = overlay.board.heading;
    draw_block(canvas, {board.row, side}, view, other(view.me), reversed(heading),
               block_of(view.last_plays[other(view.me)]));
    draw_block(canvas, {board.row + kBlockRows + 1, side}, view, view.me, heading, mine);

    if (const int spare = canvas.columns() - right - 2;
        spare >= kLeastListColumns && !view.match.games.empty()) {
        const record::Game& game = view.match.games.back();
        draw_moves(canvas,
                   {board.row, right + 1, last_row(canvas) - board.row, std::min(spare, 40)},
                   {game, view.letters, static_cast<int>(game.moves.size())});
    }
    const int box = std::min(right, canvas.columns()) - kBoxColumns;
    draw_messages(canvas, view, box - 2);
    if (!view.invitation.empty()) draw_invitation(canvas, view);
    draw_commands(canvas, box, overlay.commands);
    canvas.write_wrapped({last_row(canvas), 0, 1, canvas.columns()}, overlay.last_line,
                         overlay.last_line_style);
}

}  // namespace ldb::tui
