#include "tui/table/text_screens.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "rules/ids.h"
#include "tui/table/messages.h"

namespace ldb::tui {
namespace {

constexpr int kFaces = 6;
constexpr int kHalfPage = 38;
constexpr int kLongestBar = 24;

struct DiceCounts {
    std::array<int, kFaces> faces{};
    int rolls = 0;
    int doubles = 0;
    int pips = 0;

    void add(rules::Dice dice) {
        for (const int die : {dice.high(), dice.low()}) {
            ++faces.at(static_cast<std::size_t>(die - 1));
        }
        ++rolls;
        doubles += dice.is_double() ? 1 : 0;
        pips += (dice.high() + dice.low()) * dice.steps() / 2;
    }
};

std::vector<std::string> column_of(const std::string& name, const DiceCounts& counts, int most) {
    std::vector<std::string> lines{name, ""};
    int face = 0;
    for (const int count : counts.faces) {
        lines.push_back(fmt::format(
            "{} {:>4} {}", ++face, count,
            std::string(static_cast<std::size_t>((count * kLongestBar + most - 1) / most), '#')));
    }
    const double rolls = std::max(1, counts.rolls);
    lines.insert(lines.end(), {"", fmt::format("Rolls        {}", counts.rolls),
                               fmt::format("Doubles      {} ({:.1f}%)", counts.doubles,
                                           100 * counts.doubles / rolls),
                               fmt::format("Pips a roll  {:.2f}", counts.pips / rolls)});
    return lines;
}

}  // namespace

Page control_help() {
    return {"Help",
            "  i  Invert the board, on this screen only\n"
            "  r  Resend your last move, and ask for any that were lost\n"
            "  a  Give this opponent another alias\n"
            "  e  End a permanent series after the game or match in play\n"
            "  l  Leave the table, forfeiting what is unfinished\n"
            "  n  Next table\n  %  Dice statistics\n  q  Quit\n"};
}

Page replay_help() {
    return {"Help",
            "Right, Left      a move forward or back\n"
            "PgDn, PgUp       a game forward or back (also ] and [)\n"
            "Home, End        the start, clearing all marks (also 0), or the end\n"
            "m, g             go to a move, or a game, by number\n"
            "a, F3            auto-play\n"
            "i, F2            invert the board\n"
            "Space, j, c      mark this move, jump to the next mark, clear the marks\n"
            "n, p             add a note, or a private one that is never exported\n"
            "Enter            this move's comments in full, and the position's IDs\n"
            "e                evaluate the match: best plays, ratings and a graph\n"
            "b                stop before the next blunder; Right then shows the answer\n"
            "o                only one player's blunders, or both\n"
            "l, r             the candidates on the board, or a rollout of them\n"
            "k                keep this decision as a problem for the drill\n"
            "t                take over: play on from here against the computer\n"
            "%, h, q          dice statistics, this help (also F1), leave (also Escape)\n\n"
            "In the move list: * marked, + has a comment, ! illegal, ? error, ?? blunder.\n"
            "A move is written from the side of the player who made it.\n"};
}

Page table_list_help() {
    return {"Help",
            "Up, Down, Enter  choose a table and open it (also k, j and a click)\n"
            "/                show only the tables with some text; Escape shows all again\n"
            "n                start a new table, with a friend or the computer\n"
            "v                replay the chosen table\n"
            "d                drill your errors\n"
            "p                your progress\n"
            "q, Escape        go back\n\n"
            "The tables that wait for you come first, in bold.\n"
            "Score and pips have yours first. The time left is your own.\n"};
}

Page drill_help() {
    return {"Help",
            "Each problem is a position in which you went wrong, or one that you kept.\n"
            "Enter a play as in a game, or answer a cube question with one of its keys.\n\n"
            "  u  Undo a step      g  Give up, and see the answer\n"
            "  v  Open its match   x  Retire it, so that it never comes again\n"
            "  n  Next problem     q  Quit\n\n"
            "After an answer, Up and Down put each candidate on the board, and l lists\n"
            "them all, with a rollout if you like. w shows the whole of a long note.\n\n"
            "A problem comes back after ten minutes if you were wrong, after a day or\n"
            "more if you were close, and ever more rarely as you keep getting it right.\n"};
}

Page event_help() {
    return {"Help",
            "s, t, Tab        the standings, or the tables (also Left and Right)\n"
            "Up, Down         scroll by a line, or choose a table (also k and j)\n"
            "PgUp, PgDn       by a page (also b and Space)\n"
            "Home, End        to the top or the bottom (also < and >)\n"
            "Enter            the board of the chosen table, and its moves\n"
            "m                to your own line, or your next table\n"
            "n, p             the next or the previous event\n"
            "q, Escape        leave\n\n"
            "Your own lines are marked. A place with = is shared.\n"
            "The screen follows the mail that any ldb of yours takes in.\n"};
}

Page dice_statistics(const record::Match& match) {
    rules::BySide<DiceCounts> counts;
    for (const record::Game& game : match.games) {
        for (const record::Move& move : game.moves) {
            if (move.action == record::Action::play) {
                counts[move.side].add(move.before.dice.value());
            }
        }
    }
    const int most =
        std::max({1, std::ranges::max(counts.first.faces), std::ranges::max(counts.second.faces)});
    const auto left = column_of(match.players.first, counts.first, most);
    const auto right = column_of(match.players.second, counts.second, most);
    std::string text;
    for (std::size_t i = 0; i < left.size(); ++i) {
        text += padded(left[i], kHalfPage) + clipped(right[i], kHalfPage) + '\n';
    }
    return {"Dice statistics",
            text + "\nFair dice give 16.7% doubles and 8.17 pips a roll in the long run.\n"};
}

std::string describe_ids(const rules::Position& position) {
    return fmt::format("Position ID  {}\nMatch ID     {}\n{}\n", rules::position_id(position.board),
                       rules::match_id(position), rules::xgid(position));
}

Page table_details(const TableView& view, const std::vector<std::string>& notices, Layout layout) {
    std::string text;
    for (const std::string& notice : notices) {
        if (!repeats_message(view, notice)) text += notice + "\n\n";
    }
    text += fmt::format("{}\nTable {}\nDice: {}\n\n{}", view.opponent, view.id, view.dice_assurance,
                        describe_ids(view.position));
    for (const auto* lines : {&view.invitation, &view.events}) {
        if (!lines->empty()) text += '\n' + join(*lines, "\n") + '\n';
    }
    return {"Details", text + layout.edition->words.what_was_said(view)};
}

}  // namespace ldb::tui
