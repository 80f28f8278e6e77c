// One line of a guest's reply, normalised and parsed once.
#pragma once

#include <string>
#include <string_view>

#include "app/guest/meaning.h"

namespace ldb::app {

// What a button writes before a command that cannot be undone. Nobody begins another sentence so,
// and it therefore stands above any signature or disclaimer.
inline constexpr std::string_view kDeliberately = "I choose to ";

struct Line {
    explicit Line(std::string text);

    std::string written;
    // As `as_typed` has it.
    std::string typed;
    // Without its courtesies.
    Meaning meaning;
};

}  // namespace ldb::app
