#include "cli/screens/demo.h"

#include <limits>
#include <random>

#include "cli/console/console.h"
#include "cli/screens/play_screen.h"
#include "cli/screens/replay.h"
#include "cli/screens/screens.h"
#include "engine/player/exhibition.h"

namespace ldb::cli {
namespace {

class SelfPlay {
public:
    explicit SelfPlay(engine::Level level) : level_{level} {}

    // One more move, or the start of a new game.
    void extend(record::Match& match) {
        if (match.games.empty() || match.games.back().outcome) {
            const auto turn = rules::kSides.at(random_() % 2);
            match.games.push_back({.start = {.score = final_score(match), .turn = turn}});
            return;
        }
        engine::play_next_move(match.games.back(), level_, [this] { return roll(); });
    }

private:
    rules::Dice roll() {
        std::uniform_int_distribution die{1, 6};
        return rules::Dice::from(die(random_), die(random_)).value();
    }

    engine::Level level_;
    std::mt19937 random_{std::random_device{}()};
};

}  // namespace

Status run_demo(const Options& options) {
    const auto settings = load_settings();
    if (!settings) return settings.error();
    SelfPlay players{options.has("level") ? *app::parse_level(*options.value("level"))
                                          : settings->level};
    tui::Replay replay{.title = "The computer plays itself",
                       .match = {.players = {"Red", "White"}}};
    players.extend(replay.match);
    auto terminal = open_terminal(*settings, options);
    if (!terminal) return terminal.error();
    tui::ReplayScreen screen{std::move(replay)};
    screen.play();
    const TakenOver position =
        run_reader(**terminal, screen,
                   {.settings = *settings,
                    .open_to_advice = std::numeric_limits<std::size_t>::max(),
                    .extend = [&] { players.extend(screen.replay().match); }});
    terminal->reset();
    return position ? play_on_from(*position, options) : Status{};
}

}  // namespace ldb::cli
