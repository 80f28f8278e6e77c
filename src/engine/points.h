// Sets of points as bits, so that a question about all points takes a few instructions.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "rules/board.h"

namespace ldb::engine {

// Bit N stands for point N, and bit 25 for the bar. The tray is never a member.
using Points = std::uint32_t;

constexpr Points only(int point) {
    return Points{1} << point;
}
// The points from 1 to `point`.
constexpr Points up_to(int point) {
    return (Points{2} << point) - 2;
}
// kOff for the empty set.
constexpr int highest(Points points) {
    return 31 - std::countl_zero(points | 1);
}

inline constexpr Points kHome = up_to(rules::kHomePoints);
inline constexpr Points kAllPoints = up_to(rules::kBar - 1);

// The same points in the opponent's numbering, without the bar.
constexpr Points mirrored(Points points) {
    points = __builtin_bswap32(points);
    points = (points & 0x0F0F0F0F) << 4 | (points >> 4 & 0x0F0F0F0F);
    points = (points & 0x33333333) << 2 | (points >> 2 & 0x33333333);
    points = (points & 0x55555555) << 1 | (points >> 1 & 0x55555555);
    return points >> 6 & kAllPoints;
}

// Where `least` or more of the checkers stand.
inline Points points_with(const rules::Checkers& checkers, int least) {
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    Points points = checkers.on(rules::kBar) >= least ? only(rules::kBar) : 0;
    for (int first = 1; first < rules::kBar; first += 8) {
        std::uint64_t counts = 0;
        std::memcpy(&counts, checkers.counts().data() + first, sizeof counts);
        if (std::endian::native == std::endian::big) counts = __builtin_bswap64(counts);
        // The sum carries into a byte's top bit when its count is enough; the product then
        // gathers those eight bits in the top byte.
        const std::uint64_t enough = (counts + kEachByte * static_cast<unsigned>(128 - least)) >> 7;
        points |= static_cast<Points>((enough & kEachByte) * 0x0102040810204080 >> 56) << first;
    }
    return points;
}

}  // namespace ldb::engine
