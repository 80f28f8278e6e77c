#include <algorithm>
#include <chrono>
#include <map>

#include "base/format.h"
#include "bench/engine/gnubg.h"
#include "bench/engine/measures.h"
#include "engine/net/evaluator.h"

namespace ldb::bench {
namespace {

constexpr int kRounds = 9;
constexpr std::size_t kBoards = 100'000;

// All thirty checkers scattered, so that nothing carries over from one evaluation to the next.
rules::Board random_board(std::mt19937& random) {
    rules::Board board;
    for (int placed = 0; placed < 2 * rules::kCheckers;) {
        const int point = static_cast<int>(random() % 24) + 1;
        if (board.theirs_on(point) > 0) continue;
        board.mine.move(rules::kOff, point);
        board = board.flipped();
        ++placed;
    }
    return board;
}

double our_rate(const engine::Kernels& kernels, const std::vector<rules::Board>& boards) {
    engine::Evaluator evaluator{engine::built_in_weights(), kernels};
    const auto start = std::chrono::steady_clock::now();
    for (const rules::Board& board : boards) {
        [[maybe_unused]] const volatile float kept = evaluator.evaluate(board).chances.win;
    }
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    return static_cast<double>(boards.size()) / time.count();
}

double gnubg_rate() {
    return number_after(Gnubg{}.run("calibrate 30\n"), "Calibration result: ");
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

}  // namespace

void measure_speed() {
    std::mt19937 random{1};
    std::vector<rules::Board> boards(kBoards);
    std::ranges::generate(boards, [&] { return random_board(random); });
    std::vector<double> theirs;
    std::map<std::string_view, std::vector<double>> ours;
    for (int round = 0; round < kRounds; ++round) {
        theirs.push_back(gnubg_rate());
        for (const engine::Kernels& kernels : engine::usable_kernels()) {
            ours[kernels.name].push_back(our_rate(kernels, boards));
        }
    }
    fmt::print("{:<14} {:8.0f} evaluations a second\n", "gnubg", median(theirs));
    for (const auto& [name, rates] : ours) {
        fmt::print("ldb, {:<9} {:8.0f} evaluations a second, {:.1f} times as many\n", name,
                   median(rates), median(rates) / median(theirs));
    }
}

}  // namespace ldb::bench
