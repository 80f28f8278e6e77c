// ldb-train: makes the engine's weights by self-play. Its dice are seeded.

#include <cstdio>
#include <ctime>
#include <future>
#include <utility>

#include "base/files.h"
#include "base/format.h"
#include "base/text.h"
#include "engine/trainer/learner.h"

namespace ldb::engine {
namespace {

constexpr std::string_view kUsage =
    "usage: ldb-train OUTPUT THOUSANDS FIRST-RATE LAST-RATE THREADS [START]\n"
    "Plays THOUSANDS of positions on THREADS (1 to 64), from the weights in START or from random\n"
    "ones. The learning rate, in millionths, falls in a straight line from first to last.\n"
    "OUTPUT is renewed every 100,000 positions; to resume, give it as START.\n";
constexpr std::size_t kLessonsPerRound = 4096;
constexpr std::size_t kLessonsPerReport = 100'000;

struct Plan {
    std::string output;
    std::size_t lessons = 0;
    float first_rate = 0;
    float last_rate = 0;
    std::size_t threads = 1;
    std::optional<std::string> start;

    [[nodiscard]] float rate_after(std::size_t done) const {
        return std::lerp(first_rate, last_rate,
                         static_cast<float>(done) / static_cast<float>(lessons));
    }
};

std::optional<Plan> parse_plan(const std::vector<std::string>& words) {
    if (words.size() != 5 && words.size() != 6) return std::nullopt;
    const auto thousands = parse_int(words[1], 1, 1'000'000'000);
    const auto first_rate = parse_int(words[2], 0, 1'000'000);
    const auto last_rate = parse_int(words[3], 0, 1'000'000);
    const auto threads = parse_int(words[4], 1, 64);
    if (!thousands || !first_rate || !last_rate || !threads) return std::nullopt;
    return Plan{.output = words[0],
                .lessons = static_cast<std::size_t>(*thousands) * 1000,
                .first_rate = static_cast<float>(*first_rate) / 1e6F,
                .last_rate = static_cast<float>(*last_rate) / 1e6F,
                .threads = static_cast<std::size_t>(*threads),
                .start = words.size() == 6 ? std::optional{words[5]} : std::nullopt};
}

Result<std::unique_ptr<Weights>> starting_weights(const Plan& plan, Random& random) {
    if (!plan.start) return random_weights(random);
    const Result<std::string> bytes = read_file(*plan.start, kWeightsFileSize);
    if (!bytes) return bytes.error();
    // So that a run which carries on from another does not see the same dice again.
    std::seed_seq seed(bytes->begin(), bytes->end());
    random.seed(seed);
    return decode_weights(*bytes);
}

// The games go on while the round before them is learnt.
std::vector<std::future<Experience>> start_round(const Weights& players, std::size_t threads,
                                                 Random& random) {
    const auto play = [threads, packed = std::shared_ptr{pack(players)}](Random::result_type seed) {
        Random dice{seed};
        Experience experience;
        while (experience.lessons.size() < kLessonsPerRound / threads) {
            play_game(*packed, dice, experience);
        }
        return experience;
    };
    std::vector<std::future<Experience>> round;
    while (round.size() < threads) round.push_back(std::async(std::launch::async, play, random()));
    return round;
}

Status train(const Plan& plan) {
    Random random{1993};
    const auto start = starting_weights(plan, random);
    if (!start) return start.error();
    Weights& players = **start;
    const Regime regime = plan.start ? kRefining : kFromScratch;
    std::vector<Learner> learners;
    learners.reserve(kPhases.size());
    for (const Phase phase : kPhases) learners.emplace_back(phase, players, regime);

    auto round = start_round(players, plan.threads, random);
    for (std::size_t done = 0; done < plan.lessons;) {
        const std::size_t before = done;
        Errors errors;
        while (done < std::min(plan.lessons, before + kLessonsPerReport)) {
            for (auto& games : std::exchange(round, start_round(players, plan.threads, random))) {
                const Experience experience = games.get();
                const float rate = plan.rate_after(std::min(done, plan.lessons));
                for (Learner& learner : learners) learner.learn(experience, rate, random, players);
                done += experience.lessons.size();
                errors += experience.errors;
            }
        }
        Status saved = replace_file(plan.output, encode_weights(players), Access::ordinary);
        if (!saved) return saved;
        const auto typical = [&](double squares) {
            return std::sqrt(squares / static_cast<double>(done - before));
        };
        fmt::print("{} positions, {} s of processor time, error {:.4f}, cube {:.4f} and {:.4f}\n",
                   done, std::clock() / CLOCKS_PER_SEC, typical(errors.points),
                   typical(errors.cube[0]), typical(errors.cube[1]));
        std::fflush(stdout);
    }
    return {};
}

}  // namespace
}  // namespace ldb::engine

int main(int count, char** arguments) try {
    const auto plan = ldb::engine::parse_plan({arguments + 1, arguments + count});
    if (!plan) {
        fmt::print(stderr, "{}", ldb::engine::kUsage);
        return 2;
    }
    const ldb::Status trained = ldb::engine::train(*plan);
    if (!trained) fmt::print(stderr, "ldb-train: {}\n", trained.error().message);
    return trained ? 0 : 1;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "ldb-train: %s\n", failure.what());
    return 1;
}
