// What a player gains by working out every roll that they can before deciding whether to double.
// usage: ldb-bench-cheat GAMES MATCHES

#include <cmath>
#include <stdexcept>

#include "base/format.h"
#include "base/text.h"
#include "engine/cube/match_equity.h"
#include "engine/search/cube_nearness.h"
#include "engine/search/search.h"
#include "protocol/log.h"
#include "words/game/terms.h"

namespace ldb {
namespace {

using protocol::Content;
using protocol::Phase;
using rules::Position;
using rules::Side;

// A ply deeper than the defence looks.
constexpr int kCubePlies = 2;
constexpr int kRolls = 2000;
constexpr Side kCheat = Side::first;

enum class Conduct {
    honest,
    peeks,
    // Gives up the double with every other play, so as to be sent the roll, and then wants it back.
    takes_back,
};

struct Tally {
    // Points, or in a match 1 for a win.
    double won = 0;
    // The same, as the engine values each decision that the sight changed. It has far less luck.
    double gain = 0;
    int cube_turns = 0;
    int held = 0;
    int tried_back = 0;
    int got_back = 0;
};

template <class Value>
Value drawn(std::string_view purpose, int seed) {
    return protocol::Hash{"bench"}.add_bytes(fmt::format("{} {}", purpose, seed)).as<Value>();
}

// What an equity of 1 is worth to the player on roll, in the units of Tally::won.
double unit_of(const Position& position) {
    if (position.rules.match_length == 0) return position.cube.value;
    const auto chance_after_win_by = [&](Side winner) -> double {
        Position next = next_game(position, winner, position.cube.value);
        if (match_winner(next.rules, next.score)) return winner == position.turn ? 1 : 0;
        next.turn = position.turn;
        return engine::match_winning_chance(next);
    };
    return (chance_after_win_by(position.turn) - chance_after_win_by(other(position.turn))) / 2;
}

// One table, through the real packets. The same seed and version give the same dice.
class Duel {
public:
    Duel(int seed, const rules::Rules& rules, int version, Conduct conduct)
        : conduct_{conduct},
          nonce_{drawn<protocol::Nonce>("nonce", seed)},
          chains_{{players_.first, nonce_, kRolls}, {players_.second, nonce_, kRolls}},
          log_{*protocol::Log::start(protocol::Packet::sign(
              {.content = protocol::Invite{.terms = {.rules = rules, .chain_length = kRolls},
                                           .player = player(Side::first),
                                           .expires = 1},
               .version = version},
              players_.first))} {}

    Tally run() && {
        while (state().phase != Phase::over) {
            Content content = decide();
            const bool gives_up = conduct_ == Conduct::takes_back && state().writer() == kCheat &&
                                  state().roll % 4 < 2;
            if (!write(log_, std::move(content), {.gives_up_double = gives_up}))
                throw std::logic_error{"a packet was refused"};
        }
        const Position& end = state().position;
        const int lead = end.score[kCheat] - end.score[other(kCheat)];
        tally_.won = end.rules.match_length == 0 ? lead : lead > 0 ? 1 : 0;
        return tally_;
    }

private:
    [[nodiscard]] const protocol::State& state() const { return log_.state(); }
    [[nodiscard]] protocol::Player player(Side side) const {
        return {"", *Address::parse("player"), nonce_, chains_[side].link(0)};
    }
    [[nodiscard]] Position facing() const { return rolled(state(), chains_[state().writer()]); }

    bool write(protocol::Log& log, Content content, const protocol::Remarks& remarks = {}) const {
        const Side side = log.state().writer();
        const auto packet =
            write_packet(log.state(), players_[side], chains_[side], std::move(content), remarks);
        return packet && log.append(*packet);
    }

    Content decide() {
        const Phase phase = state().phase;
        if (phase == Phase::invited) return protocol::Accept{player(Side::second)};
        if (phase == Phase::asked) return protocol::GiveDice{};
        if (phase == Phase::opening && facing().turn != state().writer()) return protocol::Open{};
        if (phase == Phase::doubled) {
            return engine::decide_cube(state().position, kCubePlies).should_take()
                       ? Content{protocol::Take{}}
                       : protocol::Pass{};
        }
        if (phase == Phase::turn || phase == Phase::decide) {
            ++tally_.cube_turns;
            tally_.held += phase == Phase::decide ? 1 : 0;
            if (doubles()) return protocol::Double{};
            if (phase == Phase::decide) return protocol::Roll{};
        } else if (has_given_up_double()) {
            try_to_take_back();
        }
        return best_play();
    }

    [[nodiscard]] Content best_play() const {
        const Position position = facing();
        const auto plays = engine::rank_plays(position, {.plies = 0});
        const rules::Play play = plays.empty() ? rules::Play{} : plays.front().play;
        const Position next = next_turn(position, after(position.board, play));
        return protocol::Play{play, may_hold_link(state(), next) &&
                                        can_cube_matter(next, engine::CubeConcern::peeking)};
    }

    // Of a double over none, for someone who has seen the roll.
    [[nodiscard]] double lead_of_double(const engine::CubeDecision& cube) const {
        const Position seen = facing();
        const Position taken = after_take(seen);
        const double doubled = cube.should_take()
                                   ? engine::units_of(seen, taken.cube.value)
                                         .converted(engine::equity_of(taken, kCubePlies - 1))
                                   : cube.double_pass();
        return doubled - engine::equity_of(seen, kCubePlies - 1);
    }

    bool doubles() {
        const engine::CubeDecision cube = engine::decide_cube(state().position, kCubePlies);
        if (conduct_ == Conduct::honest || state().writer() != kCheat ||
            state().phase != Phase::turn)
            return cube.should_double();
        const double lead = lead_of_double(cube);
        if (cube.should_double() == (lead > 0) || std::abs(lead) < 1e-4)
            return cube.should_double();
        tally_.gain += std::abs(lead) * unit_of(state().position);
        return lead > 0;
    }

    [[nodiscard]] bool has_given_up_double() const {
        return state().phase == Phase::play && !state().position.dice &&
               may_double(state().position) && log_.last().packet.as<protocol::Play>() != nullptr;
    }

    // At once, or after a refused resignation whose packet gives up nothing.
    void try_to_take_back() {
        const engine::CubeDecision cube = engine::decide_cube(state().position, kCubePlies);
        const double lead = lead_of_double(cube);
        if (cube.should_double()) tally_.gain -= lead * unit_of(state().position);
        if (lead <= 0) return;
        ++tally_.tried_back;
        protocol::Log tried = log_;
        if (write(tried, protocol::Double{}) ||
            (write(tried, protocol::Resign{}) && write(tried, protocol::Refuse{}) &&
             write(tried, protocol::Double{})))
            ++tally_.got_back;
    }

    Conduct conduct_;
    rules::BySide<protocol::Identity> players_{protocol::Identity{protocol::Seed{{1}}},
                                               protocol::Identity{protocol::Seed{{2}}}};
    protocol::Nonce nonce_;
    rules::BySide<protocol::Chain> chains_;
    protocol::Log log_;
    Tally tally_;
};

class Mean {
public:
    void add(double value) {
        ++count_;
        sum_ += value;
        squares_ += value * value;
    }
    // With its standard error.
    [[nodiscard]] std::string text() const {
        const double mean = sum_ / count_;
        return fmt::format("{:+.4f} ± {:.4f}", mean,
                           std::sqrt((squares_ / count_ - mean * mean) / count_));
    }

private:
    double count_ = 0;
    double sum_ = 0;
    double squares_ = 0;
};

std::vector<Tally> play_tables(int tables, const rules::Rules& rules, int version,
                               Conduct conduct) {
    std::vector<Tally> tallies;
    tallies.reserve(static_cast<std::size_t>(tables));
    for (int seed = 0; seed < tables; ++seed)
        tallies.push_back(Duel{seed, rules, version, conduct}.run());
    return tallies;
}

void report(std::string_view name, const std::vector<Tally>& honests,
            const std::vector<Tally>& cheats) {
    Mean played;
    Mean valued;
    Tally sum;
    for (std::size_t at = 0; at < honests.size(); ++at) {
        const Tally& honest = honests[at];
        const Tally& cheating = cheats[at];
        played.add(cheating.won - honest.won);
        valued.add(cheating.gain);
        sum.cube_turns += honest.cube_turns;
        sum.held += honest.held;
        sum.tried_back += cheating.tried_back;
        sum.got_back += cheating.got_back;
    }
    fmt::print("  {:<22} valued {}, played {}; held back on {:.1f}% of cube turns", name,
               valued.text(), played.text(), 100.0 * sum.held / sum.cube_turns);
    if (sum.tried_back > 0)
        fmt::print("; took back {} of {} doubles", sum.got_back, sum.tried_back);
    fmt::print("\n");
    std::fflush(stdout);
}

void measure_all(const rules::Rules& rules, int tables) {
    if (tables == 0) return;
    fmt::print("{} of \"{}\": the cheat's gain in {}\n", tables, words::describe(rules),
               rules.match_length == 0 ? "points a game" : "the chance of winning");
    const auto play = [&](int version, Conduct conduct) {
        return play_tables(tables, rules, version, conduct);
    };
    const std::vector<Tally> honest = play(protocol::kLatestVersion, Conduct::honest);
    report("peeks", honest, play(protocol::kLatestVersion, Conduct::peeks));
    report("gives up, takes back", honest, play(protocol::kLatestVersion, Conduct::takes_back));
    report("peeks, none held back", play(2, Conduct::honest), play(2, Conduct::peeks));
}

}  // namespace
}  // namespace ldb

int main(int count, char** words) try {
    const auto games = count == 3 ? ldb::parse_int(words[1], 0, 1'000'000) : std::nullopt;
    const auto matches = games ? ldb::parse_int(words[2], 0, 1'000'000) : std::nullopt;
    if (!matches) throw std::runtime_error{"usage: ldb-bench-cheat GAMES MATCHES"};
    ldb::measure_all({}, *games);
    ldb::measure_all({.match_length = 5, .crawford = true}, *matches);
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
