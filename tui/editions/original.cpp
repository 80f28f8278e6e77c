// The screen of 1993, which must stay as it was released. The table at the end names its parts.

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "rules/legal_plays.h"
#include "tui/board/board_look.h"
#include "tui/edition.h"
#include "tui/entry/die_first_editor.h"
#include "tui/screens/game_commands.h"
#include "tui/screens/replay_screen.h"
#include "tui/table/messages.h"
#include "tui/table/table_drawing.h"
#include "tui/terminal/palette.h"

namespace ldb::tui {
namespace {

using rules::Verb;

std::vector<BoxCommand> original_commands(const TableView& view) {
    CommandList list;
    list.add(view.allows(Verb::move), {"Reset", "Send", "Undo"});
    list.add(view.allows(Verb::roll), {"Roll"});
    list.add(view.allows(Verb::offer_double), {"Double"});
    list.add(view.allows(Verb::accept) || view.allows(Verb::take) || view.allows(Verb::agree),
             {"Accept", "Decline"});
    list.add(view.allows(Verb::resend), {"Mail again"});
    list.add(view.may_play_again, {"Play again"});
    list.add(view.invitation.empty(), {"Board"});
    list.add(true, {"Next Game"});
    list.add(view.allows(Verb::resign), {"Concede"});
    list.add(view.is_computer && view.is_open, {"Get hint"});
    list.add(view.is_computer && view.is_open && !view.allows(Verb::take), {"Take back"});
    list.add(!view.is_open || view.allows(Verb::resend), {"View replay", "List tables"});
    list.add(!view.is_computer && view.length > 1, {"Write"});
    list.add(list.commands.size() < 8, {"Quit"});
    return list.commands;
}

std::vector<Binding> original_keys() {
    return {{'a', Verb::take},
            {'d', Verb::pass},
            {'t', Request::Kind::take_back},
            {'t', Action::explain_take},
            {'s', Action::send_play}};
}

std::unique_ptr<TurnEditor> original_editor(const rules::Position& position, Heading heading,
                                            Home /*home*/) {
    return std::make_unique<DieFirstEditor>(position, heading);
}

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

std::string original_help(const TableView& view) {
    return help_for_state(view) +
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
           "Flags: J Jacoby, C Crawford (lit in that game), E European, P permanent.\n";
}

constexpr Palette kOriginalPalette{
    .rich = {kOwnColor, 235, 94, 101, 23, 160, 230, 16, 214, 245, 203, 71, 238, 235, 214},
    .basic = {kOwnColor, kBlack, kYellow, kGreen, kBlue, kRed, kWhite, kBlack, kYellow, kOwnColor,
              kRed, kGreen, kBlue, kBlack, kYellow}};

ColorPair original_colors(const Style& style, int colors) {
    return kOriginalPalette.pair(style.text, style.ground, colors);
}

// The arrows for my direction, and the word on the bar.
void paint_signs(const BoardDrawing& board) {
    Canvas& canvas = board.canvas;
    const BoardGeometry& at = board.at;
    const Half start = board.home[other(board.view.me)];
    for (const Half half : {Half::top, Half::bottom}) {
        const std::string_view arrow =
            half == start ? canvas.glyph("──▶", "-->") : canvas.glyph("◀──", "<--");
        canvas.write(at.row_of(half, -2), at.tray() - 3, arrow, kFaint);
        const std::string_view turn =
            start == Half::bottom ? canvas.glyph("↑", "^") : canvas.glyph("↓", "v");
        canvas.write(at.row_of(half, -2), at.area().right(), turn, kFaint);
    }
    const bool has_contact = board.view.position.board_of(board.view.me).has_contact();
    canvas.write(at.middle(), at.bar(),
                 fmt::format("{:^{}}", has_contact ? "BAR" : "---", at.pitch),
                 {Ink::light_point, Ink::felt});
}

// The cube is in the margin, and the dice have one place.
void furnish_like_a_diagram(const BoardDrawing& board) {
    paint_signs(board);
    board.look.cube({board.cube_row(1), 0, 1, board.at.margin}, board.view.position.cube.value);
    board.lay_dice(board.at.area().columns * 81 / 100);
}

void draw_name_with_initial(Canvas& canvas, Spot spot, const BoxCommand& command) {
    canvas.write(spot.row, spot.column + 2, command.name);
    canvas.write(spot.row, spot.column + 2, command.name.substr(0, 1),
                 {.text = Ink::accent, .bold = true, .underline = true});
}

void draw_standing_in_flags(Canvas& canvas, int column, const BoardView& board, bool is_permanent) {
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

void draw_moment_in_brief(Canvas& canvas, const TableView& view, const Overlay& overlay) {
    constexpr std::array<std::string_view, 3> kBrief{"Bef", "Aft", "Cur"};
    canvas.write(1, 1, kBrief.at(static_cast<std::size_t>(overlay.moment)),
                 overlay.moment == Moment::current ? kBold : kAccent);
    draw_standing_in_flags(canvas, 6, overlay.board, view.is_permanent);
}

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

// A line for each die, in the screen's numbers.
void draw_steps(Canvas& canvas, Spot spot, Heading heading, const BlockPlay& roll) {
    rules::Board board = roll.board;
    for (const rules::Step step : roll.play) {
        const bool hits = board.hits_on(step.to());
        board.move(step.from(), step.to());
        draw_die(canvas, {spot.row++, spot.column}, step.die(),
                 fmt::format("{}-{}{}", place_name(step.from(), heading),
                             place_name(step.to(), heading), hits ? " hit" : ""),
                 kBold);
    }
    for (const int die : dice_left(roll.dice, roll.play)) {
        draw_die(canvas, {spot.row++, spot.column}, die, "UNUSED", roll.is_final ? kBold : kAccent);
    }
}

void draw_block_by_dice(Canvas& canvas, Spot spot, const BoardView& board, const MoveBlock& block) {
    draw_name(canvas, spot, board, block);
    const Heading heading = block.side == board.me ? board.heading : reversed(board.heading);
    if (block.roll) draw_steps(canvas, {spot.row + 1, spot.column}, heading, *block.roll);
}

int draw_move_shaded_by_side(Canvas& canvas, Spot spot, const MoveLine& line) {
    const Style shade = line.move.side == rules::Side::first ? Style{} : kFaint;
    return canvas.write(spot.row, spot.column, line.text, line.is_current ? kReverse : shade);
}

std::vector<std::string> lines_of(const std::string& text) {
    const std::vector<std::string_view> lines = split_lines(text);
    return {lines.begin(), lines.end()};
}

Area comment_area_at_sent(const Area& messages) {
    return {messages.bottom() + 1 - 2 * kCommentRows, kLabelColumns, kCommentRows, kCommentColumns};
}

void draw_sent_and_received(Canvas& canvas, const Area& area, const TableView& view,
                            const std::string& /*unsent*/) {
    const Area sent = comment_area_at_sent(area);
    write_events(canvas, {area.row, 0, sent.row - area.row, area.columns}, view);
    if (!view.sent.empty()) canvas.write(sent.row, 0, "Sent", kFaint);
    write_latest(canvas, sent, lines_of(view.sent), " / ", kFaint);
    const Area received{sent.row + kCommentRows, sent.column, kCommentRows,
                        area.columns - kLabelColumns};
    if (!view.received.empty()) canvas.write(received.row, 0, "Rcvd", kFaint);
    write_latest(canvas, received, lines_of(view.received), " / ", kAccent);
}

std::string assurance_of_dice(const TableView& view) {
    return view.dice_assurance;
}

std::string last_sent_and_received(const TableView& view) {
    std::string text = view.sent.empty() ? "" : "\nYou said: " + view.sent + '\n';
    if (view.received.empty()) return text;
    return text + fmt::format("\n{} said: {}\n", view.names[other(view.me)], view.received);
}

}  // namespace

constexpr Edition kOriginalEdition{
    .controls = {.commands = original_commands,
                 .keys = original_keys,
                 .drill_answer_keys = "sa",
                 .make_turn_editor = original_editor,
                 .takes_notation = false,
                 .can_drag = false,
                 .asks_for_comment = true,
                 .list_is_home = false},
    .words = {.help = original_help,
              .what_was_said = last_sent_and_received,
              .corner = assurance_of_dice,
              .take = "Accept",
              .pass = "Decline",
              .how_to_roll = "",
              .how_to_send_hint = "Send, Reset",
              .how_to_see_next_board = "Press b for the next board.",
              .no_other_game = "no other game is open. l lists them; ldb -start begins another.",
              .alias_command = "Alias: rename",
              .keys_after_evaluation = kReaderKeys,
              .player_in_graph = "{letter}"},
    .measures = {.box_columns = 17,
                 .block_rows = 6,
                 .rows_below_board = 9,
                 .message_margin = 0,
                 .least_list_beside = 24,
                 .widest_list_below = 0},
    .colors_of = original_colors,
    .inks = {.guidance = Ink::faint, .graph = Ink::good, .graph_ground = Ink::bar},
    .board = {.has_shapes = false,
              .follows_heading = true,
              .keeps_played_dice = false,
              .far_numbering = Numbering::theirs,
              .cube_margin = 5,
              .furnish = furnish_like_a_diagram},
    .parts = {.draw_command = draw_name_with_initial,
              .draw_moment = draw_moment_in_brief,
              .draw_standing = draw_standing_in_flags,
              .standing_has_pips = true,
              .draw_block = draw_block_by_dice,
              .draw_move = draw_move_shaded_by_side,
              .draw_messages = draw_sent_and_received,
              .comment_area = comment_area_at_sent}};

}  // namespace ldb::tui
