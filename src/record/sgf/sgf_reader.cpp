#include "record/sgf/sgf_reader.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "record/sgf/sgf_tree.h"
#include "rules/notation.h"

namespace ldb::record {
namespace {

using namespace rules;
using Kind = SheetEntry::Kind;

std::optional<Side> side_named(std::string_view color) {
    if (starts_with_any_case(color, "w")) return Side::first;
    if (starts_with_any_case(color, "b")) return Side::second;
    return std::nullopt;
}

// 'a' is White's 1 point and Black's 24 point.
std::optional<int> point_named(char letter, Side side) {
    if (letter < 'a' || letter > 'z') return std::nullopt;
    if (letter == 'y') return kBar;
    if (letter == 'z') return kOff;
    const int point = letter - 'a' + 1;
    return side == Side::first ? point : opposite(point);
}

SheetEntry unreadable(const SgfProperty& property, std::string_view what) {
    return {.kind = Kind::unreadable,
            .text = fmt::format("{}[{}] {}", property.name, clipped(as_label(property.value()), 40),
                                what)};
}

SheetEntry move_entry(const SgfProperty& property, Side side) {
    std::string value = lower(property.value());
    std::erase_if(value, is_space);
    if (value == "double" || value == "beaver") return {Kind::offer_double, side};
    if (value == "take") return {Kind::take, side};
    if (value == "drop") return {Kind::pass, side};
    SheetEntry entry{.side = side, .dice = Dice::parse(value.substr(0, 2))};
    if (!entry.dice || value.size() % 2 != 0) return unreadable(property, "is not a move");
    for (std::size_t at = 2; at < value.size(); at += 2) {
        const auto from = point_named(value[at], side);
        const auto to = point_named(value[at + 1], side);
        if (!from || !to) return unreadable(property, "is not a move");
        if (at > 2) entry.text += ' ';
        entry.text += point_name(*from) + '/' + point_name(*to);
    }
    return entry;
}

Error other_game(std::string_view number) {
    const std::string_view game = number == "1"   ? "Go"
                                  : number == "2" ? "Othello"
                                  : number == "3" ? "chess"
                                                  : "another game";
    return Error{fmt::format("this is an SGF record of {}, not of backgammon", game)};
}

class SgfReader {
public:
    explicit SgfReader(std::string_view text) : cursor_{text} {}

    Result<ScoreSheet> read() && {
        while (cursor_.next_game() && !has_second_match_) {
            if (const Status read = read_game(); !read) return read.error();
        }
        if (cursor_.is_cut_short() && !has_second_match_ && !sheet_.games.empty()) {
            add({.kind = Kind::unreadable, .text = "the file ends in the middle of this game"});
            // Its result stands at the start, and would make the missing moves a resignation.
            game().claim.reset();
        }
        if (sheet_.rules.match_length == 0) sheet_.rules.crawford = false;
        return std::move(sheet_);
    }

private:
    SheetGame& game() { return sheet_.games.back(); }

    Status read_game() {
        sheet_.games.push_back({.is_crawford = false});
        cube_ = {};
        turn_ = Side::first;
        remarks_.clear();
        // A file without GM is about Go.
        kind_of_game_ = "1";
        for (bool is_root = true; cursor_.next_node(); is_root = false) {
            if (Status read = read_node(); !read) return read;
            if (is_root && kind_of_game_ != "6" && !cursor_.is_cut_short()) {
                return other_game(kind_of_game_);
            }
            if (has_second_match_) break;
        }
        if (has_second_match_) {
            sheet_.games.pop_back();
            add({.kind = Kind::unreadable, .text = "a second match follows, and is not read"});
        }
        return {};
    }

    Status read_node() {
        board_.reset();
        while (const auto property = cursor_.next_property()) {
            if (Status read = read_heading(*property); !read) return read;
            read_move(*property);
            read_setup(*property);
            if (Status fits = check_size(sheet_.games.size(), moves_); !fits) return fits;
        }
        if (board_) add_board(*board_);
        if (!game().entries.empty() && game().entries.back().kind != Kind::setup) {
            auto& comments = game().entries.back().comments;
            comments.insert(comments.end(), remarks_.begin(), remarks_.end());
            remarks_.clear();
        }
        return check_size(sheet_.games.size(), moves_);
    }

    Status read_heading(const SgfProperty& property) {
        const std::string_view name = property.name;
        if (name == "GM") kind_of_game_ = trim(property.value());
        if (name == "MI") return read_match_info(property);
        if (name == "RU") return read_rules(property.value());
        if (name == "RE") read_result(property.value());
        if (name == "FO") {
            game().is_forfeit = true;
            game().is_on_time = property.value() == "time";
        }
        if (sheet_.games.size() > 1) return {};
        if (name == "PW") sheet_.players.first = as_label(property.value());
        if (name == "PB") sheet_.players.second = as_label(property.value());
        if (name == "EV") sheet_.event = as_label(property.value());
        if (name == "DT") sheet_.date = as_label(property.value());
        return {};
    }

    Status read_match_info(const SgfProperty& property) {
        for (const std::string& item : property.values()) {
            const std::string key = lower(trim(item.substr(0, item.find(':'))));
            const auto number = parse_int(trim(std::string_view{item}.substr(item.find(':') + 1)),
                                          0, kMostPointsRead);
            if (key == "length" && sheet_.games.size() == 1) {
                if (!number || *number > kLongestMatch) return match_too_long();
                sheet_.rules.match_length = *number;
            } else if (key == "game") {
                has_second_match_ = number == 0 && sheet_.games.size() > 1;
            } else if (number && (key == "ws" || key == "bs")) {
                Score score = game().score.value_or(Score{});
                score[key == "ws" ? Side::first : Side::second] = *number;
                game().score = score;
            }
        }
        return {};
    }

    Status read_rules(std::string_view list) {
        const std::string names = ':' + lower(list) + ':';
        if (contains(names, "hypergammon")) return hypergammon();
        game().is_crawford = contains(names, ":crawfordgame:");
        if (sheet_.games.size() > 1) return {};
        sheet_.rules.crawford = contains(names, ":crawford");
        sheet_.rules.jacoby = contains(names, ":jacoby:");
        sheet_.rules.european = contains(names, ":european:");
        sheet_.rules.beavers = contains(names, ":beavers:");
        if (contains(names, ":nackgammon:")) sheet_.opening = Board::nackgammon();
        return {};
    }

    // "B+2", with an R after it for a resignation.
    void read_result(std::string_view result) {
        const auto winner = side_named(result);
        if (!winner || result.substr(1, 1) != "+") return;
        const std::string_view rest = result.substr(2);
        const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
        game().claim = {*winner, parse_int(digits, 0, kMostPointsRead).value_or(0)};
        if (starts_with_any_case(rest.substr(digits.size()), "f")) game().is_forfeit = true;
    }

    void read_move(const SgfProperty& property) {
        if (property.name == "W" || property.name == "B") {
            const Side side = property.name == "W" ? Side::first : Side::second;
            // Dice that were set before they were played are in the file twice.
            const SheetEntry* const roll = open_roll();
            if (roll != nullptr && roll->side == side) game().entries.pop_back();
            add(move_entry(property, side));
            turn_ = other(side);
        } else if (property.name == "DI") {
            if (open_roll() != nullptr) game().entries.pop_back();
            const auto dice = Dice::parse(trim(property.value()));
            if (dice) add({.kind = Kind::roll, .side = turn_, .dice = dice});
        } else if (property.name == "C" || property.name == "GC") {
            read_comments(printable_lines(property.value()));
        }
    }

    SheetEntry* open_roll() {
        auto& entries = game().entries;
        return !entries.empty() && entries.back().kind == Kind::roll ? &entries.back() : nullptr;
    }

    // A paragraph that starts with a player's name and a colon is that player's.
    void read_comments(std::string_view text) {
        while (!text.empty() && check_size(0, ++moves_)) {
            std::string_view paragraph = text.substr(0, text.find("\n\n"));
            text.remove_prefix(std::min(text.size(), paragraph.size() + 2));
            Comment comment;
            for (const Side side : kSides) {
                const std::string prefix = sheet_.players[side] + ": ";
                if (comment.author || !paragraph.starts_with(prefix)) continue;
                comment.author = side;
                paragraph.remove_prefix(prefix.size());
            }
            comment.text = trim(paragraph);
            if (!comment.text.empty()) remarks_.push_back(std::move(comment));
        }
    }

    void read_setup(const SgfProperty& property) {
        const std::string_view name = property.name;
        if (name == "PL") turn_ = side_named(property.value()).value_or(turn_);
        if (name == "AE" && !board_) board_.emplace();
        if (name == "AW") place_checkers(property, Side::first);
        if (name == "AB") place_checkers(property, Side::second);
        if (name == "CV") cube_.value = cube_value(property.value()).value_or(cube_.value);
        if (name == "CP") cube_.owner = side_named(property.value());
        if (name == "CV" || name == "CP") {
            if (open_roll() != nullptr) game().entries.pop_back();
            add({.kind = Kind::setup, .cube = cube_});
        }
    }

    void place_checkers(const SgfProperty& property, Side side) {
        Board board = board_.value_or(Board{});
        Checkers& checkers = side == Side::first ? board.mine : board.theirs;
        for (const std::string& value : property.values()) {
            const auto point = value.size() == 1 ? point_named(value.front(), side) : std::nullopt;
            if (!point || (*point != kOff && !checkers.place(*point, 1))) {
                add(unreadable(property, "starts a list that is not of up to fifteen checkers"));
                break;
            }
        }
        board_ = board;
    }

    void add_board(const Board& board) {
        if (!board.is_possible()) {
            return add({.kind = Kind::unreadable,
                        .text = "a position has checkers of both players on one point"});
        }
        // GNU Backgammon keeps an illegal play as its dice and then the board that it left.
        SheetEntry* const roll = open_roll();
        if (roll != nullptr && (game().entries.size() > 1 || roll->side != turn_)) {
            roll->kind = Kind::illegal_play;
            roll->board = board;
            return;
        }
        if (roll != nullptr) game().entries.pop_back();
        add({.kind = Kind::setup, .board = board});
    }

    void add(SheetEntry entry) {
        game().entries.push_back(std::move(entry));
        ++moves_;
    }

    SgfCursor cursor_;
    ScoreSheet sheet_;
    std::size_t moves_ = 0;
    bool has_second_match_ = false;

    // Of the game being read.
    std::string kind_of_game_;
    Cube cube_;
    Side turn_ = Side::first;
    // Comments that wait for a move to belong to.
    std::vector<Comment> remarks_;
    // What the node being read sets up, from White's side.
    std::optional<Board> board_;
};

}  // namespace

// A title or a mail's header may come first.
bool is_sgf(std::string_view text) {
    constexpr std::size_t kOpening = 4096;
    text = trim(text).substr(0, kOpening);
    const bool is_first = text.starts_with('(');
    SgfCursor cursor{text.substr(is_first ? 0 : std::min(text.find("\n(;"), text.size()))};
    if (!cursor.next_game() || !cursor.next_node()) return false;
    const auto property = cursor.next_property();
    return property && (is_first || property->name == "FF" || property->name == "GM");
}

Result<ScoreSheet> read_sgf(std::string_view text) {
    return SgfReader{text}.read();
}

}  // namespace ldb::record
