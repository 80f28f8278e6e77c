// What a game is worth as the cube rises, and what the choice to double adds to an equity.
// Money and match play differ only in the payoffs. Everything is from one player's side: "mine".
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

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

    [[nodiscard]] bool is_live_for(Who player) const {
        return player == Who::me ? live_for_me : live_for_them;
    }
};

// From the present value up. Redoubles beyond these change nothing that shows.
inline constexpr std::size_t kRungs = 6;

// My equity for each place that the cube can reach in the course of a search.
struct Equities {
    static constexpr int kDoubles = 3;

    // [0] is for the cube as it stands; the others are found by `after`.
    std::array<double, 1 + 2 * kDoubles> by_cube{};

    static constexpr std::size_t after(std::size_t doubles, Who owner) {
        return 2 * doubles - (owner == Who::me ? 1 : 0);
    }
    static constexpr std::size_t doubles_at(std::size_t place) { return (place + 1) / 2; }
    [[nodiscard]] double now() const { return by_cube[0]; }
    void add(const Equities& other, double weight) {
        for (std::size_t i = 0; i < by_cube.size(); ++i) by_cube[i] += weight * other.by_cube[i];
    }
};

// Always for "me", the player on roll in the position that a search began with.
struct Outlook {
    Chances chances;
    Equities equities;
};

struct Stakes {
    std::array<Rung, kRungs> rungs;
    std::optional<Who> owner;
    // The Jacoby rule, while it applies.
    bool gammons_need_a_double = false;

    // Turns the equities of a player about to roll, in the order of Equities::by_cube, into those
    // before that player has decided whether to double.
    template <class Number>
    void add_option(std::span<Number> by_cube, Who on_roll) const {
        for (std::size_t doubles = 0; doubles < by_cube.size() / 2; ++doubles) {
            const Rung& rung = rungs[doubles];
            if (!rung.is_live_for(on_roll)) break;
            if (doubles == 0 && owner == other(on_roll)) continue;
            Number& equity = by_cube[doubles == 0 ? 0 : Equities::after(doubles, on_roll)];
            const Number taken = by_cube[Equities::after(doubles + 1, other(on_roll))];
            equity = on_roll == Who::me
                         ? std::max(equity, std::min(taken, static_cast<Number>(rung.won[0])))
                         : std::min(equity, std::max(taken, static_cast<Number>(rung.lost[0])));
        }
    }
    [[nodiscard]] Equities with_option(Equities rolling, Who on_roll) const {
        add_option<double>(rolling.by_cube, on_roll);
        return rolling;
    }
};

}  // namespace ldb::engine
