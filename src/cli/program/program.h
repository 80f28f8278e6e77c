// The whole program, from its words to its exit status.
#pragma once

#include <string>
#include <vector>

namespace ldb::cli {

inline constexpr int kRefused = 1;
inline constexpr int kWrongUsage = 2;

// The words are those after the program's name.
int run(const std::vector<std::string>& words);

}  // namespace ldb::cli
