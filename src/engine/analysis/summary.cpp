#include "engine/analysis/summary.h"

#include <algorithm>

#include "engine/cube/match_equity.h"

namespace ldb::engine {
namespace {

// With no cube and no gammons, errors come out smaller. eXtreme Gammon makes up for it so.
constexpr double kOnePointWeight = 1.5;

// What a game gained for the player on roll at its start: chances in a match, and else points.
double gain_without_luck(const record::Game& game, const GameAnalysis& moves) {
    const rules::Position& start = game.start;
    const bool is_match = start.rules.match_length > 0;
    const rules::Outcome& outcome = game.outcome.value();
    const int points = outcome.winner == start.turn ? outcome.points : -outcome.points;
    double gain =
        is_match ? match_chance_after(start, points) - match_winning_chance(start) : points;
    for (std::size_t index = 0; index < moves.size(); ++index) {
        const rules::Position& before = game.moves[index].before;
        const double unit =
            is_match ? match_chance_at(before, 1) - match_chance_at(before, 0) : before.cube.value;
        gain -= (before.turn == start.turn ? unit : -unit) * moves[index].luck;
    }
    return gain;
}

bool is_played_out(const record::Game& game) {
    const rules::Position& start = game.start;
    return game.outcome && !game.outcome->is_forfeit() && !match_winner(start.rules, start.score) &&
           (start.board == rules::Board::opening() || start.board == rules::Board::nackgammon());
}

}  // namespace

CubeError cube_error_in(std::string_view made) {
    if (made == "no double") return CubeError::missed_double;
    if (made == "double") return CubeError::wrong_double;
    return made == "pass" ? CubeError::wrong_pass : CubeError::wrong_take;
}

void PlayerSummary::add(const MoveAnalysis& move, const rules::Rules& rules) {
    luck += move.luck;
    if (move.checker) {
        ++checker_decisions;
        checker_loss += move.checker->loss;
        if (rules.match_length == 1) one_point_loss += move.checker->loss;
    }
    if (!move.cube) return;
    ++cube_decisions;
    cube_loss += move.cube->loss;
    Cost& cost = cube_costs.at(static_cast<std::size_t>(cube_error_in(move.cube->made)));
    cost.errors += move.cube->loss >= kError ? 1 : 0;
    cost.loss += move.cube->loss;
}

void PlayerSummary::add(const PlayerSummary& more) {
    checker_decisions += more.checker_decisions;
    cube_decisions += more.cube_decisions;
    checker_loss += more.checker_loss;
    cube_loss += more.cube_loss;
    luck += more.luck;
    one_point_loss += more.one_point_loss;
    for (std::size_t kind = 0; kind < cube_costs.size(); ++kind) {
        cube_costs[kind].errors += more.cube_costs[kind].errors;
        cube_costs[kind].loss += more.cube_costs[kind].loss;
    }
}

double PlayerSummary::error_rate() const {
    return decisions() == 0 ? 0 : (checker_loss + cube_loss) / decisions();
}

double PlayerSummary::pr() const {
    if (decisions() == 0) return 0;
    return 500 * (error_rate() + (kOnePointWeight - 1) * one_point_loss / decisions());
}

std::string_view PlayerSummary::rating() const {
    // Rick Janowski's grades.
    static constexpr std::array<std::pair<double, std::string_view>, 4> kUpTo{
        {{4, "grandmaster"}, {6, "master"}, {10, "advanced"}, {17.5, "intermediate"}}};
    if (decisions() == 0) return "unrated";
    for (const auto& [limit, name] : kUpTo) {
        if (pr() <= limit) return name;
    }
    return "beginner";
}

void Analysis::add(const record::Game& game, GameAnalysis moves) {
    for (std::size_t index = 0; index < moves.size(); ++index)
        players[game.moves.at(index).side].add(moves[index], game.start.rules);
    games.push_back(std::move(moves));
}

std::optional<double> result_without_luck(const record::Match& match, const Analysis& analysis,
                                          rules::Side side) {
    const bool is_match = match.rules.match_length > 0;
    double sum = 0;
    // A series has several.
    int matches = 0;
    for (std::size_t index = 0; index < analysis.games.size(); ++index) {
        const record::Game& game = match.games.at(index);
        if (!is_played_out(game)) continue;
        const bool starts = game.start.turn == side;
        if (matches == 0 || (is_match && game.start.score == rules::Score{})) {
            ++matches;
            if (is_match)
                sum += starts ? match_winning_chance(game.start)
                              : 1 - match_winning_chance(game.start);
        }
        sum += (starts ? 1 : -1) * gain_without_luck(game, analysis.games[index]);
    }
    if (matches == 0) return std::nullopt;
    return is_match ? std::clamp(sum / matches, 0.0, 1.0) : sum;
}

}  // namespace ldb::engine
