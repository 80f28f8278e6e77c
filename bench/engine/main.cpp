// ldb-bench-engine: measures the engine beside GNU Backgammon.

#include "base/format.h"
#include "base/text.h"
#include "bench/engine/measures.h"
#include "engine/search.h"

namespace ldb::bench {
namespace {

constexpr std::string_view kUsage =
    "usage: ldb-bench-engine decisions FILE.tsv\n"
    "       ldb-bench-engine values FILE.tsv\n"
    "       ldb-bench-engine speed\n"
    "       ldb-bench-engine duel GAMES PLIES    (4 to 100,000,000 games, 0 to 3 plies)\n"
    "       ldb-bench-engine rating MATCHES      (1 to 100,000)\n";

// False when the words name no benchmark.
bool run(const std::vector<std::string>& words) {
    const auto is = [&](std::string_view name, std::size_t arguments) {
        return words.size() == arguments + 1 && words.front() == name;
    };
    if (is("decisions", 1)) {
        measure_decisions(words[1]);
    } else if (is("values", 1)) {
        measure_values(words[1]);
    } else if (is("speed", 0)) {
        measure_speed();
    } else if (is("duel", 2)) {
        const auto games = parse_int(words[1], 4, 100'000'000);
        const auto plies = parse_int(words[2], 0, engine::kMostPlies);
        if (!games || !plies) return false;
        measure_duel(*games, *plies);
    } else {
        const auto matches = is("rating", 1) ? parse_int(words[1], 1, 100'000) : std::nullopt;
        if (!matches) return false;
        measure_rating(*matches);
    }
    return true;
}

}  // namespace
}  // namespace ldb::bench

int main(int count, char** arguments) try {
    if (ldb::bench::run({arguments + 1, arguments + count})) return 0;
    fmt::print(stderr, "{}", ldb::bench::kUsage);
    return 2;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "ldb-bench-engine: %s\n", failure.what());
    return 1;
}
