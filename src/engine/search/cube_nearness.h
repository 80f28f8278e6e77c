// Whether a turn's cube decision is worth a mail.
#pragma once

#include "rules/position.h"

namespace ldb::engine {

enum class CubeConcern {
    // The player on roll might look at the roll before deciding.
    peeking,
    // They might want to double, and would be sorry to have been rolled for.
    asking,
};

// For the player on roll, before the roll. It looks one roll ahead.
bool can_cube_matter(const rules::Position& position, CubeConcern concern);

}  // namespace ldb::engine
