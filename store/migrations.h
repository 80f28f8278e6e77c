// The tables of the game file, as the steps that make them.
#pragma once

#include <span>

namespace ldb::store {

// Element n takes a file from format n to n + 1. A released element never changes.
std::span<const char* const> migrations();

}  // namespace ldb::store
