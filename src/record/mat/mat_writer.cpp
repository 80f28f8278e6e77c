#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "record/file_writers.h"
#include "record/mat/board_codes.h"

namespace ldb::record {
namespace {

using namespace rules;

// Readers look for two blanks, or for a second colon, to find where the right column starts.
constexpr int kLeftColumn = 33;

constexpr std::string_view kGeneratorTag = "; [Generator \"ldb\"]\n";

// The blanks are written even with nothing to their right: GNU Backgammon reads past the end of a
// short line, into what is left of the one before.
std::string side_by_side(const std::string& left, std::string_view right) {
    const auto gap = static_cast<std::size_t>(std::max(2, kLeftColumn - columns_of(left)));
    return fmt::format("{}{:{}}{}\n", left, "", gap, right);
}

// Other readers end a name at a colon, and start a game wherever they see "Game ".
std::string name_in_columns(const Match& match, Side side) {
    const std::string name = printable(match.players[side]);
    const auto words = split_words(name);
    if (words.empty()) return side == Side::first ? "White" : "Black";
    const std::string squeezed = join({words.begin(), words.end()}, " ");
    return replace_all(replace_all(squeezed + ' ', ":", "."), "Game ", "game ")
        .substr(0, squeezed.size());
}

std::string tag(std::string_view name, std::string_view value) {
    return fmt::format("; [{} \"{}\"]\n", name, printable(value));
}

std::string heading(const Match& match) {
    const Rules& rules = match.rules;
    std::string text{kGeneratorTag};
    if (!match.event.empty()) text += tag("Event", match.event);
    text += tag("Player 1", name_in_columns(match, Side::first));
    text += tag("Player 2", name_in_columns(match, Side::second));
    const bool is_iso = match.date.size() == 10 && match.date[4] == '-' && match.date[7] == '-';
    if (!match.date.empty()) {
        text += tag("EventDate", is_iso ? replace_all(match.date, "-", ".") : match.date);
    }
    text += tag("Variation", is_nackgammon(match) ? "NackGammon" : "Backgammon");
    if (rules.match_length > 0) text += tag("Crawford", rules.crawford ? "On" : "Off");
    if (rules.match_length == 0 || rules.jacoby) text += tag("Jacoby", rules.jacoby ? "On" : "Off");
    if (rules.beavers) text += tag("Beaver", "On");
    // These four are our own. They stand here since other readers object to any line in a game.
    if (rules.european) text += tag("European", "On");
    for (std::size_t index = 0; index < match.games.size(); ++index) {
        const Game& game = match.games[index];
        if (is_autodoubled(game)) {
            text += tag("StartCube", fmt::format("game {}: {}", index + 1, game.start.cube.value));
        }
        if (is_forfeit(game)) text += tag("Forfeit", fmt::format("game {}", index + 1));
        if (is_on_time(game)) text += tag("OnTime", fmt::format("game {}", index + 1));
    }
    return text + fmt::format("\n {} point match\n", rules.match_length);
}

// A step at a time, with 25 for the bar and 0 for off: the form that every reader knows.
std::string play_cell(const Move& move) {
    std::string text = move.before.dice.value().digits() + ':';
    if (move.illegal) {
        return fmt::format("{} Illegal play ({})", text, snowie_position(position_after(move)));
    }
    if (move.play.empty()) return text + ' ';
    Board board = move.before.board;
    for (const Step step : move.play) {
        const bool hits = board.hits_on(step.to());
        text += fmt::format(" {}/{}{}", step.from(), step.to(), hits ? "*" : "");
        board.move(step.from(), step.to());
    }
    return text;
}

// Empty for a move that the format has no word for.
std::string cell_for(const Game& game, std::size_t index) {
    const Move& move = game.moves[index];
    if (stands_for_roll(game, index)) return move.before.dice.value().digits() + ": ????";
    switch (move.action) {
        case Action::play: return play_cell(move);
        case Action::offer_double: return fmt::format(" Doubles => {}", 2 * move.before.cube.value);
        case Action::take: return " Takes";
        case Action::pass: return " Drops";
        case Action::beaver:
            return fmt::format(" {} => {}", move.before.doubled ? "Beavers" : "Raccoons",
                               move.cube_after.value);
        case Action::roll:
        case Action::resign:
        case Action::agree:
        case Action::refuse: break;
    }
    return {};
}

class Columns {
public:
    void put(Side side, const std::string& cell) {
        if (side == Side::first) end_line();
        if (left_.empty()) left_ = fmt::format("{:3})", ++number_);
        if (side == Side::first) {
            left_ += ' ' + cell;
        } else {
            text_ += side_by_side(std::exchange(left_, {}), cell);
        }
    }

    void put_line(std::string_view line) {
        end_line();
        text_ += line;
    }

    std::string finish() {
        end_line();
        return std::move(text_);
    }

private:
    void end_line() {
        if (!left_.empty()) text_ += side_by_side(std::exchange(left_, {}), "");
    }

    std::string text_;
    std::string left_;
    int number_ = 0;
};

std::string result_line(const Game& game, const rules::Outcome& outcome) {
    const Position next = next_game(game.start, outcome.winner, outcome.points);
    const std::string words =
        fmt::format(" Wins {}{}", count_of(outcome.points, "point"),
                    match_winner(next.rules, next.score) == outcome.winner ? " and the match" : "");
    return outcome.winner == Side::first ? side_by_side("     " + words, "")
                                         : side_by_side("", words);
}

std::string moves_of(const Match& match, const Game& game) {
    Columns columns;
    const auto set_up = [&](const Position& position) {
        columns.put_line("; Set Pos=" + set_position(position) + '\n');
    };
    if (starts_from_setup(match, game)) set_up(game.start);
    for (std::size_t index = 0; index < game.moves.size(); ++index) {
        const Move& move = game.moves[index];
        if (follows_edit(game, index)) set_up(move.before);
        if (const std::string cell = cell_for(game, index); !cell.empty()) {
            columns.put(move.side, cell);
        }
        // After a raccoon the same player rolls, and the other column must not stay empty.
        const bool rolls_next =
            index + 1 < game.moves.size() && game.moves[index + 1].side == move.side;
        if (move.action == Action::beaver && rolls_next) columns.put(other(move.side), " Takes");
    }
    if (game.outcome) columns.put_line(result_line(game, *game.outcome));
    return columns.finish();
}

// Removes the first line if it is a tag of that name.
bool take_tag(std::string_view& text, std::string_view name) {
    const std::string_view line = text.substr(0, text.find('\n') + 1);
    if (!line.starts_with(fmt::format("; [{} \"", name)) || !line.ends_with("\"]\n")) return false;
    text.remove_prefix(line.size());
    return true;
}

// Version 2 wrote no mark. Other programs write other tags, or these in another order.
bool has_unmarked_heading(std::string_view text) {
    take_tag(text, "Event");
    if (!take_tag(text, "Player 1") || !take_tag(text, "Player 2")) return false;
    take_tag(text, "EventDate");
    if (!take_tag(text, "Variation")) return false;
    const bool has_crawford = take_tag(text, "Crawford");
    if (!take_tag(text, "Jacoby") && !has_crawford) return false;
    take_tag(text, "European");
    while (take_tag(text, "StartCube") || take_tag(text, "Forfeit") || take_tag(text, "OnTime")) {
    }
    if (!text.starts_with("\n ")) return false;
    text.remove_prefix(std::min(text.find_first_not_of("0123456789", 2), text.size()));
    return text == " point match\n" || text.starts_with(" point match\n\n Game 1\n ");
}

}  // namespace

bool is_written_mat(std::string_view text) {
    return text.starts_with(kGeneratorTag) || has_unmarked_heading(text);
}

std::string write_mat(const Match& match) {
    std::string text = heading(match);
    int number = 0;
    for (const Game& game : match.games) {
        const auto standing = [&](Side side) {
            return fmt::format("{} : {}", name_in_columns(match, side), game.start.score[side]);
        };
        text += fmt::format("\n Game {}\n", ++number);
        text += side_by_side(' ' + standing(Side::first), standing(Side::second));
        text += moves_of(match, game);
    }
    return text;
}

}  // namespace ldb::record
