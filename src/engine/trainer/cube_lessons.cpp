#include "engine/trainer/cube_lessons.h"

#include <vector>

#include "engine/cube/cube_model.h"
#include "engine/cube/match_equity.h"

namespace ldb::engine {
namespace {

// Most matches are short, and the cube of a long one is much like that of a money game.
constexpr int kLongestTaught = 11;
// The highest places have no redouble left in the search, so they would teach too little life.
constexpr std::size_t kTaughtPlaces = Equities::after(Equities::kDoubles, Who::me);

const Stakes& money_stakes(bool jacoby) {
    static const std::array stakes{stakes_of({}), stakes_of({.rules = {.jacoby = true}})};
    return stakes[jacoby ? 1 : 0];
}

// Every score of every length, so the near ones come most often. Each has a live cube.
std::vector<Stakes> match_stakes() {
    std::vector<Stakes> stakes;
    for (int length = 3; length <= kLongestTaught; length += 2) {
        rules::Position position{.rules = {.match_length = length, .crawford = true}};
        for (int mine = 0; mine < length; ++mine) {
            for (int theirs = 0; theirs < length; ++theirs) {
                if (std::min(mine, theirs) == length - 1) continue;
                position.score = {mine, theirs};
                position.crawford = std::max(mine, theirs) == length - 1 ? rules::Crawford::after
                                                                         : rules::Crawford::before;
                stakes.push_back(stakes_of(position));
            }
        }
    }
    return stakes;
}

}  // namespace

CubeLessons random_stakes(Random& random) {
    static const std::vector<Stakes> scores = match_stakes();
    return {{{.stakes = &money_stakes(happens(0.5, random))},
             {.stakes = &scores[random() % scores.size()]}}};
}

Equities estimate(const Stakes& stakes, const Evaluation& for_mover, Who mover) {
    const auto [chances, life] = mover == Who::me ? for_mover : for_mover.flipped();
    return CubeModel{stakes, chances}.equities(life);
}

Equities with_blind_option(const Stakes& stakes, const Equities& expected, const Equities& outcome,
                           Who on_roll) {
    // A step toward the outcome that is too small to change a choice, scaled up again afterward.
    constexpr double kStep = 1e-6;
    Equities nudged = expected;
    nudged.add(outcome, kStep);
    nudged.add(expected, -kStep);
    const Equities chosen = stakes.with_option(expected, on_roll);
    Equities result = chosen;
    result.add(stakes.with_option(nudged, on_roll), 1 / kStep);
    result.add(chosen, -1 / kStep);
    return result;
}

CubeLife cube_error(const CubeLessons& lessons, const Evaluation& for_mover, Who mover) {
    const auto [chances, life] = mover == Who::me ? for_mover : for_mover.flipped();
    CubeLife error;
    for (const auto& [stakes, equities] : lessons) {
        const CubeModel model{*stakes, chances};
        for (std::size_t place = 0; place < kTaughtPlaces; ++place) {
            // Each error counts in units of its own cube.
            const Rung& rung = stakes->rungs[Equities::doubles_at(place)];
            const double unit = (rung.won[0] - rung.lost[0]) / 2;
            // The centred cube has one place, where an owned one has two for each owner.
            const double weight = (place == 0 ? 2 : 1) / (unit * unit);
            const auto excess =
                static_cast<float>(weight * (model.equity(place, life) - equities.by_cube[place]));
            const CubeLife slopes = model.slopes(place);
            for (std::size_t i = 0; i < slopes.mine.size(); ++i) {
                error.mine[i] += excess * slopes.mine[i];
                error.theirs[i] += excess * slopes.theirs[i];
            }
        }
    }
    if (mover == Who::they) std::swap(error.mine, error.theirs);
    return error;
}

}  // namespace ldb::engine
