// A board as an HTML table, with no image. Whichever styles a mail program drops, it can be read.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rules/position.h"

namespace ldb::render {

inline constexpr std::string_view kFeltColor = "#1f5c45";
inline constexpr std::string_view kMarkColor = "#ffd23f";

struct PicturedBoard {
    rules::Position position;
    rules::Side reader = rules::Side::second;
    // From the reader's side, before the opponent's last play, to mark what moved.
    std::optional<rules::Board> before;
};

std::string board_html(const PicturedBoard& pictured, const std::string& opponent);

}  // namespace ldb::render
