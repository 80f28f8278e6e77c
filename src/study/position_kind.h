// The kinds of position by which players sort their errors.
#pragma once

#include <array>
#include <string_view>

#include "rules/board.h"

namespace ldb::study {

// The numbers are stored, so a new kind goes last.
enum class PositionKind { opening, race, holding, blitz, priming, backgame, bearoff, middle_game };

inline constexpr std::array<std::string_view, 8> kKindNames{
    "opening", "race", "holding", "blitz", "priming", "backgame", "bear-off", "middle game"};

constexpr std::string_view name_of(PositionKind kind) {
    return kKindNames.at(static_cast<std::size_t>(kind));
}

// The same from either side.
PositionKind kind_of(const rules::Board& board);

}  // namespace ldb::study
