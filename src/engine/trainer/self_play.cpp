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
// Races are easy to learn, so many games end where one begins.
constexpr double kRacingShare = 0.5;
// Where the network and one ply of search disagree there is most to learn, so such a position is
// played on again for a few turns: always at this disagreement in points, and less often below it.
constexpr double kSureSurprise = 0.15;
constexpr std::size_t kReplayedTurns = 6;

struct Choice {
    rules::Board board;
    Evaluation evaluation;

    [[nodiscard]] float points() const { return evaluation.chances.points(); }
};

Choice best_play(Evaluator& evaluator, rules::Dice dice) {
    std::optional<Choice> best;
    for (const Successor& play : evaluator.likely_plays(dice, kMesh)) {
        const Choice choice{play.board, evaluator.evaluate(play)};
        if (!best || choice.points() > best->points()) best = choice;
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
        const Evaluation evaluation = evaluator.evaluate(play);
        const Chances& chances = evaluation.chances;
        ranking.points.push_back(chances.points());
        const float points = chances.points() + noise(random) + bias.won * chances.win_gammon -
                             bias.lost * chances.lose_gammon;
        if (points > best) {
            best = points;
            chosen = {play.board, evaluation};
        }
    }
    if (plays.size() > 2 && !is_bearoff(board)) experience.rankings.push_back(std::move(ranking));
    return chosen;
}

struct Turn {
    Choice position;
    Who mover;
    // The means over the 21 replies. The chances are for the mover.
    Chances looking_ahead;
    CubeLessons cube;

    void add_reply(const Evaluation& reply, float chance) {
        looking_ahead.add(reply.chances.flipped(), chance);
        for (auto& [stakes, equities] : cube) {
            equities.add(stakes->with_option(estimate(*stakes, reply, other(mover)), mover),
                         chance);
        }
    }
};

// Adds a share of the error that was found in the next position, which gave the lesson `later`.
void add_trace(Lesson& lesson, const Turn& next, const Lesson& later) {
    const Evaluation& estimated = next.position.evaluation;
    lesson.chances.add(later.chances.flipped(), kTrace);
    lesson.chances.add(estimated.chances.flipped(), -kTrace);
    for (std::size_t i = 0; i < lesson.cube.size(); ++i) {
        auto& [stakes, equities] = lesson.cube[i];
        equities.add(
            with_blind_option(*stakes, next.cube[i].equities, later.cube[i].equities, lesson.mover),
            kTrace);
        equities.add(stakes->with_option(estimate(*stakes, estimated, next.mover), lesson.mover),
                     -kTrace);
    }
}

void add_errors(const Lesson& lesson, const Evaluation& estimated, Errors& errors) {
    errors.points += std::pow(lesson.chances.points() - estimated.chances.points(), 2);
    for (std::size_t i = 0; i < lesson.cube.size(); ++i) {
        const auto& [stakes, equities] = lesson.cube[i];
        const Equities modelled = estimate(*stakes, {lesson.chances, estimated.life}, lesson.mover);
        errors.cube[i] += std::pow(equities.now() - modelled.now(), 2);
    }
}

// Each target is the mean over all replies, so it holds no luck, plus the trace of later errors.
void draw_lessons(const std::vector<Turn>& turns, Experience& experience) {
    for (std::size_t i = turns.size(); i-- > 0;) {
        const Turn& turn = turns[i];
        Lesson lesson{turn.position.board, turn.looking_ahead, turn.mover, turn.cube};
        if (i + 1 < turns.size()) add_trace(lesson, turns[i + 1], experience.lessons.back());
        lesson.chances = made_possible(lesson.chances, lesson.board);
        add_errors(lesson, turn.position.evaluation, experience.errors);
        experience.lessons.push_back(lesson);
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
        return !board.is_over() && (style.plays_the_race || !is_race(board));
    };
    GammonBias bias = style.is_lopsided ? GammonBias{.won = 1, .lost = -1} : GammonBias{};
    const CubeLessons stakes = random_stakes(random);
    std::vector<Turn> turns;
    while (goes_on(now.board) && turns.size() < style.most_turns) {
        const rules::Board board = now.board.flipped();
        const rules::Dice rolled = roll(random);
        evaluator.set_board(board);
        const Who mover = turns.size() % 2 == 0 ? Who::me : Who::they;
        Turn& turn = turns.emplace_back(Turn{.position = now, .mover = mover, .cube = stakes});
        for (const rules::Dice dice : kRolls) {
            const Choice reply = best_play(evaluator, dice);
            turn.add_reply(reply.evaluation, chance_of(dice));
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
    start.evaluation = evaluator.evaluate(start.board);
    const Style style{.most_turns = kLongestGame,
                      .is_lopsided = happens(kLopsidedShare, random),
                      .plays_the_race = happens(kRacingShare, random)};
    const std::vector<Turn> turns = play_turns(evaluator, start, style, random, experience);
    draw_lessons(turns, experience);
    for (const Turn& turn : turns) {
        const double surprise = std::abs(turn.looking_ahead.points() - turn.position.points());
        if (!happens(std::min(1.0, surprise / kSureSurprise), random)) continue;
        draw_lessons(play_turns(evaluator, turn.position, {.most_turns = kReplayedTurns}, random,
                                experience),
                     experience);
    }
}

}  // namespace ldb::engine
