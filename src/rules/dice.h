// Dice that cannot show anything but 1 to 6.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ldb::rules {

// A roll. The order in which the dice fell is not kept.
class Dice {
public:
    static constexpr std::optional<Dice> from(int one, int another) {
        if (one < 1 || one > 6 || another < 1 || another > 6) return std::nullopt;
        return one > another ? Dice{one, another} : Dice{another, one};
    }
    // "31", "13" or "3-1"
    static constexpr std::optional<Dice> parse(std::string_view text) {
        constexpr std::string_view kSeparators = "-,/ ";
        const bool separated = text.size() == 3 && kSeparators.find(text[1]) != kSeparators.npos;
        if (text.size() != 2 && !separated) return std::nullopt;
        return from(text.front() - '0', text.back() - '0');
    }

    [[nodiscard]] constexpr int high() const { return high_; }
    [[nodiscard]] constexpr int low() const { return low_; }
    [[nodiscard]] constexpr bool is_double() const { return high_ == low_; }
    // How many steps the roll is good for.
    [[nodiscard]] constexpr int steps() const { return is_double() ? 4 : 2; }
    // "31"
    [[nodiscard]] std::string digits() const { return {digit(high_), digit(low_)}; }
    // "3-1"
    [[nodiscard]] std::string spoken() const { return {digit(high_), '-', digit(low_)}; }

    bool operator==(const Dice&) const = default;

private:
    constexpr Dice(int high, int low)
        : high_{static_cast<std::uint8_t>(high)}, low_{static_cast<std::uint8_t>(low)} {}
    static constexpr char digit(int pips) { return static_cast<char>('0' + pips); }

    std::uint8_t high_;
    std::uint8_t low_;
};

}  // namespace ldb::rules
