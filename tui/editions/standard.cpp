// The standard screen. The table at the end names its parts.

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "rules/legal_plays.h"
#include "rules/notation.h"
#include "tui/board/board_look.h"
#include "tui/edition.h"
#include "tui/entry/checker_first_editor.h"
#include "tui/screens/game_commands.h"
#include "tui/table/messages.h"
#include "tui/table/table_drawing.h"
#include "tui/terminal/palette.h"

namespace ldb::tui {
namespace {

using rules::Verb;

std::vector<BoxCommand> standard_commands(const TableView& view) {
    const bool moves = view.allows(Verb::move);
    CommandList list;
    list.add(moves, {{"Send", {Key::enter}}, "Undo"});
    list.add(moves && !view.position.dice.value().is_double(), {"Swap dice"});
    list.add(view.allows(Verb::roll), {"Roll"});
    list.add(view.allows(Verb::offer_double), {"Double"});
    list.add(view.allows(Verb::take), {"Take", "Pass"});
    list.add(view.allows(Verb::accept) || view.allows(Verb::agree), {"Accept", "Decline"});
    list.add(view.allows(Verb::resend), {"Mail again"});
    list.add(!view.is_open && has_finished_game(view),
             {"Errors", "Drill", {"Web page", Input::typed('x')}});
    list.add(view.may_play_again, {"Play again"});
    list.add(view.is_open && view.last_plays[other(view.me)], {{"Last move", {Key::tab}}});
    list.add(view.is_computer && view.is_open,
             {{"Hint", Input::typed('g')}, {"Take back", Input::typed('z')}});
    list.add(!view.is_computer && view.length > 1, {"Write"});
    list.add(view.allows(Verb::resign), {"Concede"});
    list.add(!view.is_open || view.allows(Verb::resend), {{"Replay", Input::typed('v')}});
    list.add((!view.is_computer && view.is_open) || view.tables_ahead > 0, {"Next game"});
    list.add(true, {{"Tables", Input::typed('l')}, "Quit"});
    return list.commands;
}

std::vector<Binding> standard_keys() {
    return {{' ', Verb::roll},
            {'t', Verb::take},
            {'p', Verb::pass},
            {'z', Request::Kind::take_back},
            {'e', Request::Kind::errors},
            {'x', Request::Kind::page},
            {'d', Request::Kind::drill},
            {Key::enter, Action::send_play},
            {Key::tab, Action::next_board}};
}

std::unique_ptr<TurnEditor> standard_editor(const rules::Position& position, Heading /*heading*/,
                                            Home home) {
    return std::make_unique<CheckerFirstEditor>(position, home);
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

// Nothing is green, and the checkers differ in brightness from each other and from the board.
// The accent and the faint ink are as far from black as from white, to be read on either.
constexpr Palette kStandardPalette{
    .rich = {kOwnColor, 235, 94, 240, 24, 203, 230, 16, 130, 243, 124, 243, 237, 233, 221},
    .basic = {kOwnColor, kBlack, kYellow, kCyan, kBlue, kRed, kWhite, kBlack, kOwnColor, kOwnColor,
              kRed, kOwnColor, kBlue, kBlack, kWhite}};

ColorPair standard_colors(const Style& style, int colors) {
    if (style.ground == Ink::plain) {
        // No red can be read on both black and white, so an alarm brings its own ground.
        if (style.text == Ink::alarm) return kStandardPalette.pair(Ink::ivory, Ink::alarm, colors);
        if (style.text == Ink::accent && !style.underline) return {};
    }
    if (colors < kRichColors && style.ground == Ink::frame && style.text == Ink::ivory) {
        return kStandardPalette.pair(Ink::black, Ink::frame, colors);
    }
    return kStandardPalette.pair(style.text, style.ground, colors);
}

// Each player rolls on the half of the board that is on their right.
int centre_for(const BoardDrawing& board, rules::Side side) {
    const BoardGeometry& at = board.at;
    const bool is_home = (side == board.view.me) == at.is_mirrored;
    return std::max(at.slot_of(is_home ? 3 : 9).column, at.slot_of(is_home ? 4 : 10).column);
}

// The cube is on the bar until it is offered, and the dice lie before their player.
void furnish_like_a_real_board(const BoardDrawing& board) {
    const BoardGeometry& at = board.at;
    const rules::Position& position = board.view.position;
    if (position.doubled) {
        board.look.cube({at.middle(), centre_for(board, other(position.turn)) - 1, 1, 3},
                        2 * position.cube.value);
    } else {
        board.look.cube({board.cube_row(at.checker_rows > 2 ? 1 : 0), at.bar(), 1, at.pitch},
                        position.cube.value);
    }
    for (const Area& die : board.lay_dice(centre_for(board, board.view.roller))) {
        board.canvas.on_click(die, {Key::dice});
    }
}

std::string key_name(const Input& input) {
    if (input.key == Key::enter) return "Enter";
    if (input.key == Key::tab) return "Tab";
    return input.letter() == ' ' ? "Space" : std::string{input.letter()};
}

void draw_key_and_name(Canvas& canvas, Spot spot, const BoxCommand& command) {
    canvas.write_before(spot.row, spot.column + 7, key_name(command.key), kBold);
    canvas.write(spot.row, spot.column + 8, command.name);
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
    if (rules.beavers) parts.emplace_back("beavers");
    return join(parts, ", ");
}

void draw_standing_in_words(Canvas& canvas, int column, const BoardView& board, bool is_permanent) {
    canvas.write(1, column, rules_in_words(board.position, board.me, is_permanent),
                 {.bold = board.position.crawford == rules::Crawford::during});
}

void draw_moment_in_words(Canvas& canvas, const TableView& view, const Overlay& overlay) {
    if (overlay.moment == Moment::current) {
        return draw_standing_in_words(canvas, 1, {overlay.board.position, view.me},
                                      view.is_permanent);
    }
    canvas.write(1, 0,
                 overlay.moment == Moment::before ? " Before their move " : " After their move ",
                 kReverse);
}

void draw_notation(Canvas& canvas, Spot spot, const BlockPlay& roll) {
    const int column = canvas.write(spot.row, spot.column, roll.dice.spoken(), kBold) + 2;
    const Area room{spot.row, column, 2, std::min(canvas.columns() - column, kBlockColumns)};
    if (!roll.play.empty()) {
        canvas.write_wrapped(room, notation(roll.board, roll.play),
                             roll.is_final ? Style{} : kBold);
    } else {
        canvas.write_wrapped(
            room, legal_plays(roll.board, roll.dice).empty() ? "no move" : "to play", kFaint);
    }
}

std::string points_and_pips(const rules::Position& position, rules::Side side) {
    const rules::Board board = position.board_of(side);
    std::string text = count_of(board.mine.pips(), "pip");
    if (const int more = board.mine.pips() - board.theirs.pips(); more != 0)
        text += fmt::format(" ({:+})", more);
    const int away = position.rules.match_length - position.score[side];
    if (position.rules.match_length > 0)
        return away > 0 ? fmt::format("{}, {} away", text, away) : text;
    return position.score == rules::Score{} ? text
                                            : text + ", " + count_of(position.score[side], "point");
}

void draw_block_in_notation(Canvas& canvas, Spot spot, const BoardView& board,
                            const MoveBlock& block) {
    const int column = draw_name(canvas, spot, board, block);
    canvas.write(spot.row + 1, column, points_and_pips(board.position, block.side), kFaint);
    if (block.roll) draw_notation(canvas, {spot.row + 2, column}, *block.roll);
}

int draw_move_with_checker(Canvas& canvas, Spot spot, const MoveLine& line) {
    const int number = line.move.number;
    const int end = canvas.write(spot.row, spot.column, line.text, {.reverse = line.is_current});
    canvas.write(spot.row, spot.column, fmt::format("{:>2}", number),
                 line.is_current ? kReverse : kFaint);
    draw_checker_dot(canvas, {spot.row, spot.column + (number > 99 ? 4 : 3)}, line.letters,
                     line.move.side);
    return end;
}

constexpr int kSpeakerColumns = 14;

struct ShownRemark {
    std::string text;
    Style style;
};

// As near as tells it from the present turn.
std::string moment_of(const session::Remark& remark, const TableView& view) {
    const auto& games = view.match.games;
    if (games.empty()) return "";
    if (remark.game == 0) return " (at the start)";
    return remark.game < std::ssize(games) || (view.is_open && games.back().outcome)
               ? fmt::format(" (game {})", remark.game)
               : fmt::format(" (move {})", remark.move);
}

// The latest first, and no more than that.
std::vector<ShownRemark> latest_remarks(const TableView& view, int most) {
    std::vector<ShownRemark> remarks;
    for (auto said = view.conversation.rbegin();
         said != view.conversation.rend() && std::ssize(remarks) < most; ++said) {
        const bool is_mine = said->author == view.me;
        const bool is_new = !is_mine && contains(view.received, said->text);
        remarks.push_back(
            {fmt::format("{}{}: {}",
                         is_mine ? "You" : clipped(view.names[said->author], kSpeakerColumns),
                         moment_of(*said, view), said->text),
             is_new ? kBold : kFaint});
    }
    return remarks;
}

// The events take the rows that they need, but leave some for whatever has been said.
void draw_conversation(Canvas& canvas, const Area& area, const TableView& view,
                       const std::string& unsent) {
    std::vector<ShownRemark> remarks = latest_remarks(view, area.rows);
    if (!unsent.empty()) remarks.insert(remarks.begin(), {"With your move: " + unsent, {}});
    const auto rows_of = [&](const std::string& text) {
        return static_cast<int>(wrapped(text, area.columns).size());
    };
    const int event_rows = std::clamp(rows_for_events(view, area.columns), 1,
                                      remarks.empty() ? area.rows : area.rows / 2);
    write_events(canvas, {area.row, area.column, event_rows, area.columns}, view);
    const int top = area.row + event_rows + (area.rows > 6 ? 1 : 0);
    int room = area.bottom() + 1 - top;
    std::size_t count = 0;
    while (count < remarks.size() && (count == 0 || rows_of(remarks[count].text) <= room)) {
        room -= rows_of(remarks[count++].text);
    }
    for (int row = top; count > 0;) {
        const ShownRemark& remark = remarks[--count];
        row += canvas.write_wrapped({row, area.column, area.bottom() + 1 - row, area.columns},
                                    remark.text, remark.style);
    }
}

Area comment_area_at_foot(const Area& messages) {
    return {messages.bottom() + 1 - kCommentRows, messages.column + kLabelColumns, kCommentRows,
            messages.columns - kLabelColumns};
}

std::string whole_conversation(const TableView& view) {
    std::string text;
    for (const auto& [author, words, game, move, day] : view.conversation) {
        text +=
            fmt::format("\n{} ({}{}): {}", author == view.me ? "You" : view.names[author],
                        game == 0 ? "at the start" : fmt::format("game {}, move {}", game, move),
                        day.empty() ? "" : ", " + day, words);
    }
    return text;
}

std::string waiting_and_dice(const TableView& view) {
    std::vector<std::string> parts{view.dice_remark};
    if (view.open_tables > 1)
        parts.push_back(fmt::format("{} of {} waiting", view.waiting_tables, view.open_tables));
    std::erase(parts, "");
    return join(parts, "; ");
}

}  // namespace

constexpr Edition kStandardEdition{
    .controls = {.commands = standard_commands,
                 .keys = standard_keys,
                 .drill_answer_keys = "",
                 .make_turn_editor = standard_editor,
                 .takes_notation = true,
                 .can_drag = true,
                 .asks_for_comment = false,
                 .list_is_home = true},
    .words = {.help = standard_help,
              .what_was_said = whole_conversation,
              .corner = waiting_and_dice,
              .take = "Take",
              .pass = "Pass",
              .how_to_roll = "Space or r rolls",
              .how_to_send_hint = "Enter sends it",
              .how_to_see_next_board = "Tab shows the next board.",
              .no_other_game = "no other game is open. l lists the tables, and starts new ones.",
              .alias_command = "Alias",
              .keys_after_evaluation =
                  "Arrows step  b next blunder  l candidates  t take over  ? help  q leave",
              .player_in_graph = "{name}"},
    .measures = {.box_columns = 20,
                 .block_rows = 4,
                 .rows_below_board = 13,
                 .message_margin = 1,
                 .least_list_beside = 28,
                 .widest_list_below = 40},
    .colors_of = standard_colors,
    .inks = {.guidance = Ink::plain, .graph = Ink::dark_point, .graph_ground = Ink::felt},
    .board = {.has_shapes = true,
              .follows_heading = false,
              .keeps_played_dice = true,
              .far_numbering = Numbering::mine,
              .cube_margin = 0,
              .furnish = furnish_like_a_real_board},
    .parts = {.draw_command = draw_key_and_name,
              .draw_moment = draw_moment_in_words,
              .draw_standing = draw_standing_in_words,
              .standing_has_pips = false,
              .draw_block = draw_block_in_notation,
              .draw_move = draw_move_with_checker,
              .draw_messages = draw_conversation,
              .comment_area = comment_area_at_foot}};

}  // namespace ldb::tui
