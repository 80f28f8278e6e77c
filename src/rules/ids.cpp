#include "rules/ids.h"

#include <algorithm>
#include <bit>

#include "base/encodings.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::rules {
namespace {

constexpr std::size_t kPositionIdLength = 14;
constexpr std::size_t kMatchIdLength = 12;
constexpr int kCentred = 3;
constexpr int kPlaying = 1;
constexpr int kLargestField = 32767;

// GNU Backgammon packs fields from the lowest bit of the first byte upward.
class Bits {
public:
    explicit Bits(std::string bytes) : bytes_{std::move(bytes)} {}

    void put(int value, int width) {
        for (int i = 0; i < width; ++i, ++at_) {
            bytes_[at_ / 8] = static_cast<char>(bytes_[at_ / 8] | (value >> i & 1) << at_ % 8);
        }
    }
    int take(int width) {
        int value = 0;
        for (int i = 0; i < width && at_ < 8 * bytes_.size(); ++i, ++at_) {
            value |= (bytes_[at_ / 8] >> at_ % 8 & 1) << i;
        }
        return value;
    }
    [[nodiscard]] std::string id(std::size_t length) const {
        return to_base64(bytes_).substr(0, length);
    }

private:
    std::string bytes_;
    std::size_t at_ = 0;
};

Error not_an_id(std::string_view id, std::string_view kind, std::string_view reason) {
    return Error{fmt::format("\"{}\" is not {}: {}", clipped(printable(id), 70), kind, reason)};
}

bool is_code(std::string_view id, std::size_t length) {
    return id.size() == length && std::ranges::all_of(id, is_base64_digit);
}

int number_of(Side side) {
    return side == Side::first ? 0 : 1;
}
Side side_numbered(int number) {
    return number == 0 ? Side::first : Side::second;
}
int cube_power(const Cube& cube) {
    return std::countr_zero(static_cast<unsigned>(cube.value));
}

// An ID says whether this is the Crawford game, but not whether the rule is in force; like the
// programs that write them, we take it to be.
Status set_match_state(Position& position, Crawford stated) {
    Rules& rules = position.rules;
    if (rules.match_length > kLongestMatch) {
        return Error{fmt::format("a match has at most {} points", kLongestMatch)};
    }
    if (match_winner(rules, position.score)) return Error{"its match is already won"};
    rules.crawford = rules.match_length > 0;
    position.crawford = crawford_at(rules, position.score);
    if (position.crawford == Crawford::during) position.crawford = stated;
    return {};
}

Result<Position> parse_match_id(std::string_view id, const Board& board) {
    if (!is_code(id, kMatchIdLength)) {
        return not_an_id(id, "a Match ID", "one has 12 letters, digits, + or /");
    }
    Bits bits{from_base64(id)};
    Position position{.board = board};
    position.cube.value = 1 << bits.take(4);
    if (const int owner = bits.take(2); owner < 2) position.cube.owner = side_numbered(owner);
    position.turn = side_numbered(bits.take(1));
    const Crawford crawford = bits.take(1) != 0 ? Crawford::during : Crawford::after;
    bits.take(4);  // The state of the game and who is to decide follow from the rest.
    position.doubled = bits.take(1) != 0;
    if (const int level = bits.take(2)) position.resignation = static_cast<Win>(level);
    const int die = bits.take(3);
    position.dice = Dice::from(die, bits.take(3));
    position.rules.match_length = bits.take(15);
    for (const Side side : kSides) position.score[side] = bits.take(15);
    position.rules.jacoby = bits.take(1) == 0 && position.rules.match_length == 0;
    if (const Status set = set_match_state(position, crawford); !set) {
        return not_an_id(id, "a Match ID", set.error().message);
    }
    return position;
}

// From the side of the bottom player, whose checkers are capitals.
std::optional<Board> parse_xgid_board(std::string_view points) {
    if (points.size() != kBar + 1) return std::nullopt;
    Board board;
    for (int point = 0; point <= kBar; ++point) {
        const char c = points[static_cast<std::size_t>(point)];
        if (c == '-') continue;
        const int count = lower(c) - 'a' + 1;
        const bool is_bottom = c == upper(c);
        const int own_point = is_bottom ? point : opposite(point);
        Checkers& checkers = is_bottom ? board.mine : board.theirs;
        if (!is_letter(c) || own_point == kOff || !checkers.place(own_point, count)) {
            return std::nullopt;
        }
    }
    return board;
}

// An XGID's cube is as it stood before the double.
int doubles_before(Redouble redouble) {
    return static_cast<int>(redouble);
}

std::string xgid_dice(const Position& position) {
    if (position.redouble != Redouble::none)
        return position.redouble == Redouble::beaver ? "B" : "R";
    return position.doubled ? "D" : position.dice ? position.dice->digits() : "00";
}

// Its third field is the cube: an owner, a power of two and an action, such as N0N.
bool is_opengammon_id(std::string_view id) {
    const auto fields = split(id, ':');
    return fields.size() > 2 && fields[2].size() == 3 && is_letter(fields[2][0]) &&
           is_digit(fields[2][1]) && is_letter(fields[2][2]);
}

Result<Position> parse_xgid(std::string_view id) {
    const auto refuse = [&](std::string_view reason) { return not_an_id(id, "an XGID", reason); };
    const auto fields = split(id.substr(starts_with_any_case(id, "XGID=") ? 5 : 0), ':');
    if (fields.size() < 9) return refuse("one has ten fields with colons between them");
    const auto board = parse_xgid_board(fields[0]);
    if (!board) return refuse("its board must be 26 letters or dashes, with 15 checkers a side");
    const auto power = parse_int(fields[1], 0, 15);
    const auto owner = parse_int(fields[2], -1, 1);
    const auto turn = parse_int(fields[3], -1, 1);
    const auto bottom = parse_int(fields[5], 0, kLargestField);
    const auto top = parse_int(fields[6], 0, kLargestField);
    const auto flags = parse_int(fields[7], 0, 3);
    const auto length = parse_int(fields[8], 0, kLargestField);
    if (!power || !owner || !turn || !bottom || !top || !flags || !length) {
        return refuse("its cube, turn, score or length is not a number in range");
    }
    const auto side_of = [](int sign) { return sign < 0 ? Side::first : Side::second; };
    const bool flagged = (*flags & 1) != 0;
    Position position{.rules = {.match_length = *length,
                                .jacoby = *length == 0 && flagged,
                                .beavers = *length == 0 && (*flags & 2) != 0},
                      .score = {*top, *bottom},
                      .turn = side_of(*turn),
                      .board = *turn < 0 ? board->flipped() : *board,
                      .cube = {.value = 1 << *power},
                      .dice = Dice::parse(fields[4]),
                      .doubled = fields[4] == "D",
                      .redouble = fields[4] == "B"   ? Redouble::beaver
                                  : fields[4] == "R" ? Redouble::raccoon
                                                     : Redouble::none};
    if (!position.dice && !is_one_of(fields[4], {"00", "D", "B", "R"}))
        return refuse("its dice must be two digits from 1 to 6, 00, D, B or R");
    if (*owner != 0) position.cube.owner = side_of(*owner);
    if (position.redouble != Redouble::none) {
        if (*length > 0) return refuse("it has a beaver, which a match does not allow");
        position.rules.beavers = true;
        position.cube = {position.cube.value << doubles_before(position.redouble),
                         other(position.turn)};
        if (position.cube.value >= kHighestCube)
            return refuse("its cube is too high to be beavered");
    }
    const Status set = set_match_state(position, flagged ? Crawford::during : Crawford::after);
    if (!set) return refuse(set.error().message);
    return position;
}

}  // namespace

std::string position_id(const Board& board) {
    Bits bits{std::string(10, '\0')};
    for (const Checkers& checkers : {board.theirs, board.mine}) {
        for (int point = 1; point <= kBar; ++point) {
            bits.put((1 << checkers.on(point)) - 1, checkers.on(point) + 1);
        }
    }
    return bits.id(kPositionIdLength);
}

Result<Board> parse_position_id(std::string_view id) {
    const auto refuse = [&](std::string_view why) { return not_an_id(id, "a Position ID", why); };
    if (!is_code(id, kPositionIdLength)) return refuse("one has 14 letters, digits, + or /");
    Bits bits{from_base64(id)};
    Board board;
    for (Checkers* checkers : {&board.theirs, &board.mine}) {
        for (int point = 1; point <= kBar; ++point) {
            while (bits.take(1) != 0) {
                if (!checkers->place(point, 1)) return refuse("a side has over 15 checkers");
            }
        }
    }
    if (!board.is_possible()) return refuse("both sides stand on one point");
    return board;
}

std::string match_id(const Position& position) {
    const bool answering = position.doubled || position.resignation;
    Bits bits{std::string(9, '\0')};
    bits.put(cube_power(position.cube), 4);
    bits.put(position.cube.owner ? number_of(*position.cube.owner) : kCentred, 2);
    bits.put(number_of(position.turn), 1);
    bits.put(position.crawford == Crawford::during ? 1 : 0, 1);
    bits.put(kPlaying, 3);
    bits.put(number_of(answering ? other(position.turn) : position.turn), 1);
    bits.put(position.doubled ? 1 : 0, 1);
    bits.put(position.resignation ? static_cast<int>(*position.resignation) : 0, 2);
    bits.put(position.dice ? position.dice->high() : 0, 3);
    bits.put(position.dice ? position.dice->low() : 0, 3);
    bits.put(position.rules.match_length, 15);
    for (const Side side : kSides) bits.put(std::min(position.score[side], kLargestField), 15);
    bits.put(position.rules.jacoby ? 0 : 1, 1);
    return bits.id(kMatchIdLength);
}

std::string gnu_id(const Position& position) {
    return position_id(position.board) + ':' + match_id(position);
}

std::string xgid(const Position& position) {
    std::string points;
    for (int point = 0; point <= kBar; ++point) {
        const int mine = point == kOff ? 0 : position.board.mine.on(point);
        const int theirs = point == kBar ? 0 : position.board.theirs.on(opposite(point));
        points += static_cast<char>(mine > 0     ? 'A' + mine - 1
                                    : theirs > 0 ? 'a' + theirs - 1
                                                 : '-');
    }
    Cube cube = position.cube;
    if (position.redouble != Redouble::none) {
        cube.value >>= doubles_before(position.redouble);
        cube.owner = cube.value > 1 ? std::optional{position.turn} : std::nullopt;
    }
    const Rules& rules = position.rules;
    const int flags = rules.match_length > 0 ? (position.crawford == Crawford::during ? 1 : 0)
                                             : (rules.jacoby ? 1 : 0) + (rules.beavers ? 2 : 0);
    return fmt::format("XGID={}:{}:{}:1:{}:{}:{}:{}:{}:10", points, cube_power(cube),
                       !cube.owner                   ? 0
                       : cube.owner == position.turn ? 1
                                                     : -1,
                       xgid_dice(position), position.score[position.turn],
                       position.score[other(position.turn)], flags, rules.match_length);
}

Result<Position> parse_position(std::string_view id) {
    // As GNU Backgammon prints them, and people paste them.
    std::string bare{id};
    for (const std::string_view label :
         {"Position ID", "Match ID", "GNUbg ID", "GNU Backgammon ID", "GNU Backgammon"}) {
        const std::size_t at = lower(bare).find(lower(label));
        if (at != std::string::npos) {
            bare.erase(at, bare.find_first_not_of(" :", at + label.size()) - at);
        }
    }
    const auto words = split_words(bare);
    bare = join({words.begin(), words.end()}, " ");
    id = bare;
    if (is_opengammon_id(id)) {
        return Error{fmt::format(
            "\"{}\" is an OpenGammon ID, which ldb does not read; give an XGID or a GNU ID",
            clipped(printable(id), 70))};
    }
    if (starts_with_any_case(id, "XGID=") || std::ranges::count(id, ':') > 1) return parse_xgid(id);
    const std::size_t gap = id.find_first_of(": ");
    const auto board = parse_position_id(id.substr(0, gap));
    if (!board) return board.error();
    if (gap == std::string_view::npos) return Position{.turn = Side::second, .board = *board};
    return parse_match_id(trim(id.substr(gap + 1)), *board);
}

}  // namespace ldb::rules
