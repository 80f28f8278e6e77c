#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <set>

#include "engine/bearoff/bearoff.h"
#include "engine/bearoff/bearoff_table.h"
#include "engine/net/evaluator.h"
#include "engine/net/forward.h"
#include "engine/rolls.h"
#include "rules/ids.h"
#include "rules/legal_plays.h"
#include "support/boards.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace ldb::engine {
namespace {

using rules::Board;
using test::board_from;

// Every board of some games between players who move at random.
std::vector<Board> boards_of_games(int games) {
    std::mt19937 random{6};
    std::vector<Board> boards;
    while (games-- > 0) {
        for (Board board = Board::opening(); !board.is_over(); board = board.flipped()) {
            boards.push_back(board);
            const auto plays = rules::legal_plays(board, test::random_roll(random));
            if (!plays.empty()) board = plays[random() % plays.size()].after;
        }
    }
    return boards;
}

float distance(const Chances& a, const Chances& b) {
    return std::max({std::abs(a.win - b.win), std::abs(a.win_gammon - b.win_gammon),
                     std::abs(a.win_backgammon - b.win_backgammon),
                     std::abs(a.lose_gammon - b.lose_gammon),
                     std::abs(a.lose_backgammon - b.lose_backgammon)});
}

TEST_CASE("the search's plays are those that the rules allow") {
    std::vector<Successor> successors;
    for (const Board& board : boards_of_games(8)) {
        for (const rules::Dice dice : kRolls) {
            std::set<Board> legal;
            for (const auto& play : rules::legal_plays(board, dice)) legal.insert(play.after);
            if (legal.empty()) legal.insert(board);
            list_successors(board, dice, successors);
            std::set<Board> listed;
            for (const Successor& successor : successors) listed.insert(successor.board);
            if (listed != legal) FAIL(rules::position_id(board) << ' ' << dice.digits());
        }
    }
    CHECK_FALSE(successors.empty());
}

// Also the width of AVX-512 in plain C++, to try its logic on processors that lack it.
std::vector<Kernels> kernels_to_test() {
    using Wide = Forward<PlainInstructions<64>>;
    std::vector<Kernels> kernels = usable_kernels();
    kernels.push_back({"sixteen lanes", Wide::start, Wide::finish, Wide::sift});
    return kernels;
}

TEST_CASE("every set of kernels, step by step, agrees with the portable ones from scratch") {
    Evaluator portable{built_in_weights(), usable_kernels().front()};
    for (const Kernels& kernels : kernels_to_test()) {
        INFO(kernels.name);
        std::mt19937 random{1};
        Evaluator evaluator{built_in_weights(), kernels};
        float worst = 0;
        for (const Board& board : boards_of_games(1)) {
            evaluator.set_board(board);
            for (const Successor& play : evaluator.all_plays(test::random_roll(random))) {
                worst = std::max(worst, distance(evaluator.evaluate(play).chances,
                                                 portable.evaluate(play.board).chances));
            }
        }
        CHECK(worst < 2e-4F);
    }
}

#ifdef __AARCH64EL__
TEST_CASE("an ARM processor uses the NEON kernels") {
    CHECK(fastest_kernels().name == "NEON");
}
#endif

TEST_CASE("every set of kernels gives the sieve the same scores") {
    const Board board = Board::opening();
    std::vector<Successor> plays;
    list_successors(board, test::roll(2, 2), plays);
    const auto scores_by = [&](const Kernels& kernels) {
        std::vector<float> scores(plays.size());
        kernels.sift(built_in_weights().sieves[phase_of(board)], inputs_of(board), plays,
                     scores.data());
        return scores;
    };
    const std::vector<float> portable = scores_by(usable_kernels().front());
    const auto close = [](float a, float b) { return std::abs(a - b) < 1e-3F; };
    for (const Kernels& kernels : kernels_to_test()) {
        INFO(kernels.name);
        CHECK(std::ranges::equal(scores_by(kernels), portable, close));
    }
}

// One layer in the plainest arithmetic.
template <int kIn, int kOut>
std::vector<double> sums_of(const Layer<kIn, kOut>& layer, const std::vector<double>& inputs) {
    std::vector<double> sums(layer.bias.begin(), layer.bias.end());
    for (std::size_t in = 0; in < inputs.size(); ++in) {
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += inputs[in] * layer.rows[in][i];
    }
    return sums;
}

std::vector<double> rectified(std::vector<double> sums) {
    for (double& sum : sums) sum = std::max(sum, 0.0);
    return sums;
}

std::string weights_file() {
    return test::contents_of(test::source_path("src/engine/net/weights.bin"));
}

TEST_CASE("packed weights give the chances that the trained ones do") {
    const auto weights = *decode_weights(weights_file());
    for (const Board& board : {Board::opening(), board_from("bar 20 13x4 6x9 | 24x2 8x6 6x7")}) {
        const Network& network = weights->networks[phase_of(board)];
        std::vector<double> inputs(kInputs);
        for (const Input input : inputs_of(board)) ++inputs[input];
        std::vector<double> units = rectified(sums_of(network.first, inputs));
        Row<kFeatures> features{};
        write_features(board, features.data());
        units.insert(units.end(), features.begin(), features.end());
        units = rectified(sums_of(network.third, rectified(sums_of(network.second, units))));
        const double win = 1 / (1 + std::exp(-sums_of(network.output, units)[0]));
        CHECK(std::abs(Evaluator{built_in_weights()}.evaluate(board).chances.win - win) < 1e-3);
    }
}

TEST_CASE("the count of shots matches the players' tables") {
    const auto shots = [](std::string_view board) {
        Row<kFeatures> features{};
        write_features(board_from(board), features.data());
        return std::lround(features[0] * 18);
    };
    CHECK(shots("13 | 13") == 11);
    CHECK(shots("13 | 18") == 17);
    CHECK(shots("13 | 20") == 6);
    CHECK(shots("13 | 24") == 3);
    CHECK(shots("13 | 20 16x2") == 4);
    CHECK(shots("barx2 | 6") == 13);
    CHECK(shots("13 | 6") == 0);
}

// The mean rolls with the best play, by trying every legal one.
double mean_rolls_by_search(const rules::Checkers& checkers,
                            std::map<rules::Checkers, double>& known) {
    if (checkers.all_off()) return 0;
    if (const auto found = known.find(checkers); found != known.end()) return found->second;
    double mean = 1;
    for (const rules::Dice dice : kRolls) {
        double best = 100;
        for (const auto& play : rules::legal_plays({checkers, {}}, dice)) {
            best = std::min(best, mean_rolls_by_search(play.after.mine, known));
        }
        mean += chance_of(dice) * best;
    }
    return known[checkers] = mean;
}

TEST_CASE("the bear-off table agrees with a search of every play") {
    std::map<rules::Checkers, double> known;
    mean_rolls_by_search(board_from("6x3 5 4 2 | 1").mine, known);
    REQUIRE(known.size() > 300);
    for (const auto& [checkers, mean] : known) {
        REQUIRE(std::abs(mean_rolls(checkers) - mean) < 1e-5);
    }
}

TEST_CASE("bear-off chances are exact") {
    const auto is = [](float chance, double exact) { return std::abs(chance - exact) < 1e-6; };
    CHECK(is(bearoff_chances(board_from("6 | 1")).win, 27.0 / 36));
    CHECK(is(bearoff_chances(board_from("5 2 | 1")).win, 19.0 / 36));
    CHECK(is(bearoff_chances(board_from("1x4 | 1x4")).win, 31.0 / 36));
    CHECK(is(bearoff_chances(board_from("1x4 | 1x15")).win_gammon, 1.0 / 6));
    CHECK(is(bearoff_chances(board_from("6x15 | 1")).lose_gammon, 19.0 / 36));
}

TEST_CASE("the longest bear-offs lose nothing that shows to the table's short rows") {
    for (const auto* board : {"6x15 | 1", "6x5 5x5 4x5 | 1", "1x15 | 1"}) {
        const RollsNeeded& needed =
            bearoff_table().last_checker[home_index(board_from(board).mine)];
        double mean = 0;
        for (int rolls = 0; rolls < needed.most; ++rolls) mean += needed.more_than(rolls);
        CHECK(std::abs(mean - needed.mean) < 1e-4);
    }
}

TEST_CASE("chances never contradict each other or the board") {
    Evaluator evaluator{built_in_weights()};
    for (const Board& board : boards_of_games(4)) {
        const Chances mine = evaluator.evaluate(board).chances;
        for (const Chances& side : {mine, mine.flipped()}) {
            REQUIRE((0 <= side.win_backgammon && side.win_backgammon <= side.win_gammon &&
                     side.win_gammon <= side.win + 1e-6F && side.win <= 1));
        }
        if (board.theirs.on(rules::kOff) > 0) REQUIRE(mine.win_gammon == 0);
    }
}

TEST_CASE("the phase goes by the points that the player to roll holds") {
    CHECK(phase_of(board_from("6x2 | 24x2 20x2 6x2")) == Phase::back_game);
    CHECK(phase_of(Board::opening()) == Phase::deep_anchor);
    CHECK(phase_of(board_from("6x2 | 24 20x2 6x2")) == Phase::advanced_anchor);
    CHECK(phase_of(board_from("6x2 | bar bar 13x2")) == Phase::outfield);
    CHECK(phase_of(board_from("24 | 8x2 6x2")) == Phase::coming_home);
    CHECK(phase_of(board_from("12x2 | 12x2")) == Phase::race);
}

TEST_CASE("one network judges all the plays of a roll that keep contact") {
    std::vector<Successor> plays;
    for (const Board& board : boards_of_games(3)) {
        for (const rules::Dice dice : kRolls) {
            list_successors(board, dice, plays);
            for (const Successor& play : plays) {
                if (play.board.has_contact()) REQUIRE(phase_of(play.board) == phase_of(board));
            }
        }
    }
}

TEST_CASE("weights come back from their file, and a damaged file is refused") {
    const std::string bytes = weights_file();
    CHECK(bytes.size() < 4'000'000);
    CHECK((encode_weights(**decode_weights(bytes)) == bytes));
    CHECK_CONTAINS(test::refusal(decode_weights("abc")), "3 bytes long");
}

}  // namespace
}  // namespace ldb::engine
