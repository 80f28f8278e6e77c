#include "words/game/board_labels.h"

#include "base/format.h"
#include "base/text.h"

namespace ldb::words {

std::string_view cube_label(const rules::Cube& cube, rules::Side reader) {
    return !cube.owner ? "cube" : cube.owner == reader ? "your cube" : "their cube";
}

std::string race_label(const rules::Checkers& checkers) {
    const int off = checkers.on(rules::kOff);
    return count_of(checkers.pips(), "pip") + (off > 0 ? fmt::format(", {} off", off) : "");
}

}  // namespace ldb::words
