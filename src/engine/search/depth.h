// How far a search looks, and how it is cut short.
#pragma once

#include <exception>
#include <functional>

namespace ldb::engine {

// A ply is one roll of looking ahead. A search that is asked for more looks this far.
inline constexpr int kMostPlies = 3;

enum class Cubing { cubeful, cubeless };

struct Depth {
    int plies = 2;
    Cubing cubing = Cubing::cubeful;
};

// Asked on the searching thread before each set of 21 rolls. On a yes the search throws Stopped.
// An empty one lets it run to the end.
using StopRequest = std::function<bool()>;

struct Stopped : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "the search was stopped"; }
};

}  // namespace ldb::engine
