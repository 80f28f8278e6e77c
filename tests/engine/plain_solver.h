// Bear-offs without gammons, solved from the rules alone to check the engine against.
#pragma once

#include <map>
#include <tuple>

#include "engine/cube/match_equity.h"
#include "engine/rolls.h"
#include "rules/legal_plays.h"

namespace ldb::test {

// For positions that follow from the one that it is made with, and in that one's units.
class PlainSolver {
public:
    explicit PlainSolver(const rules::Position& asked) : asked_{asked} {}

    [[nodiscard]] double no_double() { return rolling(asked_); }
    [[nodiscard]] double double_take() { return rolling(after_take(asked_)); }
    [[nodiscard]] double after_play(const rules::Board& board) {
        return deciding(next_turn(asked_, board));
    }

private:
    // In points, or as the chance of the match.
    [[nodiscard]] double worth(rules::Side winner, int points) const {
        const bool is_won = winner == asked_.turn;
        if (asked_.rules.match_length == 0) return is_won ? points : -points;
        rules::Position next = next_game(asked_, winner, points);
        if (match_winner(next.rules, next.score)) return is_won ? 1 : 0;
        next.turn = asked_.turn;
        return engine::match_winning_chance(next);
    }

    [[nodiscard]] double payoff(rules::Side winner, int points) const {
        const double won = worth(asked_.turn, asked_.cube.value);
        const double lost = worth(other(asked_.turn), asked_.cube.value);
        return 2 * (worth(winner, points) - lost) / (won - lost) - 1;
    }

    [[nodiscard]] double better_for(rules::Side side, double a, double b) const {
        return side == asked_.turn ? std::max(a, b) : std::min(a, b);
    }

    double deciding(const rules::Position& position) {
        const rules::Side side = position.turn;
        if (position.board.is_over()) return payoff(other(side), position.cube.value);
        if (!may_double(position)) return rolling(position);
        return better_for(side, rolling(position),
                          better_for(other(side), rolling(after_take(position)),
                                     payoff(side, position.cube.value)));
    }

    double rolling(const rules::Position& position) {
        const Key key{position.board.mine.counts(), position.board.theirs.counts(), position.turn,
                      position.cube.value, position.cube.owner == asked_.turn};
        if (const auto found = known_.find(key); found != known_.end()) return found->second;
        double sum = 0;
        for (const rules::Dice dice : engine::kRolls) {
            double best = position.turn == asked_.turn ? -1e9 : 1e9;
            for (const auto& play : plays_of(position.board.mine, dice)) {
                const rules::Board board{play.after.mine, position.board.theirs};
                best = better_for(position.turn, best, deciding(next_turn(position, board)));
            }
            sum += dice.is_double() ? best : 2 * best;
        }
        return known_[key] = sum / 36;
    }

    const std::vector<rules::LegalPlay>& plays_of(const rules::Checkers& mine, rules::Dice dice) {
        auto& plays = plays_[mine.counts()][engine::number_of(dice)];
        if (plays.empty()) plays = rules::legal_plays({mine, {}}, dice);
        return plays;
    }

    using Counts = std::array<std::uint8_t, rules::kBar + 1>;
    using Key = std::tuple<Counts, Counts, rules::Side, int, bool>;

    rules::Position asked_;
    std::map<Key, double> known_;
    std::map<Counts, std::array<std::vector<rules::LegalPlay>, engine::kRolls.size()>> plays_;
};

}  // namespace ldb::test
