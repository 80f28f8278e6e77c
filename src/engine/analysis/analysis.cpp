#include "engine/analysis/analysis.h"

#include <algorithm>

#include "engine/rolls.h"
#include "engine/search/search.h"
#include "engine/share_out.h"
#include "rules/notation.h"

namespace ldb::engine {
namespace {

using record::Action;
using record::Move;
using rules::Position;
using rules::Side;

// Obvious choices would flatter the error rate. The first two bounds are eXtreme Gammon's.
constexpr double kCloseDouble = 0.2;
constexpr double kNoDifference = 0.001;
constexpr double kHopeless = -0.9;

constexpr std::size_t kMostRolledOut = 5;

double first_wins(Side side, double chance) {
    return side == Side::first ? chance : 1 - chance;
}

double luck_of(Position position, bool opens_game) {
    const double rolled = equity_of(position, 0);
    Position theirs = rules::next_turn(position, position.board);
    double mean = 0;
    for (const rules::Dice dice : kRolls) {
        position.dice = theirs.dice = dice;
        if (!opens_game) {
            mean += chance_of(dice) * equity_of(position, 0);
        } else if (!dice.is_double()) {
            // Either player might have won the opening roll.
            mean += (equity_of(position, 0) - equity_of(theirs, 0)) / 30;
        }
    }
    return rolled - mean;
}

Judgement judge(bool did_it, bool should, double gain, const char* yes, const char* no) {
    const double loss = did_it == should ? 0 : std::abs(gain);
    const bool best = loss > 0 ? should : did_it;
    return {.loss = loss, .best = best ? yes : no, .made = did_it ? yes : no};
}

std::optional<Judgement> judge_cube(const Move& move, const CubeDecision& cube) {
    const double gain = cube.doubled() - cube.no_double;
    if (move.action == Action::offer_double) {
        return judge(true, gain > 0, gain, "double", "no double");
    }
    if (move.action == Action::play || move.action == Action::roll) {
        // Past hope, or past doubt, a double changes little, but it is no decision.
        const bool is_idle =
            gain < kNoDifference && (gain > -kNoDifference || cube.no_double < kHopeless);
        if (gain <= -kCloseDouble || is_idle) return std::nullopt;
        return judge(false, gain > 0, gain, "double", "no double");
    }
    Judgement answer = judge(move.action != Action::pass, cube.should_take(),
                             cube.double_take - cube.double_pass, "take", "pass");
    if (move.action == Action::beaver) answer.made = "beaver";
    return answer;
}

bool involves_cube(const Move& move, bool opens_game) {
    if (!rules::may_double(move.before)) return false;
    switch (move.action) {
        case Action::play:
        case Action::roll: return !opens_game;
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

// Returns the mover's chance of winning after the play, if it is among the legal ones.
std::optional<double> judge_play(const Move& move, int plies, MoveAnalysis& analysis) {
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
    return made->chances.win;
}

MoveAnalysis analyze_move(const record::Game& game, std::size_t index, int plies) {
    const Move& move = game.moves[index];
    const Position& before = move.before;
    MoveAnalysis analysis;
    if (!before.board.is_possible() || !move.board_after.is_possible()) return analysis;
    const bool opens_game = index == 0 && (before.board == rules::Board::opening() ||
                                           before.board == rules::Board::nackgammon());
    const bool is_playing = !before.board.is_over();
    if (is_playing && involves_cube(move, opens_game)) {
        analysis.cube = judge_cube(move, decide_cube(before, plies));
    }
    std::optional<double> mover_wins;
    if (is_playing && before.dice && (move.action == Action::play || move.action == Action::roll)) {
        analysis.luck = luck_of(before, opens_game);
        if (move.action == Action::play) mover_wins = judge_play(move, plies, analysis);
    }
    if (move.action == Action::pass || move.action == Action::agree) {
        analysis.first_wins = first_wins(move.side, move.action == Action::agree ? 1 : 0);
    } else if (mover_wins) {
        analysis.first_wins = first_wins(before.turn, *mover_wins);
    } else {
        const Position after = record::position_after(move);
        analysis.first_wins = first_wins(after.turn, decide_cube(after, plies).chances.win);
    }
    return analysis;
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

void PlayerSummary::add(const MoveAnalysis& move) {
    add(PlayerSummary{move.checker ? 1 : 0, move.cube ? 1 : 0,
                      move.checker ? move.checker->loss : 0, move.cube ? move.cube->loss : 0,
                      move.luck});
}

void PlayerSummary::add(const PlayerSummary& more) {
    checker_decisions += more.checker_decisions;
    cube_decisions += more.cube_decisions;
    checker_loss += more.checker_loss;
    cube_loss += more.cube_loss;
    luck += more.luck;
}

double PlayerSummary::error_rate() const {
    return decisions() == 0 ? 0 : (checker_loss + cube_loss) / decisions();
}

std::string_view PlayerSummary::rating() const {
    static constexpr std::array<std::pair<double, std::string_view>, 5> kBelow{
        {{0.005, "world class"},
         {0.008, "expert"},
         {0.012, "advanced"},
         {0.018, "intermediate"},
         {0.026, "casual"}}};
    if (decisions() == 0) return "unrated";
    for (const auto& [limit, name] : kBelow) {
        if (error_rate() < limit) return name;
    }
    return "beginner";
}

void Analysis::add(const record::Game& game, GameAnalysis moves) {
    for (std::size_t index = 0; index < moves.size(); ++index)
        players[game.moves.at(index).side].add(moves[index]);
    games.push_back(std::move(moves));
}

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
        games[game][move] = analyze_move(match.games[game], move, plies);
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
