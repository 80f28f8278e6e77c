#include <map>

#include "base/format.h"
#include "base/text.h"
#include "bench/engine/gnubg.h"
#include "bench/engine/measures.h"
#include "engine/search.h"
#include "rules/ids.h"

namespace ldb::bench {

// "KIND <tab> POSITION-ID <tab> EQUITY"
void measure_values(const std::string& path) {
    constexpr std::array kPlies{0, 2};
    std::map<std::pair<std::string_view, int>, Sample> errors;
    const std::string text = required(read_file(path, 64 * kMegabyte));
    for (const std::string_view line : split_lines(text)) {
        if (line.starts_with("kind\t")) continue;
        const auto fields = split(line, '\t');
        if (fields.size() != 3) {
            throw std::runtime_error{fmt::format("not a kind, position and equity: {:.40}", line)};
        }
        const rules::Position position{.board = required(rules::parse_position_id(fields[1]))};
        const double rolled_out = std::stod(std::string{fields[2]});
        for (const int plies : kPlies) {
            errors[{fields[0], plies}].add(
                std::abs(engine::cubeless_equity(position, plies) - rolled_out));
        }
    }
    for (const auto& [set, error] : errors) {
        fmt::print("{:<10} {}-ply  mean absolute error {:.4f} +- {:.4f}\n", set.first, set.second,
                   error.mean(), error.margin());
    }
}

}  // namespace ldb::bench
