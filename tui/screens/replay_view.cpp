#include "tui/screens/replay_view.h"

#include <algorithm>
#include <cmath>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "tui/table/table_drawing.h"
#include "words/game/moves.h"

namespace ldb::tui {
namespace {

using rules::Side;

constexpr int kWidestList = 44;

std::string signs_at(const Replay& replay, Place place) {
    const record::Move& move = *replay.move_at(place);
    std::string signs = move.illegal ? "!" : "";
    if (const auto opinion = replay.opinions.find(place); opinion != replay.opinions.end()) {
        signs.append(static_cast<std::size_t>(opinion->second.grade), '?');
    }
    if (!move.comments.empty() || replay.notes.contains(place)) signs += '+';
    if (replay.marks.contains(place)) signs += '*';
    return signs;
}

// The near player's chances through the game, as columns that fill from the bottom.
void draw_graph(Canvas& canvas, const Area& area, const Replay& replay, Place place) {
    constexpr std::array<std::string_view, 9> kEighths{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    constexpr std::array<std::string_view, 9> kPlain{" ", "_", "_", ".", ".", ":", ":", "#", "#"};
    const auto chance = [&](int move) {
        const double first = replay.opinions.at({place.game, std::max(move, 0)}).first_wins;
        return replay.near == Side::first ? first : 1 - first;
    };
    const Edition& edition = canvas.edition();
    const std::string name = clipped(replay.match.players[replay.near], area.columns - 10);
    const std::string player =
        fmt::format(fmt::runtime(edition.words.player_in_graph), fmt::arg("name", name),
                    fmt::arg("letter", replay.letters[replay.near]));
    canvas.write(area.row, area.column,
                 fmt::format("{} wins {:.0f}%", player, 100 * chance(place.move)), kFaint);
    const int moves = static_cast<int>(replay.game_at(place).moves.size());
    const int height = area.rows - 1;
    for (int column = 0; column < area.columns; ++column) {
        const int first = column * moves / area.columns;
        const int last = std::max(first, (column + 1) * moves / area.columns - 1);
        const bool is_here = place.move >= first && place.move <= last;
        const auto eighths =
            static_cast<int>(std::lround(chance(is_here ? place.move : last) * 8 * height));
        for (int level = 0; level < height; ++level) {
            const auto part = static_cast<std::size_t>(std::clamp(eighths - 8 * level, 0, 8));
            const bool is_cursor = is_here && part == 0;
            canvas.write(area.bottom() - level, area.column + column,
                         is_cursor ? canvas.glyph("│", "|")
                                   : canvas.glyph(kEighths.at(part), kPlain.at(part)),
                         {is_here ? Ink::gold : edition.inks.graph, edition.inks.graph_ground});
        }
        canvas.on_click({area.row, area.column + column, area.rows, 1},
                        {.key = Key::row, .index = last});
    }
}

BoardView board_at(const Canvas& canvas, const Replay& replay, Place place, Showing showing) {
    BoardView board{replay.position_at(place), replay.near, Heading::down, replay.letters,
                    Numbering::mine};
    const record::Move* move = replay.move_at(place);
    if (move == nullptr) return board;
    const Edition::Board& look = canvas.edition().board;
    if (move->side != replay.near) {
        // Their own numbers help in working out the other player's move.
        board.numbering = showing == Showing::question ? Numbering::theirs : look.far_numbering;
    }
    if (showing == Showing::question) {
        board.position = replay.decision_at(place);
        board.show_roll(board.position);
        return board;
    }
    board.highlight_difference(move->before.turn, move->board_after, move->before.board);
    if (look.keeps_played_dice) board.show_roll(move->before);
    return board;
}

std::string question_at(const Replay& replay, Place place) {
    const rules::Position position = replay.decision_at(place);
    const std::string& who = replay.match.players[replay.move_at(place)->side];
    return (position.dice      ? fmt::format("{} has {} to play", who, position.dice->spoken())
            : position.doubled ? who + " has been doubled"
                               : who + " is on roll, and may double") +
           ", and went wrong. What would you do?";
}

void draw_players(Canvas& canvas, const Area& area, const Replay& replay,
                  const rules::Position& position) {
    int row = area.row;
    for (const Side player : {other(replay.near), replay.near}) {
        const std::string pips = canvas.edition().parts.standing_has_pips
                                     ? ""
                                     : ' ' + count_of(position.board_of(player).mine.pips(), "pip");
        const int column = draw_checker_key(canvas, {row, area.column}, replay.letters, player);
        const int end = canvas.write(
            row, column + 1,
            clipped(replay.match.players[player], area.columns - 4 - columns_of(pips)), kBold);
        canvas.write(row++, end, pips, kFaint);
    }
}

}  // namespace

const record::Game& Replay::game_at(Place place) const {
    return match.games.at(static_cast<std::size_t>(place.game));
}

const record::Move* Replay::move_at(Place place) const {
    return place.move < 0 ? nullptr
                          : &game_at(place).moves.at(static_cast<std::size_t>(place.move));
}

rules::Position Replay::position_at(Place place) const {
    const record::Move* move = move_at(place);
    return move == nullptr ? game_at(place).start : record::position_after(*move);
}

rules::Position Replay::decision_at(Place place) const {
    const record::Move* move = move_at(place);
    if (move == nullptr) return game_at(place).start;
    rules::Position position = move->before;
    const auto opinion = opinions.find(place);
    if (opinion != opinions.end() && opinion->second.is_cube_error) position.dice.reset();
    return position;
}

std::string Replay::story_at(Place place) const {
    const record::Game& game = game_at(place);
    const record::Move* move = move_at(place);
    std::vector<std::string> lines{move == nullptr
                                       ? fmt::format("Game {} begins.", place.game + 1)
                                       : words::narrate(*move, match.players[move->side])};
    if (game.outcome && place.move + 1 == std::ssize(game.moves)) {
        lines.back() += ' ' + words::narrate(*game.outcome, match.players[game.outcome->winner]);
    }
    if (const auto problem = problems.find(place); problem != problems.end()) {
        lines.push_back(problem->second);
    }
    if (const auto opinion = opinions.find(place);
        opinion != opinions.end() && !opinion->second.text.empty()) {
        lines.push_back(opinion->second.text);
    }
    if (move != nullptr) {
        for (const auto& [author, text] : move->comments) {
            lines.push_back(author ? fmt::format("{}: {}", match.players[*author], text) : text);
        }
    }
    if (const auto note = notes.find(place); note != notes.end()) {
        lines.push_back("Note: " + note->second);
    }
    return join(lines, "\n");
}

void draw_replay(Canvas& canvas, const Replay& replay, Place place, Showing showing) {
    const record::Game& game = replay.game_at(place);
    const BoardView view = board_at(canvas, replay, place, showing);
    canvas.title_bar(replay.title, fmt::format("game {} of {}  ? help", place.game + 1,
                                               replay.match.games.size()));
    canvas.edition().parts.draw_standing(canvas, 1, view, false);
    draw_board(canvas, view);

    const Area board = board_area(canvas);
    const int side = board.right() + 2;
    const int width = std::min(kWidestList, canvas.columns() - side);
    const int row = 3;
    draw_players(canvas, {1, side, 2, width}, replay, view.position);
    MoveList list{game, replay.letters, place.move};
    for (int move = 0; move < std::ssize(game.moves); ++move) {
        list.signs.push_back(signs_at(replay, {place.game, move}));
    }
    if (showing == Showing::question) list.hidden_from = place.move;
    draw_moves(canvas, {row + 1, side, board.bottom() - row, width}, list);

    Area story{board.bottom() + 1, 0, last_row(canvas) - board.bottom() - 1, side + width};
    // A demonstration plays on past what has been evaluated.
    if (replay.opinions.contains({place.game, static_cast<int>(game.moves.size()) - 1})) {
        draw_graph(canvas, {story.row, side, story.rows, width}, replay, place);
        story.columns = side - 2;
    }
    canvas.write_wrapped(
        story, showing == Showing::question ? question_at(replay, place) : replay.story_at(place));
}

}  // namespace ldb::tui
