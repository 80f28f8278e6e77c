// All that differs between the standard screen and that of 1993. tui/editions has a file for each.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Every room asks the edition, so it can include none of them.
namespace ldb::rules {
struct Position;
}
namespace ldb::session {
enum class Heading;
struct TableView;
}  // namespace ldb::session

namespace ldb::tui {

class Canvas;
class TurnEditor;
enum class Ink : std::uint8_t;
enum class Numbering;
struct Area;
struct Binding;
struct BoardDrawing;
struct BoardView;
struct BoxCommand;
struct ColorPair;
struct MoveBlock;
struct MoveLine;
struct Overlay;
struct Spot;
struct Style;

// Where my home board is, in an edition that leaves it to the user.
enum class Home { right, left };

// Its functions are references, so that an edition which leaves one out does not compile.
struct Edition {
    using TableView = session::TableView;

    struct Controls {
        // What the command box offers at that table.
        std::vector<BoxCommand> (&commands)(const TableView& view);
        // The playing screen's keys, beside those that every edition has.
        std::vector<Binding> (&keys)();
        // The letters that answer a drill as Enter does.
        std::string_view drill_answer_keys;
        // For a position with dice.
        std::unique_ptr<TurnEditor> (&make_turn_editor)(const rules::Position& position,
                                                        session::Heading heading, Home home);
        // A play is typed as in "bar/22 8/5", which has keys in it that would otherwise roll.
        bool takes_notation;
        bool can_drag;
        // Before each move is sent. Otherwise a comment is written at will, and waits for the move.
        bool asks_for_comment;
        // The list of tables starts games and studies them, and so opens even when it is empty.
        bool list_is_home;
    } controls;

    struct Words {
        std::string (&help)(const TableView& view);
        // For the end of a table's details.
        std::string (&what_was_said)(const TableView& view);
        // At the right of a table's second line.
        std::string (&corner)(const TableView& view);
        // The answers to a double.
        std::string_view take;
        std::string_view pass;
        // With no full stop. Empty to show the table's status instead.
        std::string_view how_to_roll;
        std::string_view how_to_send_hint;
        std::string_view how_to_see_next_board;
        std::string_view no_other_game;
        const char* alias_command;
        // The reader's last line, once the match has been evaluated.
        std::string_view keys_after_evaluation;
        // Over the reader's graph: the player's {name} or {letter}.
        std::string_view player_in_graph;
    } words;

    struct Measures {
        int box_columns;
        // Of a player's block, with the blank line after it.
        int block_rows;
        // The most that the messages and the last line take.
        int rows_below_board;
        // The blank columns left of the messages, and the rows above them if there is room.
        int message_margin;
        // The list of moves goes beside the blocks if it can be this wide.
        int least_list_beside;
        // Otherwise it goes below them, at most this wide; 0 for not at all.
        int widest_list_below;
    } measures;

    // For a terminal with that many colours, at least 8.
    ColorPair (&colors_of)(const Style& style, int colors);
    struct Inks {
        Ink guidance;
        Ink graph;
        Ink graph_ground;
    } inks;

    struct Board {
        // Round checkers if the terminal has Unicode, and a painted board if it has colour too.
        bool has_shapes;
        // The table's terms turn the board. Otherwise my home is at the bottom, on my chosen side.
        bool follows_heading;
        // The dice stay on the board when it shows a play that has been made.
        bool keeps_played_dice;
        // In the reader, at a move of the far player.
        Numbering far_numbering;
        // The columns left of the frame, for the cube. With none it stands on the bar.
        int cube_margin;
        // What lies on the board and around it, other than checkers.
        void (&furnish)(const BoardDrawing& board);
    } board;

    struct Parts {
        // A row of the command box, from the box's left edge.
        void (&draw_command)(Canvas& canvas, Spot spot, const BoxCommand& command);
        // A table's second line.
        void (&draw_moment)(Canvas& canvas, const TableView& view, const Overlay& overlay);
        // The rules and the score, from `column` of the second line.
        void (&draw_standing)(Canvas& canvas, int column, const BoardView& board,
                              bool is_permanent);
        // Otherwise each screen finds its own place for them.
        bool standing_has_pips;
        void (&draw_block)(Canvas& canvas, Spot spot, const BoardView& board,
                           const MoveBlock& block);
        // A line of the list of moves. Returns the column after it.
        int (&draw_move)(Canvas& canvas, Spot spot, const MoveLine& line);
        // `unsent` waits to go with my next move.
        void (&draw_messages)(Canvas& canvas, const Area& area, const TableView& view,
                              const std::string& unsent);
        // Where a comment is typed, in the area of the messages.
        Area (&comment_area)(const Area& messages);
    } parts;
};

extern const Edition kStandardEdition;
extern const Edition kOriginalEdition;

// The screen as the user has chosen it.
struct Layout {
    const Edition* edition = &kStandardEdition;
    Home home = Home::right;

    [[nodiscard]] bool has_trays_on_right() const {
        return !edition->board.follows_heading && home == Home::right;
    }
};

}  // namespace ldb::tui
