#include <map>

#include "base/format.h"
#include "base/text.h"
#include "bench/engine/gnubg.h"
#include "bench/engine/measures.h"
#include "engine/rollout/rollout.h"
#include "rules/ids.h"

namespace ldb::bench {
namespace {

struct Value {
    std::string kind;
    rules::Position position;
    double equity;
};

// "KIND <tab> POSITION-ID <tab> EQUITY"
std::vector<Value> read_values(const std::string& path) {
    std::vector<Value> values;
    const std::string text = required(read_file(path, 64 * kMegabyte));
    for (const std::string_view line : split_lines(text)) {
        if (line.starts_with("kind\t")) continue;
        const auto fields = split(line, '\t');
        if (fields.size() != 3) {
            throw std::runtime_error{fmt::format("not a kind, position and equity: {:.40}", line)};
        }
        values.push_back({std::string{fields[0]},
                          {.board = required(rules::parse_position_id(fields[1]))},
                          std::stod(std::string{fields[2]})});
    }
    return values;
}

// By the kind of position, and what was compared.
using Differences = std::map<std::pair<std::string, std::string>, Sample>;

void compare_depths(const Value& value, Differences& differences) {
    for (const int plies : {0, 2}) {
        differences[{value.kind, fmt::format("{}-ply", plies)}].add(
            std::abs(engine::cubeless_equity(value.position, plies) - value.equity));
    }
}

void print_differences(const Differences& differences) {
    for (const auto& [set, sample] : differences) {
        fmt::print("{:<10} {:<14} {:.4f} +- {:.4f}\n", set.first, set.second, sample.mean(),
                   sample.margin());
    }
}

}  // namespace

void measure_values(const std::string& path) {
    Differences differences;
    for (const Value& value : read_values(path)) compare_depths(value, differences);
    fmt::print("mean absolute difference from the file\n");
    print_differences(differences);
}

void measure_agreement(const std::string& path, int step) {
    const engine::RolloutPlan plan{
        .most_trials = 288, .depth = {0, engine::Cubing::cubeless}, .stopping = {}};
    const std::vector<Value> values = read_values(path);
    Differences differences;
    for (std::size_t i = 0; i < values.size(); i += static_cast<std::size_t>(step)) {
        const Value& given = values[i];
        const engine::Rollout ours = engine::roll_out_cube(given.position, plan).no_double;
        compare_depths({given.kind, given.position, ours.equity}, differences);
        differences[{given.kind, "the file"}].add(std::abs(given.equity - ours.equity));
        differences[{given.kind, "standard error"}].add(ours.margin / 1.96);
    }
    fmt::print("mean absolute difference from our rollouts, and their mean standard error\n");
    print_differences(differences);
}

}  // namespace ldb::bench
