#include "engine/analysis/analysis.h"
#include "base/format.h"
#include "bench/engine/expert_match.h"
#include "bench/engine/measures.h"

namespace ldb::bench {
namespace {

double gnubg_analysis_seconds(const record::Match& match, const std::string& settings) {
    Gnubg gnubg;
    import_match(gnubg, match);
    gnubg.run(settings);
    const double start = gnubg.processor_seconds();
    gnubg.run("analyse match\n");
    return gnubg.processor_seconds() - start;
}

}  // namespace

void measure_analysis(int matches) {
    std::size_t moves = 0;
    double ours = 0;
    double as_installed = 0;
    double narrowed = 0;
    for (int seed = 0; seed < matches; ++seed) {
        const record::Match match = expert_match(seed);
        for (const record::Game& game : match.games) moves += game.moves.size();
        const double start = processor_seconds();
        engine::analyze(match, 2, {});
        ours += processor_seconds() - start;
        as_installed += gnubg_analysis_seconds(match, "");
        narrowed += gnubg_analysis_seconds(match, "set analysis movefilter 2 0 0 8 0.16\n");
    }
    fmt::print("{} moves at 2 plies\nldb                      {:6.2f} s\n", moves, ours);
    fmt::print("gnubg, as installed      {:6.2f} s, {:.1f} times as long\n", as_installed,
               as_installed / ours);
    fmt::print("gnubg, its normal filter {:6.2f} s, {:.1f} times as long\n", narrowed,
               narrowed / ours);
}

}  // namespace ldb::bench
