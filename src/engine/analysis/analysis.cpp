#include "engine/analysis/analysis.h"

#include <algorithm>

#include "engine/rolls.h"
#include "engine/search/lookahead.h"
#include "engine/search/search.h"
#include "engine/share_out.h"
#include "rules/notation.h"

namespace ldb::engine {
namespace {

using record::Action;
using record::Move;
using rules::Position;
using rules::Side;

// Obvious choices would flatter the error rate. The first bound is eXtreme Gammon's.
constexpr double kCloseDouble = 0.2;
constexpr double kHopeless = -0.9;

constexpr std::size_t kMostRolledOut = 5;

double first_wins(Side side, double chance) {
    return side == Side::first ? chance : 1 - chance;
}

Replies replies_of(const Position& position) {
    return Lookahead{position, Cubing::cubeful}.replies(position.board, Who::me);
}

double luck_of(const Position& with_dice, bool is_opening) {
    const Replies mine = replies_of(with_dice);
    const double rolled = mine.to(*with_dice.dice).outlook.equities.now();
    if (!is_opening) return rolled - mine.mean.equities.now();
    // Either player might have won the opening roll.
    const Replies theirs = replies_of(rules::next_turn(with_dice, with_dice.board));
    double mean = 0;
    for (const rules::Dice dice : kRolls) {
        if (dice.is_double()) continue;
        mean +=
            (mine.to(dice).outlook.equities.now() - theirs.to(dice).outlook.equities.now()) / 30;
    }
    return rolled - mean;
}

Judgement judge_double(bool has_doubled, const CubeDecision& cube) {
    const double loss = std::max(0.0, has_doubled ? -cube.gain() : cube.gain());
    const auto name = [](bool doubles) { return doubles ? "double" : "no double"; };
    return {loss, name(loss > 0 ? !has_doubled : has_doubled), name(has_doubled), cube};
}

Judgement judge_answer(Action answer, const CubeDecision& cube) {
    const std::string made = name_of_answer(answer);
    // A beaver that the rules did not allow is judged as a take.
    const double equity = answer == Action::pass ? cube.double_pass()
                          : answer == Action::take
                              ? cube.double_take
                              : cube.double_beaver().value_or(cube.double_take);
    const double loss = equity - cube.doubled();
    const char* best = cube.should_beaver() ? "beaver" : cube.should_take() ? "take" : "pass";
    return loss > kRoundingError ? Judgement{loss, best, made, cube}
                                 : Judgement{0, made, made, cube};
}

std::optional<Judgement> judge_cube(const Move& move, const CubeDecision& cube) {
    if (move.action == Action::offer_double) return judge_double(true, cube);
    if (move.action != Action::play && move.action != Action::roll)
        return judge_answer(move.action, cube);
    // Past hope, or past doubt, a double changes little, but it is no decision.
    const double gain = cube.gain();
    const bool is_idle =
        gain < kNoDifference && (gain > -kNoDifference || cube.no_double < kHopeless);
    if (gain <= -kCloseDouble || is_idle) return std::nullopt;
    return judge_double(false, cube);
}

bool involves_cube(const Move& move, bool is_opening) {
    if (!rules::may_double(move.before)) return false;
    switch (move.action) {
        case Action::play:
        case Action::roll: return !is_opening;
        case Action::offer_double: return true;
        case Action::take:
        case Action::pass:
        case Action::beaver: return move.side != move.before.turn;
        case Action::resign:
        case Action::agree:
        case Action::refuse: break;
    }
    return false;
}

// Returns the opponent's choice about the cube after the play, if that is among the legal ones.
std::optional<CubeDecision> judge_play(const Move& move, int plies, MoveAnalysis& analysis) {
    const auto plays = rank_plays(move.before, {.plies = plies}, move.board_after);
    const auto made = std::ranges::find(plays, move.board_after, &RankedPlay::after);
    if (made == plays.end()) return std::nullopt;
    if (plays.front().equity - plays.back().equity > kNoDifference && !move.illegal) {
        const double loss = plays.front().equity - made->equity;
        const rules::Play& played = move.play.empty() ? made->play : move.play;
        const rules::Board& board = move.before.board;
        analysis.checker = {.loss = loss,
                            .best = rules::notation(board, loss > 0 ? plays.front().play : played),
                            .made = rules::notation(board, played)};
    }
    return made->next_cube;
}

bool opens_game(const record::Game& game, std::size_t index) {
    const rules::Board& board = game.moves[index].before.board;
    return index == 0 && (board == rules::Board::opening() || board == rules::Board::nackgammon());
}

bool can_be_judged(const Move& move) {
    return move.before.board.is_possible() && move.board_after.is_possible();
}

// What a search found for the cube, and where.
struct KnownCube {
    Position position;
    CubeDecision decision;

    [[nodiscard]] bool holds_for(const Position& other) const {
        // The last checkers are solved exactly only by a search that starts among them.
        return other.board == position.board && other.turn == position.turn &&
               other.cube == position.cube && !is_endgame(other.board);
    }
};

std::optional<Judgement> analyze_cube(const record::Game& game, std::size_t index, int plies,
                                      const std::optional<KnownCube>& known) {
    const Move& move = game.moves[index];
    if (!can_be_judged(move) || move.before.board.is_over() ||
        !involves_cube(move, opens_game(game, index))) {
        return std::nullopt;
    }
    const bool is_known = known && known->holds_for(move.before);
    return judge_cube(move, is_known ? known->decision : decide_cube(move.before, plies));
}

// Writes all but the judgement of the cube. Returns what it found of the position after the move.
std::optional<KnownCube> analyze_move(const record::Game& game, std::size_t index, int plies,
                                      MoveAnalysis& analysis) {
    const Move& move = game.moves[index];
    if (!can_be_judged(move)) return std::nullopt;
    if (move.action == Action::pass || move.action == Action::agree) {
        analysis.first_wins = first_wins(move.side, move.action == Action::agree ? 1 : 0);
        return std::nullopt;
    }
    const Position& before = move.before;
    std::optional<CubeDecision> next_cube;
    if (!before.board.is_over() && before.dice &&
        (move.action == Action::play || move.action == Action::roll)) {
        analysis.luck = luck_of(before, opens_game(game, index));
        if (move.action == Action::play) next_cube = judge_play(move, plies, analysis);
    }
    const Position after =
        next_cube ? next_turn(before, move.board_after) : record::position_after(move);
    const KnownCube known{after, next_cube ? *next_cube : decide_cube(after, plies)};
    analysis.first_wins = first_wins(after.turn, known.decision.chances.win);
    return known;
}

// The search of a play has already weighed the double that may follow it. So each move's job also
// judges the cube of the next move, and leaves its own to the job before.
void analyze_step(const record::Game& game, std::size_t index, int plies, GameAnalysis& moves) {
    if (index == 0) moves[0].cube = analyze_cube(game, 0, plies, std::nullopt);
    const std::optional<KnownCube> known = analyze_move(game, index, plies, moves[index]);
    if (index + 1 < moves.size())
        moves[index + 1].cube = analyze_cube(game, index + 1, plies, known);
}

void recheck_play(const Move& move, const RolloutPlan& plan, const RolloutProgress& goes_on,
                  Judgement& judgement) {
    const auto candidates =
        worth_rolling_out(rank_plays(move.before, {}, move.board_after), move.board_after);
    const std::vector<RolledPlay> rolled = roll_out_plays(move.before, candidates, plan, goes_on);
    const auto made = std::ranges::find(rolled, move.board_after, &RolledPlay::after);
    judgement.loss = std::max(0.0, rolled.front().rollout.equity - made->rollout.equity);
    judgement.best = judgement.loss > 0 ? rules::notation(move.before.board, rolled.front().play)
                                        : judgement.made;
}

bool is_error(const std::optional<Judgement>& judgement) {
    return judgement && judgement->loss >= kError;
}

}  // namespace

std::optional<Analysis> analyze(const record::Match& match, int plies,
                                const AnalysisProgress& progress) {
    std::vector<GameAnalysis> games;
    std::vector<std::pair<std::size_t, std::size_t>> places;
    for (const record::Game& game : match.games) {
        for (std::size_t move = 0; move < game.moves.size(); ++move)
            places.emplace_back(games.size(), move);
        games.emplace_back(game.moves.size());
    }
    const auto job = [&](int index) {
        const auto [game, move] = places[static_cast<std::size_t>(index)];
        analyze_step(match.games[game], move, plies, games[game]);
    };
    if (!share_out(static_cast<int>(places.size()), job, progress)) return std::nullopt;
    Analysis analysis;
    for (GameAnalysis& moves : games)
        analysis.add(match.games[analysis.games.size()], std::move(moves));
    return analysis;
}

std::optional<GameAnalysis> recheck_errors(const record::Game& game, GameAnalysis moves,
                                           const RolloutPlan& plan,
                                           const AnalysisProgress& progress) {
    const auto has_error = [](const MoveAnalysis& move) {
        return is_error(move.cube) || is_error(move.checker);
    };
    const auto total = static_cast<int>(std::ranges::count_if(moves, has_error));
    int done = 0;
    bool is_wanted = true;
    const RolloutProgress goes_on = [&](int, int) {
        is_wanted = is_wanted && (!progress || progress(done, total));
        return is_wanted;
    };
    for (std::size_t index = 0; index < moves.size() && is_wanted; ++index) {
        const Move& move = game.moves.at(index);
        MoveAnalysis& judged = moves[index];
        if (!has_error(judged)) continue;
        if (is_error(judged.cube))
            judged.cube = judge_cube(move, roll_out_cube(move.before, plan, goes_on).decision);
        if (is_error(judged.checker)) recheck_play(move, plan, goes_on, *judged.checker);
        ++done;
    }
    return is_wanted ? std::optional{std::move(moves)} : std::nullopt;
}

std::vector<RankedPlay> worth_rolling_out(const std::vector<RankedPlay>& ranked,
                                          const std::optional<rules::Board>& wanted) {
    std::vector<RankedPlay> chosen;
    for (const RankedPlay& play : ranked) {
        const bool is_close =
            chosen.size() < kMostRolledOut && ranked.front().equity - play.equity < kBlunder;
        if (chosen.size() < 2 || is_close || play.after == wanted) chosen.push_back(play);
    }
    return chosen;
}

}  // namespace ldb::engine
