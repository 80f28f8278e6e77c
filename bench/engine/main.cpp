// ldb-bench-engine: measures the engine beside its peers.

#include "base/format.h"
#include "base/text.h"
#include "bench/engine/measures.h"

namespace ldb::bench {
namespace {

constexpr std::string_view kUsage =
    "usage: ldb-bench-engine decisions FILE.tsv\n"
    "       ldb-bench-engine references FILE.tsv\n"
    "       ldb-bench-engine values FILE.tsv\n"
    "       ldb-bench-engine agreement FILE.tsv STEP\n"
    "       ldb-bench-engine speed\n"
    "       ldb-bench-engine duel FILE PAIRS LENGTH    (a LENGTH of 0 for money, or up to 25)\n"
    "       ldb-bench-engine puretd WEIGHTS FILE PAIRS\n"
    "       ldb-bench-engine rating MATCHES\n"
    "       ldb-bench-engine analysis MATCHES\n"
    "       ldb-bench-engine rollouts TRIALS\n";

int number_from(const std::string& word, int least, int most = 100'000'000) {
    if (const auto number = parse_int(word, least, most)) return *number;
    throw std::runtime_error{fmt::format("{} is not a number from {} to {}", word, least, most)};
}

// False when the words name no benchmark.
bool run(const std::vector<std::string>& words) {
    const auto is = [&](std::string_view name, std::size_t arguments) {
        return words.size() == arguments + 1 && words.front() == name;
    };
    if (is("decisions", 1)) {
        measure_decisions(words[1]);
    } else if (is("references", 1)) {
        measure_references(words[1]);
    } else if (is("values", 1)) {
        measure_values(words[1]);
    } else if (is("speed", 0)) {
        measure_speed();
    } else if (is("agreement", 2)) {
        measure_agreement(words[1], number_from(words[2], 1));
    } else if (is("duel", 3)) {
        measure_duel(words[1], number_from(words[2], 2), number_from(words[3], 0, 25));
    } else if (is("puretd", 3)) {
        measure_puretd(words[1], words[2], number_from(words[3], 2));
    } else if (is("rating", 1)) {
        measure_rating(number_from(words[1], 1));
    } else if (is("analysis", 1)) {
        measure_analysis(number_from(words[1], 1));
    } else if (is("rollouts", 1)) {
        measure_rollouts(number_from(words[1], 36));
    } else {
        return false;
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
