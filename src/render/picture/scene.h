// A picture as flat shapes, from which both SVG and PNG are drawn.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace ldb::render {

// 0xRRGGBB
using Colour = std::uint32_t;

struct Dot {
    double x = 0;
    double y = 0;
};

struct Block {
    Dot centre;
    double width = 0;
    double height = 0;
    double rounding = 0;
};

struct Disc {
    Dot centre;
    double radius = 0;
};

// It is convex.
struct Polygon {
    std::vector<Dot> corners;
};

// Only a number, since a PNG is drawn with no font.
struct Numeral {
    Dot centre;
    int value = 0;
    // As of a font.
    double size = 0;
};

struct Shape {
    std::variant<Block, Disc, Polygon, Numeral> form;
    Colour colour = 0;
};

struct Scene {
    int width = 0;
    int height = 0;
    // Each covers those before it.
    std::vector<Shape> shapes;
};

// The elements, for an <svg> that centres its text.
std::string svg_elements(const Scene& scene);
// What no shape covers is transparent.
std::string to_png(const Scene& scene);

}  // namespace ldb::render
