#include "tui/table/text_screens.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "rules/ids.h"
#include "tui/table/messages.h"

namespace ldb::tui {
namespace {

using rules::Verb;

constexpr int kFaces = 6;
constexpr int kHalfPage = 38;
constexpr int kLongestBar = 24;

std::string help_for_state(const TableView& view) {
    if (view.allows(Verb::move)) {
        return "Type a die and then the point to move from: 5 12 plays a 5 from point 12.\n"
               "Where 1 or 2 could start a longer number, Enter ends it.\n"
               "A die alone enters from the bar, and o bears off.\n"
               "Or choose a marked checker and its target with the arrows and Enter, or click.\n"
               "  s  Send the play        u  Undo a step        r  Reset the turn\n"
               "  c  Concede: offer to resign\n";
    }
    if (view.allows(Verb::roll)) {
        return fmt::format("  r  Roll the dice\n{}  c  Concede: offer to resign\n",
                           view.allows(Verb::offer_double)
                               ? "  d  Double the stakes; after rolling it is too late\n"
                               : "");
    }
    if (view.allows(Verb::take)) {
        return "  a  Accept: take the cube and play on\n  d  Decline: pass, and lose the game\n";
    }
    if (view.allows(Verb::agree)) {
        return "  a  Accept the resignation and win\n  d  Decline it and play on\n";
    }
    if (view.allows(Verb::accept)) return "  a  Accept the invitation\n  d  Decline it\n";
    if (view.allows(Verb::resend)) {
        return "The table waits for your opponent; their move appears when it arrives.\n"
               "  m  Mail your last move again, and ask for any of theirs that were lost\n";
    }
    return capitalized(view.status) + ".\n" +
           (view.may_play_again ? "  p  Play again: a new table with the same rules\n" : "");
}

std::string standard_help(const TableView& view) {
    return std::string{
               "You move from 24 down to 1. Nothing is final until you press Enter.\n"
               "  24/18 13/11  Type the move; also bar/22, 6/off and 8/5(2)\n"
               "  24           A point alone moves its checker by the first die;\n"
               "               b enters from the bar, and o bears off\n"
               "  5            An empty point is made, if just one play makes it\n"
               "  Click, or use the arrows and Enter, to choose those; or drag a checker\n"
               "  s  Swap the dice        u  Undo a step        r  Reset the turn\n\n"
               "  r  Roll (or Space)      d  Double             c  Concede\n"
               "  t  Take a double        p  Pass it          Tab  Their last move\n"} +
           (view.is_computer
                ? "  g  Hint                 z  Take back a move   !  Tutor on or off\n"
                : "  w  Write a comment      m  Mail again         n  Next game\n") +
           "  l  Tables, or a new one v  Replay             k  Name this table\n"
           "  i  IDs and messages     %  Dice statistics    q  Quit; nothing is lost\n\n"
           "After a game: e shows the errors, and x writes them as a web page.\n"
           "At a finished table: d drills your errors, and p plays again.\n\n"
           "  :  Type a command: beaver, last (of a series), leave, say TEXT, autoroll,\n"
           "     greedy (ldb plays out your race), extend DAYS, claim or abandon.\n";
}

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

Page game_help(const TableView& view, Layout layout) {
    if (layout.is_standard()) return {"Help", standard_help(view)};
    return {"Help",
            help_for_state(view) +
                "\n  b  Board: before their last move, after it, and current\n"
                "  n  Next game            l  List of tables     q  Quit; nothing is lost\n"
                "  v  View the replay      %  Dice statistics    i  IDs and full messages\n"
                "  k  Keep under a name    " +
                (view.is_computer ? "g  Get a hint         t  Take back your last move\n"
                                  : "w  Write to your opponent\n") +
                "\n  :  Type a command, which acts at once: a play such as 24/18 13/11, numbered\n"
                "     from your side as the board then shows, or roll, double, take, pass,\n"
                "     beaver, resign, agree, refuse, resend, last (of a series) or leave;\n"
                "     greedy (ldb plays out your race); extend DAYS, claim or abandon.\n\n"
                "Flags: J Jacoby, C Crawford (lit in that game), E European, P permanent.\n"};
}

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
            "n                add a note to this move\n"
            "p                add a private note, which is never replayed or exported\n"
            "Enter            this move's comments in full, and the position's IDs\n"
            "e                evaluate the match: best plays, ratings and a graph\n"
            "b                stop before the next blunder; Right then shows the answer\n"
            "o                only one player's blunders, or both\n"
            "l, r             list the candidates with their chances, or roll them out\n"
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
            "Score and pips have yours first. The time left is that of the running clock.\n"};
}

Page drill_help() {
    return {"Help",
            "Each problem is a position in which you went wrong. Enter a play as in a\n"
            "game, and press Enter; or answer a cube question with one of its two keys.\n\n"
            "  u  Undo a step      g  Give up, and see the answer\n"
            "  n  Next problem     q  Quit\n\n"
            "After an answer, Up and Down put each candidate on the board.\n\n"
            "A problem comes back after ten minutes if you were wrong, after a day or\n"
            "more if you were close, and ever more rarely as you keep getting it right.\n"};
}

Page event_help() {
    return {"Help",
            "s, t, Tab        the standings, or the tables (also Left and Right)\n"
            "Up, Down         scroll by a line (also k and j)\n"
            "PgUp, PgDn       by a page (also b and Space)\n"
            "Home, End        to the top or the bottom (also < and >)\n"
            "m                to your own line, or your next table\n"
            "n, p             the next or the previous event\n"
            "q, Escape        leave\n\n"
            "Your own lines are marked. A place with = is shared.\n"};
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
    text += fmt::format("{}\nTable {}\n\n{}", view.opponent, view.id, describe_ids(view.position));
    for (const auto* lines : {&view.invitation, &view.events}) {
        if (!lines->empty()) text += '\n' + join(*lines, "\n") + '\n';
    }
    if (layout.is_standard()) {
        for (const auto& [author, words] : view.conversation) {
            text += fmt::format("\n{}: {}", author == view.me ? "You" : view.names[author.value()],
                                words);
        }
        return {"Details", text};
    }
    if (!view.sent.empty()) text += "\nYou said: " + view.sent + '\n';
    if (!view.received.empty()) {
        text += fmt::format("\n{} said: {}\n", view.names[other(view.me)], view.received);
    }
    return {"Details", text};
}

}  // namespace ldb::tui
