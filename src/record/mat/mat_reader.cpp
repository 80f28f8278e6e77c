#include "record/mat/mat_reader.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "record/mat/board_codes.h"
#include "record/mat/mat_line.h"

namespace ldb::record {
namespace {

using rules::Side;
using Kind = SheetEntry::Kind;

// Word processors and web pages put these in; DOS ended a file with Ctrl-Z.
std::string with_plain_blanks(std::string_view text) {
    std::string plain = replace_all(replace_all(text, "\u00A0", " "), "\uFEFF", "");
    std::erase_if(plain, [](char c) { return c == '\0' || c == '\x1A'; });
    std::ranges::replace(plain, '\r', '\n');
    return plain;
}

bool is_on(std::string_view value) {
    return equals_any_case(value, "on") || equals_any_case(value, "yes") ||
           equals_any_case(value, "true") || value == "1";
}

// "Game type" also heads words such as "Match" and "Money", which say nothing of the rules.
bool names_variation(const MatTag& tag) {
    const bool is_ordinary = contains_any(
        lower(tag.value), {"match", "money", "standard", "normal", "classic", "regular", "point",
                           "unlimited", "tournament", "online", "live", "rated", "single"});
    const bool asks = starts_with_any(tag.name, {"varia", "gamevaria", "gametype", "gamemode"});
    return (asks && !is_ordinary && !tag.value.empty()) ||
           starts_with_any(tag.value, {"backgammon +", "backgammon+"});
}

bool is_result(const Cell& cell) {
    return cell.kind == Cell::Kind::wins || cell.kind == Cell::Kind::loses ||
           cell.kind == Cell::Kind::resigns;
}

rules::Win level_named_in(std::string_view text) {
    const std::string words = lower(text);
    if (!contains(words, "gammon")) return rules::Win::single;
    return contains(words, "backgammon") ? rules::Win::backgammon : rules::Win::gammon;
}

SheetEntry unreadable(std::string_view text, std::string_view what) {
    return {.kind = Kind::unreadable,
            .text = fmt::format("\"{}\" {}", clipped(as_label(text), 40), what)};
}

SheetEntry roll_entry(std::string_view cell) {
    const auto dice = rules::Dice::parse(cell.substr(0, 2));
    if (!dice) return unreadable(cell, "has dice that are not from 1 to 6");
    const std::string_view play = trim(cell.substr(3));
    // Nearly every cell, and none of the forms below.
    if (!play.empty() && is_digit(play.front()) && is_digit(play.back())) {
        return {.dice = dice, .text = std::string{play}};
    }
    if (play.starts_with('?')) return {.kind = Kind::roll, .dice = dice};
    if (starts_with_any_case(play, "illegal play")) {
        std::string_view fields = play.substr(play.find('(') + 1);
        const auto board = parse_snowie_board(fields.substr(0, fields.rfind(')')));
        if (!board) return unreadable(cell, "is an illegal play whose position cannot be read");
        return {.kind = Kind::illegal_play, .dice = dice, .board = board};
    }
    for (const std::string_view dance : {"cannot move", "can't move", "no move", "no play"}) {
        if (starts_with_any_case(play, dance)) return {.dice = dice};
    }
    // Some transcribers mark a play as good or bad.
    return {.dice = dice, .text = std::string{play.substr(0, play.find_last_not_of("!? ") + 1)}};
}

class MatReader {
public:
    Result<ScoreSheet> read(std::string_view text) && {
        while (!text.empty() && !has_second_match_) {
            const std::string_view line = text.substr(0, text.find('\n'));
            text.remove_prefix(std::min(line.size() + 1, text.size()));
            if (trim(line).empty()) continue;
            if (const Status read = read_line(line); !read) return read.error();
            if (const Status fits = check_size(sheet_.games.size(), moves_); !fits) {
                return fits.error();
            }
        }
        if (!has_score_line_ && !has_move_) sheet_.games.clear();
        if (!has_length_ && !sheet_.games.empty()) {
            auto& entries = sheet_.games.front().entries;
            entries.insert(
                entries.begin(),
                {.kind = Kind::unreadable,
                 .text = "no line gives the match length, so this is read as money play"});
        }
        sheet_.rules.crawford = sheet_.rules.match_length > 0 && wants_crawford_;
        return std::move(sheet_);
    }

private:
    SheetGame& game() { return sheet_.games.back(); }

    Status read_line(std::string_view line) {
        const std::string_view content = trim(line);
        // A name may start with anything, so this comes before comments.
        if (awaits_score_ && read_score_line(line)) return {};
        if (content.starts_with(';') || content.starts_with('#')) {
            if (sheet_.games.empty()) return read_tag(parse_tag(content.substr(1)));
            read_remark(trim(content.substr(1)));
        } else if (starts_game(content)) {
            read_game_line(number_in(content));
        } else if (const auto length = parse_length_line(content)) {
            return read_length_line(content, *length);
        } else if (sheet_.games.empty()) {
            return read_tag(parse_tag(content));
        } else {
            const std::size_t joined = start_of_joined_line(line);
            read_move_line(line.substr(0, joined));
            if (joined < line.size()) read_move_line(line.substr(joined));
        }
        return {};
    }

    void read_game_line(int number) {
        has_second_match_ = has_late_length_ && number == 1;
        has_late_length_ = false;
        if (!has_second_match_) return start_game();
        add({.kind = Kind::unreadable, .text = "a second match follows, and is not read"});
    }

    Status read_length_line(std::string_view text, const LengthLine& line) {
        if (has_score_line_ || has_move_) {
            has_late_length_ = true;
            if (line.runs_on) read_remark(text);
            return {};
        }
        if (line.runs_on && has_bare_length_) return {};
        has_bare_length_ = !line.runs_on;
        // What looked like the start of a game was a title.
        sheet_.games.clear();
        awaits_score_ = false;
        return set_length(line.digits);
    }

    Status set_length(std::string_view digits) {
        const auto length = parse_int(digits, 0, rules::kLongestMatch);
        if (!length) return match_too_long();
        sheet_.rules.match_length = *length;
        has_length_ = true;
        return {};
    }

    Status read_tag(const MatTag& tag) {
        const auto& [name, value] = tag;
        if (name == "event" || name == "matchtitle") sheet_.event = as_label(value);
        if (name == "eventdate" || name == "date") sheet_.date = date_from(value);
        if (name == "crawford") wants_crawford_ = is_on(value);
        if (name == "european") sheet_.rules.european = is_on(value);
        if (name == "beaver") sheet_.rules.beavers = is_on(value);
        if (name == "jacoby") {
            sheet_.rules.jacoby = is_on(value);
            sheet_.states_jacoby = true;
        }
        if (names_variation(tag)) {
            if (starts_with_any_case(value, "hyper")) return hypergammon();
            const auto opening = opening_named(value);
            if (opening) sheet_.opening = opening;
            if (!opening) sheet_.unknown_variation = as_label(value);
        }
        if (name == "forfeit") forfeits_.insert(number_in(value));
        if (name == "ontime") on_time_.insert(number_in(value));
        if (name == "startcube") {
            const auto cube = cube_value(value.substr(value.rfind(' ') + 1));
            start_cubes_[number_in(value)] = cube.value_or(1);
        }
        if (name == "matchlength" && !has_length_ && parse_int(value, 0, kMostPointsRead)) {
            return set_length(value);
        }
        return {};
    }

    // "2025.03.09" becomes "2025-03-09", as SGF has it.
    static std::string date_from(std::string_view value) {
        const bool is_dotted = value.size() == 10 && value[4] == '.' && value[7] == '.';
        return as_label(is_dotted ? replace_all(value, ".", "-") : value);
    }

    void start_game() {
        const int number = static_cast<int>(sheet_.games.size()) + 1;
        sheet_.games.push_back(
            {.is_forfeit = forfeits_.contains(number), .is_on_time = on_time_.contains(number)});
        start_cube_ = start_cubes_.contains(number) ? start_cubes_[number] : 1;
        if (start_cube_ > 1) add({.kind = Kind::setup, .cube = rules::Cube{start_cube_}});
        awaits_score_ = true;
        is_swapped_ = false;
        is_resigning_ = false;
        lines_of_moves_ = 0;
    }

    bool read_score_line(std::string_view line) {
        const auto parsed = parse_score_line(line);
        if (!parsed) return false;
        const auto& [players, score] = *parsed;
        if (!has_score_line_) sheet_.players = players;
        is_swapped_ = players.first != players.second && players.first == sheet_.players.second &&
                      players.second == sheet_.players.first;
        game().score = is_swapped_ ? rules::Score{score.second, score.first} : score;
        has_score_line_ = true;
        awaits_score_ = false;
        return true;
    }

    void read_remark(std::string_view remark) {
        constexpr std::string_view kSetPosition = "Set Pos=";
        if (remark.empty()) return;
        if (remark.starts_with(kSetPosition)) {
            auto set = parse_set_position(remark.substr(kSetPosition.size()));
            if (!set) return add(unreadable(remark, "is not a position"));
            if (!set->cube.owner) set->cube.value = start_cube_;
            return add({.kind = Kind::setup, .board = set->board, .cube = set->cube});
        }
        (game().entries.empty() ? early_remarks_ : game().entries.back().comments)
            .push_back({.text = printable(remark)});
        ++moves_;
    }

    // A line that is no move is a remark, unless it seems to give a result that is still lacking.
    void read_prose(std::string_view text, const MoveLine& line) {
        const std::string words = lower(text);
        const bool tells_result = words.starts_with("wins ") || words.starts_with("resigns ") ||
                                  (contains(words, "wins ") && contains(words, " point"));
        if (game().claim || !tells_result) return read_remark(text);
        for (const Side side : rules::kSides) {
            if (line.stray == sheet_.players[side] && !line.cells.empty()) {
                return read_cell(line.cells.front(), side, 0);
            }
        }
        add(unreadable(text, "may be the result, but cannot be read"));
    }

    void read_move_line(std::string_view text) {
        const MoveLine line = split_move_line(text);
        if (line.is_prose()) return read_prose(trim(text), line);
        awaits_score_ = false;
        // One club's program repeats a player's score where the first move would be.
        if (!line.stray.empty() && !(line.number == 1 && contains(line.stray, " : "))) {
            add(unreadable(line.stray, "is not a move"), line.number);
        }
        if (!line.cells.empty() && !is_result(line.cells.front())) note_line_of_moves(line);
        for (std::size_t at = 0; at < line.cells.size(); ++at) {
            const Cell& cell = line.cells[at];
            const bool is_right =
                at > 0 || !line.stray.empty() || (cell.is_far_right && line.cells.size() == 1);
            read_cell(cell, is_right != is_swapped_ ? Side::second : Side::first, line.number);
        }
        read_remark(line.remark);
    }

    // Where blanks have been squeezed, a lone first move shows that it belongs on the right only
    // when a full line follows it.
    void note_line_of_moves(const MoveLine& line) {
        if (++lines_of_moves_ == 2 && first_line_was_lone_ && !line.cells.front().is_far_right &&
            !game().entries.empty()) {
            game().entries.back().side = is_swapped_ ? Side::first : Side::second;
        }
        first_line_was_lone_ = line.cells.size() == 1;
        has_move_ = true;
    }

    void read_cell(const Cell& cell, Side side, int number) {
        const bool answers_resignation =
            std::exchange(is_resigning_, cell.kind == Cell::Kind::resigns) &&
            (cell.kind == Cell::Kind::take || cell.kind == Cell::Kind::pass);
        if (answers_resignation) {
            if (cell.kind == Cell::Kind::pass) game().claim.reset();
            return;
        }
        SheetEntry entry;
        switch (cell.kind) {
            case Cell::Kind::roll: entry = roll_entry(cell.text); break;
            case Cell::Kind::offer_double:
                entry = {.kind = Kind::offer_double, .stake = number_in(cell.text)};
                break;
            case Cell::Kind::take: entry.kind = Kind::take; break;
            case Cell::Kind::pass: entry.kind = Kind::pass; break;
            case Cell::Kind::wins:
                game().claim = {side, number_in(cell.text), contains(cell.text, "match")};
                return;
            case Cell::Kind::loses:
            case Cell::Kind::resigns:
                if (!game().claim) {
                    game().claim = {.winner = other(side),
                                    .points = number_in(cell.text),
                                    .level = level_named_in(cell.text)};
                }
                return;
        }
        entry.side = side;
        entry.comments = std::exchange(early_remarks_, {});
        add(std::move(entry), number);
    }

    void add(SheetEntry entry, int number = 0) {
        entry.number = number;
        game().entries.push_back(std::move(entry));
        ++moves_;
    }

    ScoreSheet sheet_;
    std::size_t moves_ = 0;
    std::set<int> forfeits_;
    std::set<int> on_time_;
    std::map<int, int> start_cubes_;
    bool wants_crawford_ = true;
    bool has_length_ = false;
    // From a line with nothing else on it.
    bool has_bare_length_ = false;
    bool has_score_line_ = false;
    bool has_move_ = false;
    // It begins a second match if the games then start again from 1.
    bool has_late_length_ = false;
    bool has_second_match_ = false;
    // For the next move, when none of this game stands before them.
    std::vector<Comment> early_remarks_;

    // Of the game being read.
    int start_cube_ = 1;
    int lines_of_moves_ = 0;
    bool awaits_score_ = false;
    bool is_swapped_ = false;
    bool is_resigning_ = false;
    bool first_line_was_lone_ = false;
};

}  // namespace

Result<ScoreSheet> read_mat(std::string_view text) {
    return MatReader{}.read(with_plain_blanks(text));
}

}  // namespace ldb::record
