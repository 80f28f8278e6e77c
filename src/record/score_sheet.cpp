#include "record/score_sheet.h"

#include <bit>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "record/reading.h"

namespace ldb::record {

Status check_size(std::size_t games, std::size_t moves) {
    if (games > kMostGamesRead) {
        return Error{fmt::format("it has more than the limit of {} games", kMostGamesRead)};
    }
    if (moves > kMostMovesRead) {
        return Error{fmt::format("it has more than the limit of {} moves", kMostMovesRead)};
    }
    return {};
}

Error match_too_long() {
    return Error{
        fmt::format("the match length is not a number from 0 to {}", rules::kLongestMatch)};
}

Error hypergammon() {
    return Error{"this is a Hypergammon match; ldb reads backgammon and Nackgammon"};
}

std::string as_label(std::string_view text) {
    constexpr std::size_t kLongestLabel = 200;
    return std::string{trim(printable(first_bytes(trim(text), kLongestLabel)))};
}

std::optional<int> cube_value(std::string_view value) {
    const auto number = parse_int(trim(value), 1, rules::kHighestCube);
    return number && std::has_single_bit(static_cast<unsigned>(*number)) ? number : std::nullopt;
}

std::optional<rules::Board> opening_named(std::string_view variation) {
    if (starts_with_any_case(variation, "nackgammon")) return rules::Board::nackgammon();
    if (equals_any_case(variation, "backgammon")) return rules::Board::opening();
    return std::nullopt;
}

}  // namespace ldb::record
