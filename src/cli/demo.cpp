// The computer plays itself on the game reader's screen.
#include <limits>
#include <random>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/replay.h"
#include "cli/sitting.h"
#include "engine/player.h"

namespace ldb::cli {
namespace {

using record::Action;
using record::Move;
using rules::Position;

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
        record::Game& game = match.games.back();
        game.add(game.moves.empty() ? play(game.start, Roll::opening)
                                    : decide(position_after(game.moves.back())));
        const Move& move = game.moves.back();
        if (move.action == Action::pass) {
            game.outcome = {move.before.turn, rules::Ending::passed, rules::Win::single,
                            move.before.cube.value};
        } else if (move.board_after.mine.all_off()) {
            const rules::Win win = rules::loss_of(move.board_after.theirs);
            game.outcome = {move.side, rules::Ending::borne_off, win,
                            rules::points_for(move.before, win)};
        }
    }

private:
    enum class Roll { opening, ordinary };

    Move decide(const Position& position) {
        if (position.doubled) {
            const bool takes = engine::takes_double(position, level_);
            return {other(position.turn), takes ? Action::take : Action::pass, position,
                    position.board, takes ? rules::after_take(position).cube : position.cube};
        }
        if (!engine::offers_double(position, level_)) return play(position, Roll::ordinary);
        return {position.turn, Action::offer_double, position, position.board, position.cube};
    }

    Move play(Position position, Roll roll) {
        std::uniform_int_distribution die{1, 6};
        while (!position.dice || (roll == Roll::opening && position.dice->is_double())) {
            position.dice = rules::Dice::from(die(random_), die(random_));
        }
        const rules::Play chosen = engine::choose_play(position, level_);
        return {position.turn, Action::play, position, after(position.board, chosen),
                position.cube, chosen};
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
    const auto terminal = open_terminal(*settings);
    if (!terminal) return terminal.error();
    tui::ReplayScreen screen{std::move(replay)};
    screen.play();
    run_reader(**terminal, screen,
               {.open_to_advice = std::numeric_limits<std::size_t>::max(),
                .extend = [&] { players.extend(screen.replay().match); }});
    return {};
}

}  // namespace ldb::cli
