#include "render/pages/board_svg.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/format.h"
#include "base/html_text.h"
#include "base/text.h"
#include "rules/ids.h"

namespace ldb::render {
namespace {

using rules::kBar;
using rules::kOff;

// A checker is one point wide.
constexpr int kPitch = 40;
constexpr int kWoodRim = 24;
constexpr int kSideRim = 12;
constexpr int kFieldHeight = 11 * kPitch;
constexpr int kBoardWidth = 14 * kPitch + 3 * kSideRim;
constexpr int kBoardHeight = kFieldHeight + 2 * kWoodRim;
constexpr int kBarCentre = kSideRim + 6 * kPitch + kPitch / 2;
constexpr int kTrayCentre = kBoardWidth - kSideRim - kPitch / 2;
constexpr int kMiddle = kBoardHeight / 2;
constexpr int kStackShown = 5;

constexpr std::string_view kFelt = "#26303a";
constexpr std::string_view kGold = "#ffd75f";
constexpr std::string_view kDark = "#1b1b1b";

struct Dot {
    int x = 0;
    int y = 0;
};

std::string_view colour_of(rules::Side side) {
    return side == rules::Side::first ? "#ee5a4f" : "#f7f1df";
}

// Of the checker at that level of a place, in the near player's numbering.
Dot centre_of(int point, int level) {
    const int depth = kWoodRim + kPitch / 2 + std::min(level, kStackShown - 1) * kPitch;
    if (point == kBar) return {kBarCentre, kMiddle - (3 + 2 * std::min(level, 2)) * kPitch / 2};
    if (point == kOff) return {kTrayCentre, kBoardHeight - depth};
    const int index = point > 12 ? point - 13 : 12 - point;
    return {kSideRim + kPitch / 2 + (index + (index >= 6 ? 1 : 0)) * kPitch,
            point > 12 ? depth : kBoardHeight - depth};
}

Dot across(Dot dot) {
    return {dot.x, kBoardHeight - dot.y};
}

std::string label_at(Dot dot, const std::string& text, int size, std::string_view colour) {
    return fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}">{}</text>)", dot.x,
                       dot.y + size * 36 / 100, size, colour, escaped_html(text));
}

std::string block_at(Dot centre, int width, int height, std::string_view colour, int rounding = 0) {
    return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}" fill="{}"/>)",
                       centre.x - width / 2, centre.y - height / 2, width, height, rounding,
                       colour);
}

std::string empty_board() {
    std::string svg =
        block_at({kBoardWidth / 2, kMiddle}, kBoardWidth, kBoardHeight, "#7a5226", 10) +
        block_at({kTrayCentre, kMiddle}, kPitch, kFieldHeight, "#171d23");
    for (const int side : {-1, 1})
        svg += block_at({kBarCentre + side * 7 * kPitch / 2, kMiddle}, 6 * kPitch, kFieldHeight,
                        kFelt);
    std::array<std::string, 2> paths;
    std::string numbers;
    for (int point = 1; point < kBar; ++point) {
        const int x = centre_of(point, 0).x;
        const int inward = point > 12 ? 1 : -1;
        const int base = kMiddle - inward * kFieldHeight / 2;
        paths.at(point % 2 == 0 ? 0 : 1) +=
            fmt::format("M{} {}h{}l{} {}z", x - kPitch / 2, base, kPitch, -kPitch / 2,
                        inward * kStackShown * kPitch);
        numbers +=
            label_at({x, base - inward * kWoodRim / 2}, std::to_string(point), 17, "#f7f1df");
    }
    return svg +
           fmt::format(R"(<path d="{}" fill="#66737f"/><path d="{}" fill="#1f6a94"/>)", paths[0],
                       paths[1]) +
           numbers;
}

// `turned` puts each of the near player's places where this player's is.
std::string checkers_svg(const rules::Checkers& checkers, std::string_view colour, auto turned) {
    std::string discs;
    std::string counts;
    for (int point = 1; point <= kBar; ++point) {
        const int count = checkers.on(point);
        const int shown = std::min(count, point == kBar ? 3 : kStackShown);
        for (int level = 0; level < shown; ++level) {
            const Dot dot = turned(centre_of(point, level));
            discs += fmt::format(R"(<circle cx="{}" cy="{}" r="18"/>)", dot.x, dot.y);
        }
        if (count > shown)
            counts +=
                label_at(turned(centre_of(point, shown - 1)), std::to_string(count), 20, kDark);
    }
    const int off = checkers.on(kOff);
    for (int level = 0; level < off; ++level) {
        discs += block_at(turned(Dot{kTrayCentre, kBoardHeight - kWoodRim - 7 - 12 * level}),
                          kPitch - 6, 10, colour, 3);
    }
    if (off > 0)
        counts += label_at(turned(Dot{kTrayCentre, kBoardHeight - kWoodRim - 16 - 12 * off}),
                           std::to_string(off), 20, colour);
    return fmt::format(
        R"(<g fill="{}" stroke="#000" stroke-opacity=".45" stroke-width="1.5">{}</g>{})", colour,
        discs, counts);
}

std::string die_svg(Dot centre, int pips, std::string_view colour) {
    std::string svg = block_at(centre, 34, 34, colour, 7);
    const auto pair = [&](bool is_there, int x, int y) {
        for (const int side : {-9, 9}) {
            if (is_there)
                svg += fmt::format(R"(<circle cx="{}" cy="{}" r="3.4"/>)", centre.x + side * x,
                                   centre.y + side * y);
        }
    };
    pair(pips % 2 == 1, 0, 0);
    pair(pips >= 2, 1, -1);
    pair(pips >= 4, 1, 1);
    pair(pips == 6, 1, 0);
    return svg;
}

std::string cube_and_dice(const rules::Position& position, rules::Side near) {
    const auto half_of = [&](rules::Side side) {
        return kBarCentre + (side == near ? 7 : -7) * kPitch / 2;
    };
    Dot cube{kBarCentre, kMiddle};
    if (position.cube.owner)
        cube.y += (position.cube.owner == near ? 1 : -1) * (kFieldHeight - kPitch) / 2;
    if (position.doubled) cube = {half_of(other(position.turn)), kMiddle};
    const int value = position.cube.value * (position.doubled ? 2 : 1);
    std::string svg = block_at(cube, 34, 34, kGold, 5) +
                      label_at(cube, std::to_string(value), value < 100 ? 22 : 12, kDark);
    if (!position.dice) return svg;
    const int centre = half_of(position.turn);
    return svg + die_svg({centre - 22, kMiddle}, position.dice->high(), colour_of(position.turn)) +
           die_svg({centre + 22, kMiddle}, position.dice->low(), colour_of(position.turn));
}

std::string arrows_svg(rules::Board board, const rules::Play& play) {
    std::string svg;
    for (const rules::Step step : play) {
        const Dot from = centre_of(step.from(), board.mine.on(step.from()) - 1);
        const Dot to = centre_of(step.to(), step.to() == kOff ? 2 : board.mine.on(step.to()));
        board.move(step.from(), step.to());
        const double length = std::hypot(to.x - from.x, to.y - from.y);
        svg += fmt::format(
            R"svg(<path transform="translate({} {}) rotate({:.0f})" d="M0-3H{:.0f}v-7l18 10-18 10v-7H0z"/>)svg",
            from.x, from.y, std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi,
            length - 18);
    }
    return fmt::format(R"(<g fill="{}" stroke="{}">{}</g>)", kGold, kDark, svg);
}

std::string framed(const Diagram& diagram, int height, const std::string& more) {
    const rules::Board board = diagram.position.board_of(diagram.near);
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" role="img" text-anchor="middle" font-family="system-ui,sans-serif" font-weight="600"><title>{}</title>{}{}{}{}{}{}</svg>)",
        kBoardWidth, height, escaped_html(diagram.description), more, empty_board(),
        checkers_svg(board.mine, colour_of(diagram.near), [](Dot dot) { return dot; }),
        checkers_svg(board.theirs, colour_of(other(diagram.near)), across),
        cube_and_dice(diagram.position, diagram.near), arrows_svg(board, diagram.arrows));
}

constexpr std::string_view kGeneratorComment = "<!-- Generator: ldb -->\n";

}  // namespace

std::string board_svg(const Diagram& diagram) {
    return framed(diagram, kBoardHeight, "");
}

std::string position_svg(const rules::Position& given) {
    constexpr int kCaption = 36;
    const rules::Position position = with_first(given, given.turn);
    std::string caption = fmt::format("Red {}. Pips {}-{}.",
                                      position.doubled ? "doubles"
                                      : position.dice  ? "to play " + position.dice->spoken()
                                                       : "on roll",
                                      position.board.mine.pips(), position.board.theirs.pips());
    if (position.rules.match_length > 0) {
        caption += fmt::format(" Score {}-{} to {}{}.", position.score.first, position.score.second,
                               position.rules.match_length,
                               position.crawford == rules::Crawford::during ? ", Crawford" : "");
    }
    return std::string{kGeneratorComment} +
           framed({.position = position, .description = caption + ' ' + rules::xgid(position)},
                  kBoardHeight + kCaption,
                  block_at({kBoardWidth / 2, kBoardHeight}, kBoardWidth, 2 * kCaption, kFelt, 10) +
                      label_at({kBoardWidth / 2, kBoardHeight + kCaption / 2}, caption, 18,
                               "#f7f1df")) +
           '\n';
}

bool is_position_svg(std::string_view text) {
    if (text.starts_with(kGeneratorComment)) return true;
    // Version 2 named no generator.
    return text.starts_with(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 )") &&
           contains(text, R"(font-family="system-ui,sans-serif" font-weight="600"><title>Red )") &&
           contains(text, " XGID=");
}

}  // namespace ldb::render
