#include "tui/terminal/palette.h"

#include <array>

namespace ldb::tui {
namespace {

using Palette = std::array<short, kInks>;

constexpr short kBlack = 0;
constexpr short kRed = 1;
constexpr short kGreen = 2;
constexpr short kYellow = 3;
constexpr short kBlue = 4;
constexpr short kCyan = 6;
constexpr short kWhite = 7;

// Each is in the order of Ink.
constexpr Palette kOriginalRich{kOwnColor, 235, 94,  101, 23,  160, 230, 16,
                                214,       245, 203, 71,  238, 235, 214};
constexpr Palette kOriginalBasic{kOwnColor, kBlack, kYellow, kGreen,  kBlue,
                                 kRed,      kWhite, kBlack,  kYellow, kOwnColor,
                                 kRed,      kGreen, kBlue,   kBlack,  kYellow};
// Nothing is green, and the checkers differ in brightness from each other and from the board.
// The accent and the faint ink are as far from black as from white, to be read on either.
constexpr Palette kStandardRich{kOwnColor, 235, 94,  240, 24,  203, 230, 16,
                                130,       243, 124, 243, 237, 233, 221};
constexpr Palette kStandardBasic{kOwnColor, kBlack,    kYellow, kCyan,     kBlue,
                                 kRed,      kWhite,    kBlack,  kOwnColor, kOwnColor,
                                 kRed,      kOwnColor, kBlue,   kBlack,    kWhite};

}  // namespace

ColorPair colors_of(const Style& style, Edition edition, int colors) {
    const bool is_rich = colors >= 256;
    const bool is_standard = edition == Edition::standard;
    const Palette& palette = is_standard ? (is_rich ? kStandardRich : kStandardBasic)
                                         : (is_rich ? kOriginalRich : kOriginalBasic);
    const auto of = [&](Ink ink) { return palette.at(static_cast<std::size_t>(ink)); };
    if (is_standard && style.ground == Ink::plain) {
        // No red can be read on both black and white, so an alarm brings its own ground.
        if (style.text == Ink::alarm) return {of(Ink::ivory), of(Ink::alarm)};
        if (style.text == Ink::accent && !style.underline) return {};
    }
    if (is_standard && !is_rich && style.ground == Ink::frame && style.text == Ink::ivory) {
        return {kBlack, of(Ink::frame)};
    }
    return {of(style.text), of(style.ground)};
}

}  // namespace ldb::tui
