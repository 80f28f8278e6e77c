// Catch2, whether the system has version 2 or 3.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <cstdlib>
#include <string>

#include "base/text.h"

namespace ldb::test {

// The error of a Result or Status, or nothing when there is none.
template <class Outcome>
std::string refusal(const Outcome& outcome) {
    return outcome ? "" : outcome.error().message;
}

// CI installs every package, so there a missing one is a fault.
inline void skip_for_lack_of(const std::string& package) {
    if (std::getenv("LDB_NO_SKIPS") != nullptr) FAIL(package + " is not installed");
    WARN("skipped: " + package + " is not installed");
}

}  // namespace ldb::test

// Shows the whole text when the part is missing.
#define CHECK_CONTAINS(text, part)               \
    do {                                         \
        const auto searched = std::string{text}; \
        INFO(searched);                          \
        CHECK(ldb::contains(searched, (part)));  \
    } while (false)
