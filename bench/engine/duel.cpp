#include "base/format.h"
#include "base/text.h"
#include "bench/engine/gnubg.h"
#include "bench/engine/measures.h"
#include "bench/engine/puretd.h"
#include "engine/cube/match_equity.h"
#include "engine/search/lookahead.h"
#include "engine/search/search.h"

namespace ldb::bench {
namespace {

using rules::Position;
using rules::Side;

struct Terms {
    rules::Rules rules;
    // Of our search. At 2 it is the expert level.
    int plies = 0;
};

// To the player on roll: in points for money, and in a match as the chance of winning it.
double worth_of_single_game(const Position& position, Side winner) {
    const bool is_won = winner == position.turn;
    if (position.rules.match_length == 0) return (is_won ? 1 : -1) * position.cube.value;
    Position next = next_game(position, winner, position.cube.value);
    if (match_winner(next.rules, next.score)) return is_won ? 1 : 0;
    next.turn = position.turn;
    return engine::match_winning_chance(next);
}

// How much better a roll is than the mean of those that might have fallen. Whatever the network's
// faults its mean is zero, so taking it off a result removes noise and adds no bias.
double luck_of(const Position& with_dice, bool opens_game) {
    engine::Lookahead lookahead{with_dice, engine::Cubing::cubeful};
    const engine::Replies replies = lookahead.replies(with_dice.board, engine::Who::me);
    double luck = 0;
    for (const rules::Dice dice : engine::kRolls) {
        const double as_opening = dice.is_double() ? 0 : 1.0 / 15;
        const double chance = opens_game ? as_opening : engine::chance_of(dice);
        luck += ((dice == with_dice.dice ? 1 : 0) - chance) *
                lookahead.after_play(replies.to(dice).board, engine::Who::me, 1).equities.now();
    }
    return luck / 2 *
           (worth_of_single_game(with_dice, with_dice.turn) -
            worth_of_single_game(with_dice, other(with_dice.turn)));
}

// For ldb: points for money, and 1 or 0 for a match.
struct Outcome {
    double result = 0;
    double luck = 0;
};

// One money game or one match.
template <class Peer>
class Contest {
public:
    Contest(Peer& peer, const Terms& terms, Side ours) : peer_{peer}, terms_{terms}, ours_{ours} {}

    Outcome play(int pair) {
        const int match_length = terms_.rules.match_length;
        Position start{.rules = terms_.rules};
        for (int game = 0;; ++game) {
            std::seed_seq seed{match_length, pair, game};
            start = play_game(start, std::mt19937{seed});
            if (match_length == 0) {
                return {static_cast<double>(start.score[ours_] - start.score[other(ours_)]), luck_};
            }
            if (const auto winner = match_winner(start.rules, start.score)) {
                return {winner == ours_ ? 1.0 : 0.0, luck_};
            }
        }
    }

private:
    // Returns the start of the next.
    Position play_game(Position position, std::mt19937 random) {
        position.turn = rules::kSides[random() % 2];
        for (bool opens_game = true;; opens_game = false) {
            if (!opens_game && may_double(position) && doubles(position)) {
                if (!takes(position))
                    return next_game(position, position.turn, position.cube.value);
                position = after_take(position);
            }
            position.dice = opens_game ? opening_roll(random) : roll(random);
            const bool is_ours = position.turn == ours_;
            luck_ += (is_ours ? 1 : -1) * luck_of(position, opens_game);
            const rules::Board board = is_ours ? our_play(position) : peer_.play(position);
            if (board.is_over()) {
                return next_game(position, position.turn,
                                 points_for(position, loss_of(board.theirs)));
            }
            position = next_turn(position, board);
        }
    }

    [[nodiscard]] rules::Board our_play(const Position& with_dice) const {
        const auto plays = engine::rank_plays(with_dice, {.plies = terms_.plies});
        return plays.empty() ? with_dice.board : plays.front().after;
    }

    bool doubles(const Position& position) {
        return position.turn == ours_ ? engine::decide_cube(position, terms_.plies).should_double()
                                      : peer_.decide_cube(position).doubles;
    }

    bool takes(const Position& position) {
        return position.turn == ours_ ? peer_.decide_cube(position).takes
                                      : engine::decide_cube(position, terms_.plies).should_take();
    }

    Peer& peer_;
    Terms terms_;
    Side ours_;
    double luck_ = 0;
};

// "LENGTH RESULT LUCK", each a mean of the two contests of a pair.
std::vector<Outcome> read_pairs(const std::string& path, int match_length) {
    std::vector<Outcome> pairs;
    if (!status_of(path)) return pairs;
    const std::string text = required(read_file(path, 64 * kMegabyte));
    for (const std::string_view line : split_lines(text)) {
        const auto words = split_words(line);
        if (words.size() != 3 || !parse_int(words[0], match_length, match_length)) {
            throw std::runtime_error{path + ": not the results of a duel of this length"};
        }
        pairs.push_back({std::stod(std::string{words[1]}), std::stod(std::string{words[2]})});
    }
    return pairs;
}

void play_duel(auto& peer, const Terms& terms, const std::string& path, int pairs) {
    const int match_length = terms.rules.match_length;
    for (auto pair = static_cast<int>(read_pairs(path, match_length).size()); pair < pairs;
         ++pair) {
        const Outcome one = Contest{peer, terms, Side::first}.play(pair);
        const Outcome another = Contest{peer, terms, Side::second}.play(pair);
        require(append_to_file(
            path, fmt::format("{} {} {:.5f}\n", match_length, (one.result + another.result) / 2,
                              (one.luck + another.luck) / 2)));
    }
    const std::vector<Outcome> played = read_pairs(path, match_length);
    Sample results;
    Sample without_luck;
    for (const Outcome& outcome : played) {
        results.add(outcome.result);
        without_luck.add(outcome.result - outcome.luck);
    }
    fmt::print("ldb's {} in {} {} with paired dice\n",
               match_length == 0 ? "points a game" : "share of wins", 2 * played.size(),
               match_length == 0 ? "games" : "matches");
    fmt::print("as played           {:+.4f} +- {:.4f}\n", results.mean(), results.margin());
    fmt::print("with luck taken off {:+.4f} +- {:.4f}\n", without_luck.mean(),
               without_luck.margin());
}

}  // namespace

void measure_duel(const std::string& path, int pairs, int match_length) {
    GnubgPlayer gnubg{{.plies = 2}};
    const rules::Rules rules{.match_length = match_length, .crawford = match_length > 0};
    play_duel(gnubg, {.rules = rules, .plies = 2}, path, pairs);
}

void measure_puretd(const std::string& weights_path, const std::string& path, int pairs) {
    const PureTdPlayer puretd{weights_path};
    play_duel(puretd, {.rules = {.jacoby = true}}, path, pairs);
}

}  // namespace ldb::bench
