// What a player counts and a small network would be slow to learn: shots, blockades and timing.
// All inline, so that each set of vector kernels compiles it for its own instructions.
#pragma once

#include <algorithm>
#include <array>

#include "engine/points.h"
#include "engine/rolls.h"

namespace ldb::engine {

inline constexpr int kFeaturesPerSide = 16;
inline constexpr int kFeatures = 2 * kFeaturesPerSide;

namespace features {

// One player's checkers and what stands in their way, all in that player's numbering.
struct View {
    const rules::Checkers& checkers;
    Points occupied;
    Points made;
    Points blocked;
    Points targets;
    // Where the opponent's rearmost checker stands; kOff for the bar.
    int last_opponent;
};

// Each summed over the 36 rolls.
struct Shots {
    int hits = 0;
    int double_hits = 0;
    int pips_lost = 0;
};

// The rolls as columns, padded with rolls that never fall so that a loop over them is whole
// vectors.
struct RollColumns {
    static constexpr std::size_t kLength = 24;
    std::array<Points, kLength> high{};
    std::array<Points, kLength> low{};
    std::array<Points, kLength> ways{};
};

inline constexpr RollColumns kRollColumns = [] {
    RollColumns columns;
    for (std::size_t i = 0; i < kRolls.size(); ++i) {
        columns.high[i] = static_cast<Points>(kRolls[i].high());
        columns.low[i] = static_cast<Points>(kRolls[i].low());
        columns.ways[i] = kRolls[i].is_double() ? 1 : 2;
    }
    return columns;
}();

// All ones or none. Masks stand in for branches, so that the compiler takes many rolls at once.
constexpr Points mask_if(bool condition) {
    return Points{0} - static_cast<Points>(condition);
}

inline Shots shots_of(const View& view) {
    const int on_bar = view.checkers.on(rules::kBar);
    const Points open = kAllPoints & ~view.blocked;
    const Points on_board = view.occupied & kAllPoints;
    const Points first_movers = on_bar > 0 ? only(rules::kBar) : on_board;
    // Where a second, third and fourth step may land, if it is not needed for entering.
    const std::array free{open & mask_if(on_bar < 2), open & mask_if(on_bar < 3),
                          open & mask_if(on_bar < 4)};
    Points hits = 0;
    Points double_hits = 0;
    Points pips_lost = 0;
    for (std::size_t i = 0; i < RollColumns::kLength; ++i) {
        const Points high = kRollColumns.high[i];
        const Points low = kRollColumns.low[i];
        const Points ways = kRollColumns.ways[i];
        const Points high_first = first_movers >> high & open;
        const Points low_first = first_movers >> low & open;
        const Points after_high = (high_first | on_board) & mask_if(high_first != 0);
        const Points after_low = (low_first | on_board) & mask_if(low_first != 0);
        const Points by_high = high_first | (after_low >> high & free[0]);
        const Points by_low = low_first | (after_high >> low & free[0]);
        const Points third = ((by_high | after_high) & mask_if(high == low)) >> high & free[1];
        const Points fourth = ((third | after_high) & mask_if(high == low)) >> high & free[2];
        const Points hit = (by_high | by_low | third | fourth) & view.targets;
        hits += ways & mask_if(hit != 0);
        double_hits += ways & mask_if((hit & (hit - 1)) != 0) & mask_if((by_high & hit) != 0) &
                       mask_if((by_low & hit) != 0);
        // A float's exponent is the highest point, and vector units can find that.
        const auto as_float = static_cast<float>(static_cast<int>(hit | 1));
        pips_lost += ways * ((std::bit_cast<Points>(as_float) >> 23) - 127);
    }
    return {static_cast<int>(hits), static_cast<int>(double_hits), static_cast<int>(pips_lost)};
}

// For each pattern of blocks on the twelve points ahead of a checker, the nearest in the top bit:
// how many of the 36 rolls cannot carry it past the last block within a die's reach.
inline constexpr auto kStoppedRolls = [] {
    std::array<std::uint8_t, 1 << 12> table{};
    for (Points blocks = 1; blocks < table.size(); ++blocks) {
        // Here bit N is the point N pips ahead.
        const Points ahead = mirrored(blocks << 13);
        const int wall = highest(ahead & up_to(7));
        int stopped = 0;
        for (int high = 1; high <= 6; ++high) {
            for (int low = 1; low <= high; ++low) {
                const bool stuck = (ahead >> high & ahead >> low & 1) != 0 ||
                                   (ahead >> (high + low) & 1) != 0 || high + low < wall;
                stopped += stuck ? (high == low ? 1 : 2) : 0;
            }
        }
        table[blocks] = static_cast<std::uint8_t>(stopped);
    }
    return table;
}();

inline int stopped_rolls(Points blocked, int point) {
    return kStoppedRolls[(std::uint64_t{blocked} << 12 >> point) & 0xFFF];
}

struct Distances {
    int pips = 0;
    int to_break_contact = 0;
    int to_come_home = 0;
    // What can be played without moving the back checkers or spoiling the home board.
    int to_spare = 0;
};

// For each goal, the pips from each of the points 1 to 24 to there.
inline constexpr auto kPipsTo = [] {
    std::array<std::array<std::int16_t, rules::kBar - 1>, rules::kBar + 1> pips{};
    for (std::size_t goal = rules::kOff; goal < rules::kBar; ++goal) {
        for (std::size_t point = goal + 1; point < rules::kBar; ++point) {
            pips[goal][point - 1] = static_cast<std::int16_t>(point - goal);
        }
    }
    return pips;
}();

inline Distances distances_of(const View& view) {
    // Sums of sixteen-bit products are a few vector instructions.
    const auto pips_to = [&](int goal, std::size_t last_point) {
        const auto& each = kPipsTo[static_cast<std::size_t>(goal)];
        int pips = 0;
#pragma GCC unroll 1
        for (std::size_t i = 0; i < last_point; ++i) {
            pips += std::int16_t{view.checkers.counts()[i + 1]} * each[i];
        }
        return pips;
    };
    const auto all_pips_to = [&](int goal) {
        return pips_to(goal, rules::kBar - 1) +
               view.checkers.on(rules::kBar) * (rules::kBar - goal);
    };
    return {.pips = all_pips_to(rules::kOff),
            .to_break_contact = all_pips_to(view.last_opponent),
            .to_come_home = all_pips_to(rules::kHomePoints),
            .to_spare = pips_to(4, 16)};
}

// Writes one side's features, each scaled to lie near 0 to 1, and returns its pip count.
inline int describe(const View& view, float* out) {
    const Shots shots = shots_of(view);
    const Distances distances = distances_of(view);
    const int rearmost = highest(view.occupied);
    int worst_blockade = 0;
    int blockade_ahead = 0;
    for (int point = 16; point <= rules::kBar; ++point) {
        const int stopped = stopped_rolls(view.blocked, point);
        worst_blockade = std::max(worst_blockade, stopped);
        blockade_ahead = point <= rearmost ? worst_blockade : blockade_ahead;
    }
    const int closed = std::popcount(view.blocked & ~up_to(18));
    const int on_bar = view.checkers.on(rules::kBar);
    const Points exposed = view.occupied & ~view.made & kAllPoints & ~up_to(view.last_opponent);
    const auto put = [&](int value, float scale) { *out++ = static_cast<float>(value) * scale; };
    put(shots.hits, 1.0F / 18);
    put(shots.double_hits, 1.0F / 8);
    put(shots.pips_lost, 1.0F / 250);
    put(shots.hits * std::popcount(view.made & kHome), 1.0F / 60);
    put(std::popcount((view.blocked << 6 >> rearmost) & 0x3F), 1.0F / 4);
    put(stopped_rolls(view.blocked, rearmost), 1.0F / 24);
    put(worst_blockade - 18, 1.0F / 18);
    put(blockade_ahead, 1.0F / 36);
    put(closed * closed, 1.0F / 24);
    put(std::min(on_bar, 3) * closed * closed, 1.0F / 24);
    put(std::popcount(exposed), 1.0F / 3);
    put(rearmost - 16, 1.0F / 12);
    put(distances.to_break_contact - 80, 1.0F / 100);
    put(distances.to_come_home - 40, 1.0F / 50);
    put(distances.to_spare - 40, 1.0F / 40);
    return distances.pips;
}

}  // namespace features

inline void write_features(const rules::Board& board, float* out) {
    const Points mine = points_with(board.mine, 1);
    const Points my_made = points_with(board.mine, 2);
    const Points theirs = points_with(board.theirs, 1);
    const Points their_made = points_with(board.theirs, 2);
    const int my_pips =
        features::describe({board.mine, mine, my_made, mirrored(their_made),
                            mirrored(theirs ^ their_made), rules::opposite(highest(theirs))},
                           out);
    const int their_pips =
        features::describe({board.theirs, theirs, their_made, mirrored(my_made),
                            mirrored(mine ^ my_made), rules::opposite(highest(mine))},
                           out + kFeaturesPerSide);
    // The lead in the race, roughly in standard deviations; being on roll is worth four pips.
    const auto length = static_cast<float>(my_pips + their_pips + 1);
    const float lead = static_cast<float>(their_pips - 4 - my_pips) / __builtin_sqrtf(length);
    out[kFeaturesPerSide - 1] = lead / 2;
    out[kFeatures - 1] = lead / (1 + __builtin_fabsf(lead));
}

}  // namespace ldb::engine
