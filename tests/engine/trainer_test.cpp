#include <cmath>
#include <numeric>

#include "engine/cube/match_equity.h"
#include "engine/trainer/learner.h"
#include "engine/trainer/starts.h"
#include "support/catch.h"

namespace ldb::engine {
namespace {

double squared_error(const Weights& weights, const std::vector<Lesson>& lessons) {
    const auto packed = pack(weights);
    Evaluator evaluator{*packed};
    double sum = 0;
    for (const Lesson& lesson : lessons) {
        const Chances chances = evaluator.evaluate(lesson.board).chances;
        sum += std::pow(chances.points() - lesson.chances.points(), 2);
    }
    return sum;
}

double squared_cube_error(const Weights& weights, const std::vector<Lesson>& lessons) {
    const auto packed = pack(weights);
    Evaluator evaluator{*packed};
    double sum = 0;
    for (const Lesson& lesson : lessons) {
        const Evaluation evaluation{lesson.chances, evaluator.evaluate(lesson.board).life};
        for (const auto& [stakes, equities] : lesson.cube) {
            sum += std::pow(estimate(*stakes, evaluation, lesson.mover).now() - equities.now(), 2);
        }
    }
    return sum;
}

TEST_CASE("a learner brings random weights closer to the lessons of self-play") {
    Random random{1};
    Experience experience;
    while (experience.lessons.size() < 300) play_game(built_in_weights(), random, experience);
    const auto weights = random_weights(random);
    const double before = squared_error(*weights, experience.lessons);
    const double cube_before = squared_cube_error(*weights, experience.lessons);
    for (const Phase phase : kPhases) {
        const auto learner =
            std::make_unique<Learner>(phase, *weights, Regime{Rotation::fixed, 32, 300});
        for (int pass = 0; pass < 8; ++pass) learner->learn(experience, 0.003F, random, *weights);
    }
    CHECK(squared_error(*weights, experience.lessons) < before / 2);
    CHECK(squared_cube_error(*weights, experience.lessons) < cube_before / 2);
}

TEST_CASE("in a lesson the cube is turned by what was expected, and not by what came") {
    const Stakes money = stakes_of({});
    const auto worth = [&](Equities expected) {
        // No double, and then the cube as mine and as theirs.
        const Equities outcome{{0.3, 1.5, 0.9}};
        return with_blind_option(money, expected, outcome, Who::me).now();
    };
    CHECK(std::abs(worth({{0.5, 1.2, 0.4}}) - 0.3) < 1e-6);
    CHECK(std::abs(worth({{0.6, 1.4, 0.7}}) - 0.9) < 1e-6);
    CHECK(std::abs(worth({{0.9, 1.9, 1.2}}) - 1) < 1e-6);
}

TEST_CASE(
    "games start from boards that could arise, often a back game and at times a crashed board") {
    Random random{1};
    int back_games = 0;
    int crashed_boards = 0;
    for (int i = 0; i < 2000; ++i) {
        const rules::Board board = starting_board(random);
        REQUIRE(board.is_possible());
        REQUIRE_FALSE(board.is_over());
        const Points anchors = points_with(board.mine, 2) & kAllPoints & ~up_to(18);
        back_games += std::popcount(anchors) >= 2 ? 1 : 0;
        const auto from = [](const rules::Checkers& checkers, int first) {
            return std::accumulate(checkers.counts().begin() + first, checkers.counts().end(), 0);
        };
        crashed_boards += from(board.mine, 5) <= 2 && from(board.theirs, 19) >= 3 ? 1 : 0;
    }
    CHECK(back_games > 200);
    CHECK(crashed_boards > 8);
}

TEST_CASE("principal axes cross a narrow valley faster than plain Adam") {
    // The loss is a thousand times as steep, and noisy, along the sum of a column as in any other
    // direction.
    const auto distance_left = [](Rotation rotation) {
        constexpr std::size_t kSide = Matrix::kTile;
        Random random{1};
        std::normal_distribution<float> normal;
        std::vector<float> weights(kSide * kSide);
        for (float& weight : weights) weight = normal(random);
        Soap soap{kSide, kSide, rotation};
        for (int step = 0; step < 300; ++step) {
            std::array<float, kSide> sums{};
            for (float& sum : sums) sum = normal(random);
            for (std::size_t i = 0; i < weights.size(); ++i) sums[i % kSide] += weights[i];
            std::vector<float> gradient = weights;
            for (std::size_t i = 0; i < weights.size(); ++i) gradient[i] += 60 * sums[i % kSide];
            soap.scale(gradient);
            for (std::size_t i = 0; i < weights.size(); ++i) weights[i] -= 0.03F * gradient[i];
        }
        return std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0F);
    };
    CHECK(distance_left(Rotation::principal) < distance_left(Rotation::fixed) / 10);
}

}  // namespace
}  // namespace ldb::engine
