#include <algorithm>
#include <map>
#include <numeric>

#include "base/format.h"
#include "base/text.h"
#include "bench/engine/gnubg.h"
#include "bench/engine/measures.h"
#include "engine/search/search.h"
#include "rules/ids.h"

namespace ldb::bench {
namespace {

// "KIND <tab> LEVEL <tab> XGID <tab> ANSWER"
struct Reference {
    std::string_view kind;
    rules::Position position;
    std::vector<std::string_view> answer;
};

Reference parse_reference(std::string_view line) {
    const auto fields = split(line, '\t');
    if (fields.size() == 4) {
        Reference row{fields[0], required(rules::parse_position(fields[2])),
                      split_words(fields[3])};
        if (row.kind == "cube" && row.answer.size() == 3) return row;
        if (row.kind == "play" && row.position.dice && !row.answer.empty()) return row;
    }
    throw std::runtime_error{fmt::format("not a judged play or cube: {:.40}", line)};
}

// The answer is "RESULT-ID=LOSS ...". A play that is not among them counts as their median.
double play_loss(const Reference& row, int plies) {
    const rules::Board chosen = engine::rank_plays(row.position, {.plies = plies}).at(0).after;
    std::vector<double> losses;
    for (const std::string_view result : row.answer) {
        const auto parts = split(result, '=');
        losses.push_back(std::stod(std::string{parts.back()}));
        if (required(rules::parse_position_id(parts.front())) == chosen) return losses.back();
    }
    std::ranges::sort(losses);
    return (losses[losses.size() / 2] + losses[(losses.size() - 1) / 2]) / 2;
}

// The answer is "NO-DOUBLE TAKE PASS". The loss is the doubler's plus the taker's.
double cube_loss(const Reference& row, int plies) {
    const auto equity = [&](std::size_t index) {
        return std::stod(std::string{row.answer[index]});
    };
    const double no_double = equity(0);
    const double doubled = std::min(equity(1), equity(2));
    const engine::CubeDecision ours = engine::decide_cube(row.position, plies);
    return std::max(no_double, doubled) - (ours.should_double() ? doubled : no_double) +
           equity(ours.should_take() ? 1 : 2) - doubled;
}

// The player on roll has five or more checkers back, and the other has ten or more on the lowest
// four points or off. There the judge is no authority: docs/engine.md has the evidence.
bool faces_crashed_board(const rules::Board& board) {
    const auto from = [](const rules::Checkers& checkers, int first) {
        return std::accumulate(checkers.counts().begin() + first, checkers.counts().end(), 0);
    };
    return from(board.mine, rules::opposite(rules::kHomePoints)) >= 5 && from(board.theirs, 5) <= 5;
}

struct Tally {
    Sample losses;
    Sample milliseconds;
};

}  // namespace

void measure_references(const std::string& path) {
    const std::string text = required(read_file(path, 64 * kMegabyte));
    std::vector<Reference> rows;
    for (const std::string_view line : split_lines(text)) {
        if (!line.starts_with("kind\t")) rows.push_back(parse_reference(line));
    }
    for (int plies = 0; plies <= 2; ++plies) {
        std::map<std::string, Tally> tallies;
        for (const Reference& row : rows) {
            const double start = processor_seconds();
            const double loss = row.kind == "cube" ? cube_loss(row, plies) : play_loss(row, plies);
            const double milliseconds = 1000 * (processor_seconds() - start);
            const bool is_crashed = faces_crashed_board(row.position.board);
            for (const auto* set : {"all", is_crashed ? "crashed board" : "others"}) {
                Tally& tally = tallies[fmt::format("{}s, {}", row.kind, set)];
                tally.losses.add(loss);
                tally.milliseconds.add(milliseconds);
            }
        }
        for (const auto& [name, tally] : tallies) {
            fmt::print("{}-ply {:>5} {:<23} mean loss {:.5f} +- {:.5f}, {:.2f} ms each\n", plies,
                       tally.losses.count(), name, tally.losses.mean(), tally.losses.margin(),
                       tally.milliseconds.mean());
        }
    }
}

}  // namespace ldb::bench
