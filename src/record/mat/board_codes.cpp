#include "record/mat/board_codes.h"

#include <fmt/ranges.h>

#include <array>
#include <bit>

#include "base/format.h"
#include "base/text.h"

namespace ldb::record {
namespace {

using namespace rules;

// Both forms list their bar, my points 1 to 24, and my bar. Their checkers count as negative.
using Counts = std::array<int, kBar + 1>;

std::optional<Board> board_of(const Counts& counts) {
    Board board;
    for (int point = kOff; point <= kBar; ++point) {
        const int count = counts[static_cast<std::size_t>(point)];
        const bool is_mine = point == kBar || (point != kOff && count > 0);
        const bool placed = is_mine ? board.mine.place(point, std::abs(count))
                                    : board.theirs.place(opposite(point), std::abs(count));
        if (!placed) return std::nullopt;
    }
    return board;
}

Counts counts_of(const Board& board) {
    Counts counts{};
    for (int point = 1; point <= kBar; ++point) {
        counts[static_cast<std::size_t>(point)] += board.mine.on(point);
        counts[static_cast<std::size_t>(opposite(point))] -= board.theirs.on(point);
    }
    return counts;
}

}  // namespace

std::optional<Board> parse_snowie_board(std::string_view fields) {
    // Counted from the end, where two dice follow the board, since a name may hold a semicolon.
    fields = trim(fields);
    if (fields.ends_with(';')) fields.remove_suffix(1);
    const auto values = split(fields, ';');
    Counts counts{};
    if (values.size() < counts.size() + 2) return std::nullopt;
    for (std::size_t at = 0; at < counts.size(); ++at) {
        const std::string_view value = values[values.size() - 2 - counts.size() + at];
        const auto count = parse_int(trim(value), -kCheckers, kCheckers);
        if (!count) return std::nullopt;
        counts[at] = *count;
    }
    return board_of(counts);
}

std::string snowie_position(const Position& position) {
    const Side turn = position.turn;
    const int owner = !position.cube.owner ? 0 : position.cube.owner == turn ? 1 : -1;
    return fmt::format("{};{:d};0;1;{:d};A;B;{:d};{};{};{};{};{};0;0;", position.rules.match_length,
                       position.rules.jacoby, turn == Side::first,
                       position.crawford == Crawford::during, position.score[turn],
                       position.score[other(turn)], position.cube.value, owner,
                       fmt::join(counts_of(position.board), ";"));
}

std::optional<SetPosition> parse_set_position(std::string_view text) {
    constexpr int kMostDoubles = std::countr_zero(static_cast<unsigned>(kHighestCube));
    Counts counts{};
    text = trim(text);
    if (text.size() <= counts.size() || text[counts.size()] != '/') return std::nullopt;
    for (std::size_t at = 0; at < counts.size(); ++at) {
        const char c = text[at];
        if (is_letter(c)) counts[at] = c == upper(c) ? c - 'A' + 1 : 'a' - c - 1;
    }
    const auto board = board_of(counts);
    // The power of two, negative when the cube is the first player's.
    const auto doubles = parse_int(text.substr(counts.size() + 1), -kMostDoubles, kMostDoubles);
    if (!board || !doubles) return std::nullopt;
    Cube cube{.value = 1 << std::abs(*doubles)};
    if (*doubles != 0) cube.owner = *doubles < 0 ? Side::first : Side::second;
    return SetPosition{*board, cube};
}

std::string set_position(const Position& position) {
    std::string text;
    for (const int count : counts_of(position.board_of(Side::first))) {
        text += static_cast<char>(count == 0 ? '-' : count > 0 ? 'A' + count - 1 : 'a' - count - 1);
    }
    const Cube& cube = position.cube;
    const int doubles = cube.owner ? std::countr_zero(static_cast<unsigned>(cube.value)) : 0;
    return fmt::format("{}/{}", text, cube.owner == Side::first ? -doubles : doubles);
}

}  // namespace ldb::record
