// Any shape as polygons, which is all that a raster has to fill.
#pragma once

#include <vector>

#include "render/picture/scene.h"

namespace ldb::render {

std::vector<Polygon> outlines_of(const Shape& shape);

}  // namespace ldb::render
