// What a game is worth as the cube rises, and so what cubeless chances are worth with a cube.
// Money and match play differ only in the payoffs. Everything is from one player's side: "mine".
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/chances.h"

namespace ldb::engine {

enum class Who : std::uint8_t { me, they };

constexpr Who other(Who who) {
    return who == Who::me ? Who::they : Who::me;
}

// The game at one value of the cube.
struct Rung {
    // For a single game, a gammon and a backgammon.
    std::array<double, 3> won{};
    std::array<double, 3> lost{};
    // Whether doubling from here could be of use, to a player who holds the cube.
    bool live_for_me = false;
    bool live_for_them = false;
};

// My equity for each place that the cube can reach in the course of a search.
struct Equities {
    static constexpr int kDoubles = 3;

    // [0] is for the cube as it stands; the others are found by `after`.
    std::array<double, 1 + 2 * kDoubles> by_cube{};

    static constexpr std::size_t after(int doubles, Who owner) {
        return static_cast<std::size_t>(2 * doubles - (owner == Who::me ? 1 : 0));
    }
    [[nodiscard]] double now() const { return by_cube[0]; }
};

struct Stakes {
    // From the present value up. Redoubles beyond these change nothing that shows.
    std::array<Rung, 6> rungs;
    std::optional<Who> owner;

    // Janowski's estimate, for a player about to roll: between the equity with a dead cube and
    // that with one always turned exactly at the take point. `life` is the weight of the second.
    [[nodiscard]] Equities estimate(const Chances& mine, double life) const;
    // The equities before the player on roll has decided whether to double.
    [[nodiscard]] Equities with_option(const Equities& rolling, Who on_roll) const;
};

}  // namespace ldb::engine
