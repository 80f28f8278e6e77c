#include "render/picture/outlines.h"

#include <array>
#include <cmath>
#include <numbers>

namespace ldb::render {
namespace {

using Line = std::vector<Dot>;

// Degrees go clockwise from the right, since y grows downwards.
Line arc(Dot centre, Dot radii, double from, double to, int pieces = 10) {
    Line line;
    for (int piece = 0; piece <= pieces; ++piece) {
        const double angle = (from + (to - from) * piece / pieces) * std::numbers::pi / 180;
        line.push_back(
            {centre.x + radii.x * std::cos(angle), centre.y + radii.y * std::sin(angle)});
    }
    return line;
}

Line operator+(Line line, const Line& more) {
    line.insert(line.end(), more.begin(), more.end());
    return line;
}

// The path of a pen, in a box from (-3.5, -6) to (3.5, 6).
const Line& pen_path(char digit) {
    static const std::array<Line, 10> paths{
        arc({0, 0}, {3.5, 6}, 0, 360, 16),
        Line{{-2.5, -3.6}, {0.8, -6}, {0.8, 6}},
        arc({0, -2.8}, {3.3, 3.2}, 190, 400) + Line{{-3.4, 6}, {3.5, 6}},
        arc({-0.2, -3.2}, {3.2, 2.8}, 205, 450) + arc({-0.2, 2.8}, {3.6, 3.2}, 270, 520),
        Line{{2, 6}, {2, -6}, {-3.8, 2.8}, {3.9, 2.8}},
        Line{{3, -6}, {-2.4, -6}} + arc({-0.2, 2.1}, {3.7, 3.9}, 225, 510),
        arc({1.2, 1.5}, {4.7, 7.5}, 285, 180, 6) + arc({0, 2.3}, {3.5, 3.7}, 180, -180, 14),
        Line{{-3.5, -6}, {3.5, -6}, {-1.2, 6}},
        arc({0, -3.2}, {3, 2.8}, 90, 450, 12) + arc({0, 2.8}, {3.5, 3.2}, 270, 630, 12),
        arc({-1.2, -1.5}, {4.7, 7.5}, 105, 0, 6) + arc({0, -2.3}, {3.5, 3.7}, 0, -360, 14)};
    return paths.at(static_cast<std::size_t>(digit - '0'));
}

// With round ends.
Polygon stroke(Dot from, Dot to, double radius) {
    const double heading = std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi;
    return {arc(to, {radius, radius}, heading - 90, heading + 90, 3) +
            arc(from, {radius, radius}, heading + 90, heading + 270, 3)};
}

std::vector<Polygon> outlines(const Numeral& numeral) {
    constexpr double kUnitsInSize = 19;
    constexpr double kAdvance = 11;
    constexpr double kPenRadius = 1.25;
    const double unit = numeral.size / kUnitsInSize;
    const std::string digits = std::to_string(std::abs(numeral.value));
    double x = numeral.centre.x - unit * kAdvance * static_cast<double>(digits.size() - 1) / 2;
    std::vector<Polygon> strokes;
    for (const char digit : digits) {
        const auto placed = [&](Dot dot) {
            return Dot{x + unit * dot.x, numeral.centre.y + unit * dot.y};
        };
        const Line& path = pen_path(digit);
        for (std::size_t at = 1; at < path.size(); ++at)
            strokes.push_back(stroke(placed(path[at - 1]), placed(path[at]), unit * kPenRadius));
        x += unit * kAdvance;
    }
    return strokes;
}

std::vector<Polygon> outlines(const Block& block) {
    const Dot radii{block.rounding, block.rounding};
    const auto corner = [&](int across, int down, double from) {
        return arc({block.centre.x + across * (block.width / 2 - block.rounding),
                    block.centre.y + down * (block.height / 2 - block.rounding)},
                   radii, from, from + 90, 4);
    };
    return {{corner(1, 1, 0) + corner(-1, 1, 90) + corner(-1, -1, 180) + corner(1, -1, 270)}};
}

std::vector<Polygon> outlines(const Disc& disc) {
    return {{arc(disc.centre, {disc.radius, disc.radius}, 0, 360, 32)}};
}

std::vector<Polygon> outlines(const Polygon& polygon) {
    return {polygon};
}

}  // namespace

std::vector<Polygon> outlines_of(const Shape& shape) {
    return std::visit([](const auto& form) { return outlines(form); }, shape.form);
}

}  // namespace ldb::render
