#include "base/format.h"
#include "bench/engine/gnubg.h"
#include "bench/engine/measures.h"
#include "engine/rollout/rollout.h"
#include "rules/ids.h"

namespace ldb::bench {
namespace {

struct TimedRollout {
    double equity;
    double standard_error;
    double seconds;

    // The error falls with the root of the time.
    void print(std::string_view program) const {
        fmt::print("  {:<6} {:+.3f}, standard error {:.4f} in {:5.1f} s: {:6.1f} s to 0.005\n",
                   program, equity, standard_error, seconds,
                   seconds * std::pow(standard_error / 0.005, 2));
    }
};

TimedRollout our_rollout(const rules::Position& position, const engine::RankedPlay& play,
                         int trials) {
    const double start = processor_seconds();
    const engine::Rollout rollout =
        engine::roll_out_plays(position, {&play, 1}, {.most_trials = trials, .stopping = {}})
            .front()
            .rollout;
    return {rollout.equity, rollout.margin / 1.96, processor_seconds() - start};
}

// It prints a line of means that ends in the cubeful one, and below it a line of their errors.
TimedRollout gnubg_rollout(const rules::Position& after_play, int trials) {
    Gnubg gnubg;
    gnubg.run(
        fmt::format("set rollout trials {}\nset rollout seed 1\nset output digits 4\n"
                    "set rollout chequerplay plies 0\nset rollout cubedecision plies 0\n",
                    trials));
    gnubg.set_position(after_play);
    const double start = gnubg.processor_seconds();
    const std::string output = gnubg.run("rollout\n");
    const double error = number_after(output, " CF ");
    return {-number_after(std::string_view{output}.substr(0, output.rfind(" CF ")), " CF "), error,
            gnubg.processor_seconds() - start};
}

}  // namespace

void measure_rollouts(int trials) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kPositions{
        {{"opening", "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"},
         {"holding game", "XGID=---BBbC-C---cE---cbcb-----:0:0:1:52:0:0:0:0:10"},
         {"back game", "XGID=-b-bBCCBC--aaB--bbbc------:0:0:1:41:0:0:0:0:10"}}};
    for (const auto& [name, id] : kPositions) {
        const rules::Position position = required(rules::parse_position(id));
        const engine::RankedPlay best = engine::rank_plays(position, {}).at(0);
        fmt::print("{}\n", name);
        our_rollout(position, best, trials).print("ldb");
        gnubg_rollout(next_turn(position, best.after), trials).print("gnubg");
    }
}

}  // namespace ldb::bench
