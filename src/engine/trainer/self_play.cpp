#include "engine/trainer/self_play.h"

#include <algorithm>
#include <cmath>

#include "engine/bearoff/bearoff.h"
#include "engine/rolls.h"
#include "engine/trainer/starts.h"

namespace ldb::engine {
namespace {

constexpr Mesh kMesh{.margin = 3.0F, .most = 6};
// The lambda of TD(lambda): how much of a later correction reaches the position before.
constexpr float kTrace = 0.7F;
// The networks must also judge the plays that they would not make, so some turns weigh every play
// and choose with this much noise, in points.
constexpr double kExploringShare = 0.2;
constexpr float kExploringNoise = 0.08F;
// At some match scores a player wants only a gammon, or fears only that. In this share of the games
// the exploring turns are more, and are played in such a spirit.
constexpr double kLopsidedShare = 0.12;
// Untrained networks can hit each other for ever.
constexpr std::size_t kLongestGame = 400;
// Races are easy to learn, so most games end where one begins.
constexpr double kRacingShare = 0.2;
// Where the network and one ply of search disagree there is most to learn, so such a position is
// played on again for a few turns: always at this disagreement in points, and less often below it.
constexpr double kSureSurprise = 0.15;
constexpr std::size_t kReplayedTurns = 6;

struct Choice {
    rules::Board board;
    Chances chances;
};

Choice best_play(Evaluator& evaluator, rules::Dice dice) {
    std::optional<Choice> best;
    for (const Successor& play : evaluator.likely_plays(dice, kMesh)) {
        const Chances chances = evaluator.chances_after(play);
        if (!best || chances.points() > best->chances.points()) best = {play.board, chances};
    }
    return *best;
}

// What a gammon won and a gammon lost count for a player, beyond their points.
struct GammonBias {
    float won = 0;
    float lost = 0;
};

Choice explore(Evaluator& evaluator, const rules::Board& board, rules::Dice dice, GammonBias bias,
               Random& random, Experience& experience) {
    const auto plays = evaluator.all_plays(dice);
    Ranking ranking{.board = board, .plays = {plays.begin(), plays.end()}};
    std::extreme_value_distribution<float> noise{0, kExploringNoise};
    Choice chosen;
    float best = -100;
    for (const Successor& play : plays) {
        const Chances chances = evaluator.chances_after(play);
        ranking.points.push_back(chances.points());
        const float points = chances.points() + noise(random) + bias.won * chances.win_gammon -
                             bias.lost * chances.lose_gammon;
        if (points > best) {
            best = points;
            chosen = {play.board, chances};
        }
    }
    if (plays.size() > 2) experience.rankings.push_back(std::move(ranking));
    return chosen;
}

struct Turn {
    Choice position;
    // The mean over the 21 replies, for the same player.
    Chances looking_ahead;
};

// Each target is the mean over all replies, so it holds no luck, plus a share of the error that
// was found in the position that followed.
void draw_lessons(std::vector<Turn> turns, Experience& experience) {
    std::ranges::reverse(turns);
    Chances later_target;
    Chances later_estimate;
    for (const Turn& turn : turns) {
        Chances target = turn.looking_ahead;
        target.add(later_target.flipped(), kTrace);
        target.add(later_estimate.flipped(), -kTrace);
        later_target = made_possible(target, turn.position.board);
        later_estimate = turn.position.chances;
        experience.lessons.push_back({turn.position.board, later_target});
        const double error = later_target.points() - later_estimate.points();
        experience.squared_error += error * error;
    }
}

struct Style {
    std::size_t most_turns;
    bool is_lopsided = false;
    bool plays_the_race = false;
};

std::vector<Turn> play_turns(Evaluator& evaluator, Choice now, Style style, Random& random,
                             Experience& experience) {
    const auto goes_on = [&](const rules::Board& board) {
        return !board.is_over() && !is_bearoff(board) && (style.plays_the_race || !is_race(board));
    };
    GammonBias bias = style.is_lopsided ? GammonBias{.won = 1, .lost = -1} : GammonBias{};
    std::vector<Turn> turns;
    while (goes_on(now.board) && turns.size() < style.most_turns) {
        const rules::Board board = now.board.flipped();
        const rules::Dice rolled = roll(random);
        evaluator.set_board(board);
        Turn& turn = turns.emplace_back(Turn{.position = now});
        for (const rules::Dice dice : kRolls) {
            const Choice reply = best_play(evaluator, dice);
            turn.looking_ahead.add(reply.chances.flipped(), chance_of(dice));
            if (dice == rolled) now = reply;
        }
        if (happens(style.is_lopsided ? 3 * kExploringShare : kExploringShare, random)) {
            now = explore(evaluator, board, rolled, bias, random, experience);
        }
        std::swap(bias.won, bias.lost);
    }
    return turns;
}

}  // namespace

void play_game(const PackedWeights& weights, Random& random, Experience& experience) {
    Evaluator evaluator{weights};
    Choice start{.board = starting_board(random)};
    start.chances = evaluator.chances_after(start.board);
    const Style style{.most_turns = kLongestGame,
                      .is_lopsided = happens(kLopsidedShare, random),
                      .plays_the_race = happens(kRacingShare, random)};
    const std::vector<Turn> turns = play_turns(evaluator, start, style, random, experience);
    draw_lessons(turns, experience);
    for (const auto& [position, looking_ahead] : turns) {
        const double surprise = std::abs(looking_ahead.points() - position.chances.points());
        if (!happens(std::min(1.0, surprise / kSureSurprise), random)) continue;
        draw_lessons(
            play_turns(evaluator, position, {.most_turns = kReplayedTurns}, random, experience),
            experience);
    }
}

}  // namespace ldb::engine
