#include <png.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <stdexcept>

#include "render/picture/outlines.h"
#include "render/picture/scene.h"

namespace ldb::render {
namespace {

// A pixel is the mean of 2 by 2 samples. That smooths the edges, and still needs so few colours
// that a palette holds them, which keeps a mail small.
constexpr int kSamples = 2;
constexpr std::size_t kMostColours = 256;

using Ink = std::uint8_t;
using Rgba = std::array<std::uint8_t, 4>;

class Palette {
public:
    Ink ink_for(Colour colour) {
        return add({static_cast<std::uint8_t>(colour >> 16), static_cast<std::uint8_t>(colour >> 8),
                    static_cast<std::uint8_t>(colour), 255});
    }

    Ink mix(std::array<Ink, 4> inks) {
        std::ranges::sort(inks);
        const auto [known, is_new] = mixes_.try_emplace(inks, inks[1]);
        if (!is_new || colours_.size() == kMostColours) return known->second;
        const auto covered =
            static_cast<int>(inks.size()) - static_cast<int>(std::ranges::count(inks, Ink{0}));
        Rgba mean{};
        for (std::size_t part = 0; part < mean.size(); ++part) {
            int sum = 0;
            for (const Ink ink : inks) sum += colours_[ink][part];
            mean[part] = static_cast<std::uint8_t>(sum / (part == 3 ? 4 : covered));
        }
        return known->second = add(mean);
    }

    [[nodiscard]] const std::vector<Rgba>& colours() const { return colours_; }

private:
    Ink add(const Rgba& colour) {
        const auto place = std::ranges::find(colours_, colour) - colours_.begin();
        if (place == std::ssize(colours_)) colours_.push_back(colour);
        return static_cast<Ink>(place);
    }

    // The first is transparent.
    std::vector<Rgba> colours_{Rgba{}};
    std::map<std::array<Ink, 4>, Ink> mixes_;
};

class Raster {
public:
    explicit Raster(const Scene& scene)
        : width_{scene.width * kSamples},
          height_{scene.height * kSamples},
          samples_(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_)),
          spans_(static_cast<std::size_t>(height_), empty_span()) {}

    void fill(const Polygon& polygon, Ink ink) {
        int top = height_;
        int bottom = 0;
        Dot last = polygon.corners.back();
        for (const Dot& corner : polygon.corners) {
            const auto [upper, lower] =
                last.y < corner.y ? std::pair{last, corner} : std::pair{corner, last};
            const int first = sample_at(upper.y, height_);
            const int end = sample_at(lower.y, height_);
            for (int row = first; row < end; ++row) {
                const double share = ((row + 0.5) / kSamples - upper.y) / (lower.y - upper.y);
                const int x = sample_at(upper.x + share * (lower.x - upper.x), width_);
                Span& span = spans_[static_cast<std::size_t>(row)];
                span = {std::min(span.left, x), std::max(span.right, x)};
            }
            top = std::min(top, first);
            bottom = std::max(bottom, end);
            last = corner;
        }
        for (int row = top; row < bottom; ++row) {
            const Span span = std::exchange(spans_[static_cast<std::size_t>(row)], empty_span());
            if (span.left < span.right) std::fill(at(span.left, row), at(span.right, row), ink);
        }
    }

    std::vector<Ink> pixels(Palette& palette) {
        std::vector<Ink> pixels(samples_.size() / kSamples / kSamples);
        auto pixel = pixels.begin();
        for (int y = 0; y < height_; y += kSamples) {
            for (int x = 0; x < width_; x += kSamples) {
                const std::array inks{*at(x, y), *at(x + 1, y), *at(x, y + 1), *at(x + 1, y + 1)};
                const bool is_flat = inks[0] == inks[1] && inks[0] == inks[2] && inks[0] == inks[3];
                *pixel++ = is_flat ? inks[0] : palette.mix(inks);
            }
        }
        return pixels;
    }

private:
    struct Span {
        int left = 0;
        int right = 0;
    };

    [[nodiscard]] Span empty_span() const { return {width_, 0}; }

    // The first whose middle is not before that place.
    static int sample_at(double place, int count) {
        return std::clamp(static_cast<int>(std::ceil(place * kSamples - 0.5)), 0, count);
    }

    std::vector<Ink>::iterator at(int x, int y) {
        return samples_.begin() + static_cast<std::ptrdiff_t>(y) * width_ + x;
    }

    int width_;
    int height_;
    std::vector<Ink> samples_;
    std::vector<Span> spans_;
};

}  // namespace

std::string to_png(const Scene& scene) {
    Palette palette;
    Raster raster{scene};
    for (const Shape& shape : scene.shapes) {
        const Ink ink = palette.ink_for(shape.colour);
        for (const Polygon& outline : outlines_of(shape)) raster.fill(outline, ink);
    }
    const std::vector<Ink> pixels = raster.pixels(palette);
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(scene.width),
                    .height = static_cast<png_uint_32>(scene.height),
                    .format = PNG_FORMAT_RGBA_COLORMAP,
                    .flags = PNG_IMAGE_FLAG_FAST,
                    .colormap_entries = static_cast<png_uint_32>(palette.colours().size())};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string png(size, '\0');
    if (png_image_write_to_memory(&image, png.data(), &size, 0, pixels.data(), 0,
                                  palette.colours().data()) == 0)
        throw std::runtime_error{std::string{"cannot draw the board: "} + image.message};
    png.resize(size);
    return png;
}

}  // namespace ldb::render
