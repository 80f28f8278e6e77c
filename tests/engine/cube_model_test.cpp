#include "engine/cube/cube_model.h"

#include "engine/cube/match_equity.h"
#include "engine/net/evaluator.h"
#include "engine/search/lookahead.h"
#include "positions.h"
#include "support/catch.h"

namespace ldb::engine {
namespace {

constexpr std::size_t kMyCube = Equities::after(1, Who::me);
constexpr std::size_t kTheirCube = Equities::after(1, Who::they);
constexpr Chances kGammonish{0.66F, 0.25F, 0.01F, 0.07F, 0.002F};
constexpr CubeLife kSomeLife{{0.1F, -0.2F, 0.05F, 0.1F, 0.2F, -0.1F, 0.15F, 0.3F},
                             {-0.1F, 0.1F, 0.2F, -0.05F, 0.1F, 0.2F, -0.15F, 0.1F}};

bool agree(double a, double b) {
    return std::abs(a - b) < 1e-5;
}

Stakes stakes_needing(int mine, int theirs) {
    return stakes_of(test::at_score(mine, theirs, "1 | 1"));
}

TEST_CASE("Janowski's take points are 25% with a dead cube and 20% with a perfect one") {
    const Stakes money = stakes_of({});
    CHECK(agree(CubeModel{money, {.win = 0.75F}}.janowski(0).by_cube[kTheirCube], 1));
    CHECK(std::abs(CubeModel{money, {.win = 0.8F}}.janowski(1).by_cube[kTheirCube] - 1) < 1e-3);
}

TEST_CASE("a player's corrections count only where that player can double") {
    const Stakes money = stakes_of({});
    const CubeModel model{money, kGammonish};
    const Equities plain = model.equities({});
    const Equities livelier = model.equities({.mine = {0.1F}});
    CHECK(livelier.now() > plain.now());
    CHECK(livelier.by_cube[kMyCube] > plain.by_cube[kMyCube]);
    CHECK(livelier.by_cube[kTheirCube] == plain.by_cube[kTheirCube]);

    const Stakes crawford = stakes_needing(4, 1);
    const CubeModel dead{crawford, kGammonish};
    CHECK(agree(dead.equities(kSomeLife).now(), dead.janowski(0).now()));
}

TEST_CASE("both players see the same cubeful equities") {
    for (const auto& [mine, theirs] : {std::pair{2, 4}, {3, 7}, {5, 5}}) {
        const Stakes my_stakes = stakes_needing(mine, theirs);
        const Stakes their_stakes = stakes_needing(theirs, mine);
        const Evaluation flipped = Evaluation{kGammonish, kSomeLife}.flipped();
        const Equities seen = CubeModel{my_stakes, kGammonish}.equities(kSomeLife);
        const Equities by_them = CubeModel{their_stakes, flipped.chances}.equities(flipped.life);
        CHECK(agree(seen.now(), -by_them.now()));
        CHECK(agree(seen.by_cube[kMyCube], -by_them.by_cube[kTheirCube]));
    }
}

TEST_CASE("no correction changes a sure result, or makes a race too good to double") {
    const Stakes money = stakes_of({});
    CHECK(CubeModel{money, {.win = 1, .win_gammon = 1}}.equities(kSomeLife).now() == 2);
    CHECK(CubeModel{money, {.win = 0}}.equities(kSomeLife).now() == -1);
    CHECK(CubeModel{money, {.win = 0.9F}}.equities({.mine = {5}}).now() == 1);
}

TEST_CASE("a cube is never a burden to its owner") {
    // Gammons already win the match, so a double gains little and gives the opponent the cube.
    const Stakes stakes = stakes_needing(2, 5);
    const CubeModel model{stakes, {.win = 0.8F, .win_gammon = 0.7F}};
    CHECK(model.slopes(0).mine[0] >= 0);
}

// The mean distance, over the boards of a game, from the equity at 0 plies to that at 2.
double mean_surprise(const rules::Position& terms, auto estimate) {
    std::mt19937 random{3};
    Lookahead lookahead{terms, Cubing::cubeful};
    Evaluator evaluator{built_in_weights()};
    double sum = 0;
    int count = 0;
    for (rules::Board board; count < 150; board = board.flipped(), ++count) {
        if (board.is_over()) board = rules::Board::opening();
        const Outlook searched = lookahead.rolling(board, Who::me, 2);
        const CubeLife life = evaluator.evaluate(board.flipped()).flipped().life;
        const CubeModel model{lookahead.stakes(), searched.chances};
        sum += std::abs(estimate(model, life).now() - searched.equities.now());
        board = lookahead.replies(board, Who::me).to(test::random_roll(random)).board;
    }
    return sum / count;
}

TEST_CASE("the learnt cube foresees the search better than Janowski's model does") {
    const auto learnt = [](const CubeModel& model, const CubeLife& life) {
        return model.equities(life);
    };
    const auto plain = [](const CubeModel& model, const CubeLife&) { return model.equities({}); };
    rules::Position in_a_match = test::at_score(3, 6, "1 | 1");
    in_a_match.board = rules::Board::opening();
    for (const rules::Position& terms :
         {rules::Position{}, {.rules = {.jacoby = true}}, in_a_match}) {
        CHECK(mean_surprise(terms, learnt) < 0.7 * mean_surprise(terms, plain));
    }
}

}  // namespace
}  // namespace ldb::engine
