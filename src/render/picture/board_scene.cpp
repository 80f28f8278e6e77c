#include "render/picture/board_scene.h"

#include <algorithm>
#include <cmath>

namespace ldb::render {
namespace {

using rules::kBar;
using rules::kOff;
using rules::Side;

// A checker is one point wide.
constexpr double kPitch = 40;
constexpr double kWoodRim = 24;
constexpr double kSideRim = 12;
constexpr double kFieldHeight = 11 * kPitch;
constexpr double kBoardWidth = 14 * kPitch + 3 * kSideRim;
constexpr double kBoardHeight = kFieldHeight + 2 * kWoodRim;
constexpr double kBarCentre = kSideRim + 6 * kPitch + kPitch / 2;
constexpr double kTrayCentre = kBoardWidth - kSideRim - kPitch / 2;
constexpr double kMiddle = kBoardHeight / 2;
constexpr int kStackShown = 5;

constexpr Colour kWood = 0x7a5226;
constexpr Colour kTray = 0x171d23;
constexpr Colour kEvenPoint = 0x66737f;
constexpr Colour kOddPoint = 0x1f6a94;
constexpr Colour kRed = 0xee5a4f;
constexpr Colour kGold = 0xffd75f;
constexpr Colour kDark = 0x1b1b1b;

Colour colour_of(Side side) {
    return side == Side::first ? kRed : kIvory;
}

// Of the checker at that level of a place, in the near player's numbering.
Dot centre_of(int point, int level) {
    const double depth = kWoodRim + kPitch / 2 + std::min(level, kStackShown - 1) * kPitch;
    if (point == kBar) return {kBarCentre, kMiddle - (3 + 2 * std::min(level, 2)) * kPitch / 2};
    if (point == kOff) return {kTrayCentre, kBoardHeight - depth};
    const int index = point > 12 ? point - 13 : 12 - point;
    return {kSideRim + kPitch / 2 + (index + (index >= 6 ? 1 : 0)) * kPitch,
            point > 12 ? depth : kBoardHeight - depth};
}

class BoardPainter {
public:
    explicit BoardPainter(const Diagram& diagram)
        : position_{diagram.position}, near_{diagram.near} {
        paint_empty_board();
        for (const Side side : {near_, other(near_)}) paint_checkers(side);
        paint_arrows(other(near_), diagram.last.before, diagram.last.play);
        paint_cube_and_dice();
        paint_arrows(near_, position_.board_of(near_), diagram.arrows);
        for (const Side side : {near_, other(near_)}) paint_counts(side);
    }

    Scene scene() && {
        return {static_cast<int>(kBoardWidth), static_cast<int>(kBoardHeight), std::move(shapes_)};
    }

private:
    void add(auto form, Colour colour) { shapes_.push_back({std::move(form), colour}); }

    // Where one of the near player's places is for that player.
    [[nodiscard]] Dot turned(Side side, Dot dot) const {
        return side == near_ ? dot : Dot{dot.x, kBoardHeight - dot.y};
    }

    void paint_empty_board() {
        add(Block{{kBoardWidth / 2, kMiddle}, kBoardWidth, kBoardHeight, 10}, kWood);
        add(Block{{kTrayCentre, kMiddle}, kPitch, kFieldHeight}, kTray);
        for (const int half : {-1, 1})
            add(Block{{kBarCentre + half * 7 * kPitch / 2, kMiddle}, 6 * kPitch, kFieldHeight},
                kFelt);
        const auto outward = [](int point) { return point > 12 ? -1 : 1; };
        for (const int first : {1, 2}) {
            for (int point = first; point < kBar; point += 2) {
                const double x = centre_of(point, 0).x;
                const double base = kMiddle + outward(point) * kFieldHeight / 2;
                add(Polygon{{{x - kPitch / 2, base},
                             {x + kPitch / 2, base},
                             {x, base - outward(point) * kStackShown * kPitch}}},
                    first == 1 ? kOddPoint : kEvenPoint);
            }
        }
        for (int point = 1; point < kBar; ++point) {
            const double y = kMiddle + outward(point) * (kFieldHeight + kWoodRim) / 2;
            add(Numeral{{centre_of(point, 0).x, y}, point, 19}, kIvory);
        }
    }

    static int most_shown(int point) { return point == kBar ? 3 : kStackShown; }

    void paint_checkers(Side side) {
        const rules::Checkers checkers = position_.board_of(side).mine;
        for (const bool is_rim : {true, false}) {
            for (int point = 1; point <= kBar; ++point) {
                for (int level = 0; level < std::min(checkers.on(point), most_shown(point));
                     ++level)
                    add(Disc{turned(side, centre_of(point, level)), is_rim ? 19 : 17.5},
                        is_rim ? kDark : colour_of(side));
            }
        }
        for (int level = 0; level < checkers.on(kOff); ++level) {
            add(Block{turned(side, {kTrayCentre, kBoardHeight - kWoodRim - 7 - 12 * level}),
                      kPitch - 6, 10, 3},
                colour_of(side));
        }
    }

    void paint_counts(Side side) {
        const rules::Checkers checkers = position_.board_of(side).mine;
        for (int point = 1; point <= kBar; ++point) {
            if (const int count = checkers.on(point); count > most_shown(point))
                add(Numeral{turned(side, centre_of(point, most_shown(point) - 1)), count, 22},
                    kDark);
        }
        if (const int off = checkers.on(kOff); off > 0)
            add(Numeral{turned(side, {kTrayCentre, kBoardHeight - kWoodRim - 16 - 12 * off}), off,
                        22},
                colour_of(side));
    }

    void paint_die(Dot centre, int pips) {
        add(Block{centre, 38, 38, 8}, colour_of(position_.turn));
        const auto pair = [&](bool is_there, int x, int y) {
            for (const int side : {-10, 10}) {
                if (is_there) add(Disc{{centre.x + side * x, centre.y + side * y}, 4}, kDark);
            }
        };
        pair(pips % 2 == 1, 0, 0);
        pair(pips >= 2, 1, -1);
        pair(pips >= 4, 1, 1);
        pair(pips == 6, 1, 0);
    }

    void paint_cube_and_dice() {
        const auto half_of = [&](Side side) {
            return kBarCentre + (side == near_ ? 7 : -7) * kPitch / 2;
        };
        Dot cube{kBarCentre, kMiddle};
        if (position_.cube.owner)
            cube.y += (position_.cube.owner == near_ ? 1 : -1) * (kFieldHeight - kPitch) / 2;
        if (position_.doubled) cube = {half_of(other(position_.turn)), kMiddle};
        const int value = position_.cube.value * (position_.doubled ? 2 : 1);
        if (position_.crawford != rules::Crawford::during) {
            add(Block{cube, 34, 34, 5}, kGold);
            add(Numeral{cube, value, value < 100 ? 24.0 : 13.0}, kDark);
        }
        if (!position_.dice) return;
        paint_die({half_of(position_.turn) - 24, kMiddle}, position_.dice->high());
        paint_die({half_of(position_.turn) + 24, kMiddle}, position_.dice->low());
    }

    // `spread` makes it that much larger all round.
    void paint_arrow(Dot from, Dot to, double spread, Colour colour) {
        const double length = std::hypot(to.x - from.x, to.y - from.y);
        const Dot along{(to.x - from.x) / length, (to.y - from.y) / length};
        const auto at = [&](double ahead, double aside) {
            return Dot{from.x + along.x * ahead - along.y * aside,
                       from.y + along.y * ahead + along.x * aside};
        };
        const double neck = length - 18;
        const double half = 3 + spread;
        add(Polygon{{at(-spread, -half), at(neck + 1, -half), at(neck + 1, half),
                     at(-spread, half)}},
            colour);
        add(Polygon{{at(neck - spread, -10 - 2 * spread), at(length + 2 * spread, 0),
                     at(neck - spread, 10 + 2 * spread)}},
            colour);
    }

    void paint_arrows(Side side, rules::Board board, const rules::Play& play) {
        for (const rules::Step step : play) {
            const Dot from = centre_of(step.from(), board.mine.on(step.from()) - 1);
            const Dot to = centre_of(step.to(), step.to() == kOff ? 2 : board.mine.on(step.to()));
            board.move(step.from(), step.to());
            paint_arrow(turned(side, from), turned(side, to), 1, kDark);
            paint_arrow(turned(side, from), turned(side, to), 0, kGold);
        }
    }

    const rules::Position& position_;
    Side near_;
    std::vector<Shape> shapes_;
};

}  // namespace

Scene board_scene(const Diagram& diagram) {
    return BoardPainter{diagram}.scene();
}

}  // namespace ldb::render
