// A board in plain ASCII, for mail and for -show.
#pragma once

#include <string>
#include <vector>

#include "rules/board.h"

namespace ldb::render {

struct DiagramStyle {
    char mine = 'X';
    char theirs = 'O';
    // Points, in my numbering, to flag with a '*': where the last move landed.
    std::vector<int> marked;
};

// Numbered from my side, and narrow enough for a phone. Every line ends in a newline.
std::string diagram(const rules::Board& board, const DiagramStyle& style);

enum class Numbering { own, opponents };
// The same as a sentence, for a screen reader: "2 on 24, 5 on 13, 3 off".
std::string list_checkers(const rules::Checkers& checkers, Numbering numbering = Numbering::own);

// Both sides in that way, and in my numbering.
std::string describe_board(const rules::Board& board, const std::string& opponent);

// The points, in my numbering, where the opponent has more checkers than before.
std::vector<int> their_arrivals(const rules::Board& before, const rules::Board& after);

}  // namespace ldb::render
