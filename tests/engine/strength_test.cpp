// A floor on strength, which damaged weights, features or pruning would fall through.

#include <cmath>

#include "engine/net/evaluator.h"
#include "engine/rolls.h"
#include "engine/search/search.h"
#include "rules/ids.h"
#include "support/catch.h"

namespace ldb::engine {
namespace {

struct RolledOut {
    std::string_view id;
    double equity;
};

// From self-play that began at the trainer's starting boards. The equities are our own cubeless
// rollouts of 324 trials, with standard errors under 0.01.
constexpr std::array<RolledOut, 36> kRolledOut{{
    {"dttAgRCzx2MAQA", -0.823}, {"trnOAADm9oABAw", -0.315}, {"yd0NgAF3O7gAAA", 0.710},
    {"xt0WAgSwa3AAXA", -0.680}, {"inczwABqncEBBg", -0.097}, {"xOduAAhwdwcGQA", 0.416},
    {"mzM2YADtzgMAAw", -0.174}, {"d9sMACDatlsAAA", 0.913},  {"4NvgICjgc+EBIg", 0.094},
    {"e80AhgHb3QEDAA", 0.680},  {"wtvgAyA2m+CAQQ", 0.471},  {"hmfYBSCMtwNkAg", 0.392},
    {"2roRgCHOPIMHAA", 0.335},  {"2rYIADZ82x0AAA", 0.577},  {"mfsZAEC0TQBwHg", -0.361},
    {"szZTAgi4PWAATg", -0.436}, {"Gh8OAVhse4GABQ", 1.190},  {"On4fAABoD0SwMQ", -0.271},
    {"zGbDNADb2QkGAA", 0.918},  {"3HnGgADYpiQATw", -0.660}, {"trsNgAD/AQAAAw", -0.732},
    {"e3kAAAC9LRlgAA", -1.840}, {"uz0AAGDbrhAABA", -1.209}, {"E2fGAQWMFzhgcA", -0.581},
    {"3N0dAADbLgAANw", -1.265}, {"sq7BATCY24MBYA", 0.143},  {"3RsAAR6zuwMAAA", 1.616},
    {"2HYbAQTgNgbAWQ", -0.687}, {"s20iYCBsztBgQA", -0.970}, {"bNuGQCDYnTEANA", -1.060},
    {"mNuFgQHbdoYBAA", 0.730},  {"zQYCYRtw39wAAA", 0.430},  {"dx8cAEDbtgcAAA", 1.130},
    {"aM9gwBHg8+ARQA", -0.125}, {"4PPgAQaw5+BBIA", 0.131},  {"2DbGAWDb7hQBAA", 1.853},
}};

TEST_CASE("the engine's equities are close to those of rollouts, and closer as it looks further") {
    const auto mean_error = [](int plies) {
        double sum = 0;
        for (const auto& [id, equity] : kRolledOut) {
            sum += std::abs(cubeless_equity(*rules::parse_position(id), plies) - equity);
        }
        return sum / kRolledOut.size();
    };
    CHECK(mean_error(0) < 0.033);
    CHECK(mean_error(2) < 0.016);
}

TEST_CASE("the sieve seldom keeps the best play from the network") {
    Evaluator evaluator{built_in_weights()};
    const auto best_of = [&](std::span<const Successor> plays) {
        float best = -3;
        for (const Successor& play : plays) {
            best = std::max(best, evaluator.evaluate(play).chances.points());
        }
        return best;
    };
    double loss = 0;
    for (const RolledOut& known : kRolledOut) {
        evaluator.set_board(*rules::parse_position_id(known.id));
        for (const rules::Dice dice : kRolls) {
            const float best = best_of(evaluator.all_plays(dice));
            loss += chance_of(dice) * (best - best_of(evaluator.likely_plays(dice, {3, 5})));
        }
    }
    CHECK(loss / kRolledOut.size() < 0.002);
}

}  // namespace
}  // namespace ldb::engine
