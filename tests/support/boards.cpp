#include "support/boards.h"

#include <stdexcept>
#include <string>

#include "base/text.h"

namespace ldb::test {
namespace {

rules::Checkers checkers_from(std::string_view text) {
    rules::Checkers checkers;
    for (const std::string_view stack : split_words(text)) {
        const auto parts = split(stack, 'x');
        const int point = parts[0] == "bar" ? rules::kBar : parse_int(parts[0], 1, 24).value();
        const int count = parts.size() > 1 ? parse_int(parts[1], 1, rules::kCheckers).value() : 1;
        if (!checkers.place(point, count)) throw std::logic_error{"too many checkers"};
    }
    return checkers;
}

}  // namespace

rules::Board board_from(std::string_view text) {
    const auto sides = split(text, '|');
    const rules::Board board{checkers_from(sides.at(0)), checkers_from(sides.at(1))};
    if (!board.is_possible()) throw std::logic_error{"both sides on one point"};
    return board;
}

rules::Dice roll(int one, int another) {
    return rules::Dice::from(one, another).value();
}

rules::Dice random_roll(std::mt19937& random) {
    const int outcome = static_cast<int>(random() % 36);
    return roll(outcome / 6 + 1, outcome % 6 + 1);
}

}  // namespace ldb::test
