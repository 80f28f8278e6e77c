// The two players of a game.
#pragma once

#include <array>
#include <cstdint>

namespace ldb::rules {

// At a table the inviter is first; in a match file, the left column.
enum class Side : std::uint8_t { first, second };

inline constexpr std::array kSides{Side::first, Side::second};

constexpr Side other(Side side) {
    return side == Side::first ? Side::second : Side::first;
}

template <class T>
struct BySide {
    T first{};
    T second{};

    constexpr T& operator[](Side side) { return side == Side::first ? first : second; }
    constexpr const T& operator[](Side side) const { return side == Side::first ? first : second; }
    bool operator==(const BySide&) const = default;
};

}  // namespace ldb::rules
