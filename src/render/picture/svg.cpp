#include <cmath>

#include "base/format.h"
#include "render/picture/scene.h"

namespace ldb::render {
namespace {

std::string element_for(const Block& block) {
    return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}"/>)",
                       block.centre.x - block.width / 2, block.centre.y - block.height / 2,
                       block.width, block.height, block.rounding);
}

std::string element_for(const Disc& disc) {
    return fmt::format(R"(<circle cx="{}" cy="{}" r="{}"/>)", disc.centre.x, disc.centre.y,
                       disc.radius);
}

std::string element_for(const Polygon& polygon) {
    std::string path;
    for (const Dot& corner : polygon.corners)
        path += fmt::format("{}{:.4g} {:.4g}", path.empty() ? 'M' : 'L', corner.x, corner.y);
    return fmt::format(R"(<path d="{}z"/>)", path);
}

std::string element_for(const Numeral& numeral) {
    constexpr double kDropToBaseline = 0.36;
    return fmt::format(R"(<text x="{}" y="{}" font-size="{}">{}</text>)", numeral.centre.x,
                       numeral.centre.y + std::floor(numeral.size * kDropToBaseline), numeral.size,
                       numeral.value);
}

}  // namespace

std::string svg_elements(const Scene& scene) {
    std::string svg;
    for (auto shape = scene.shapes.begin(); shape != scene.shapes.end();) {
        const Colour colour = shape->colour;
        svg += fmt::format(R"(<g fill="#{:06x}">)", colour);
        for (; shape != scene.shapes.end() && shape->colour == colour; ++shape)
            svg += std::visit([](const auto& form) { return element_for(form); }, shape->form);
        svg += "</g>";
    }
    return svg;
}

}  // namespace ldb::render
