#include "cli/replay.h"

#include "base/files.h"
#include "base/format.h"
#include "base/text.h"
#include "session/coaching.h"
#include "session/played_match.h"
#include "tui/dialogs.h"

namespace ldb::cli {
namespace {

using Clock = std::chrono::steady_clock;
using tui::Place;
using tui::ReplayRequest;

constexpr std::chrono::milliseconds kAutoPlayPause{1000};

void evaluate(tui::Terminal& terminal, tui::ReplayScreen& screen, std::size_t open_to_advice) {
    tui::Replay& replay = screen.replay();
    if (open_to_advice == 0) {
        return screen.tell("A game against a person is evaluated only once it is over.");
    }
    record::Match match = replay.match;
    match.games.resize(std::min(open_to_advice, match.games.size()));
    int shown = -1;
    const auto analysis = engine::analyze(match, session::kUsualPlies, [&](int done, int total) {
        const int percent = 100 * done / std::max(1, total);
        return std::exchange(shown, percent) == percent ||
               show_progress(
                   terminal, [&](tui::Canvas& canvas) { screen.draw(canvas); }, "Evaluating",
                   percent);
    });
    if (!analysis) return;
    for (std::size_t game = 0; game < analysis->games.size(); ++game) {
        int move = 0;
        for (const engine::MoveAnalysis& judged : analysis->games[game]) {
            replay.verdicts[{static_cast<int>(game), move++}] = session::verdict_on(judged);
        }
    }
    show_page(terminal, {"Evaluation", session::describe_analysis(match, *analysis)});
    screen.tell("Press b for the next blunder.");
}

// The move that a problem's line number stands for: the illegal one on that line, if one is.
Place place_of(const record::Match& match, const record::Problem& problem) {
    Place place{std::clamp(problem.game - 1, 0, static_cast<int>(match.games.size()) - 1)};
    int index = 0;
    for (const record::Move& move : match.games[static_cast<std::size_t>(place.game)].moves) {
        if (move.number == problem.move && (place.move < 0 || move.illegal)) place.move = index;
        ++index;
    }
    return place;
}

tui::Page details_of(const tui::Replay& replay, Place place) {
    std::string text = replay.story_at(place) + "\n\n";
    if (const record::Move* move = replay.move_at(place)) {
        text += "The decision, for ldb -hint or another program:\n" +
                tui::describe_ids(move->before) + "\nAfter it:\n";
    }
    return {"Details", text + tui::describe_ids(replay.position_at(place))};
}

std::string title_of(const record::Match& match) {
    return fmt::format("{} and {}", match.players.first, match.players.second);
}

}  // namespace

void run_reader(tui::Terminal& terminal, tui::ReplayScreen& screen, const ReplayHooks& hooks) {
    auto next_step = Clock::now() + kAutoPlayPause;
    while (true) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(next_step - Clock::now());
        const tui::Input input =
            terminal.exchange([&](tui::Canvas& canvas) { screen.draw(canvas); },
                              std::max(left, std::chrono::milliseconds{0}));
        if (Clock::now() >= next_step) {
            if (screen.is_playing() && screen.is_at_end() && hooks.extend) hooks.extend();
            if (screen.is_playing()) screen.advance();
            next_step = Clock::now() + kAutoPlayPause;
        }
        if (input.key == tui::Key::right && screen.is_at_end() && hooks.extend) hooks.extend();
        const auto request = screen.handle(input);
        if (!request) continue;
        const tui::Replay& replay = screen.replay();
        switch (*request) {
            case ReplayRequest::leave: return;
            case ReplayRequest::help: show_page(terminal, tui::replay_help()); break;
            case ReplayRequest::statistics:
                show_page(terminal, tui::dice_statistics(replay.match));
                break;
            case ReplayRequest::evaluate: evaluate(terminal, screen, hooks.open_to_advice); break;
            case ReplayRequest::details:
                show_page(terminal, details_of(replay, screen.place()));
                break;
            case ReplayRequest::keep_notes:
                hooks.keep_notes
                    ? hooks.keep_notes()
                    : screen.tell(
                          "Notes last only until you leave; ldb keeps those on your own tables.");
                break;
        }
    }
}

Status replay_table(tui::Terminal& terminal, app::Client& client, const std::string& id,
                    int first_game) {
    session::PlayedMatch played = session::load_played_match(client, id);
    if (played.match.games.empty()) return Error{"no move has been made at that table"};
    tui::Replay replay{.title = title_of(played.match),
                       .match = std::move(played.match),
                       .letters = played.letters,
                       .near = played.me};
    for (const session::MoveNote& note : played.notes) {
        (note.is_private ? replay.private_notes : replay.notes)[{note.game, note.move}] = note.text;
    }
    tui::ReplayScreen screen{std::move(replay)};
    screen.go_to({first_game});
    const auto keep_notes = [&] {
        const Place place = screen.place();
        std::vector<session::MoveNote> kept;
        for (const bool is_private : {false, true}) {
            const auto& notes = is_private ? screen.replay().private_notes : screen.replay().notes;
            kept.push_back(
                {place.game, place.move, is_private, notes.contains(place) ? notes.at(place) : ""});
        }
        session::keep_notes(client, id, kept);
    };
    run_reader(terminal, screen, {played.open_to_advice, keep_notes});
    return {};
}

Status replay_file(tui::Terminal& terminal, const std::string& path,
                   const record::Reading& reading) {
    if (reading.match.games.empty()) return Error{path + " holds no game"};
    tui::Replay replay{.title = fmt::format("{}: {}", name_of(path), title_of(reading.match)),
                       .match = reading.match};
    for (const record::Problem& problem : reading.problems) {
        std::string& text = replay.problems[place_of(reading.match, problem)];
        text += (text.empty() ? "In the file: " : "; ") + problem.reason;
    }
    tui::ReplayScreen screen{std::move(replay)};
    if (!reading.problems.empty()) {
        screen.tell(fmt::format("The file has {}; ldb -check lists them.",
                                count_of(std::ssize(reading.problems), "problem")));
    }
    run_reader(terminal, screen, {reading.match.games.size()});
    return {};
}

std::string summarize(const record::Reading& reading) {
    const record::Match& match = reading.match;
    const rules::Score score = score_of(reading);
    return fmt::format(
        "{} {}, {} {}: {}{}{}, {}", match.players.first, score.first, match.players.second,
        score.second, match.rules.match_length == 0 ? "money " : "", describe(match.rules),
        is_nackgammon(match) ? ", Nackgammon" : "", count_of(game_count(reading), "game"));
}

}  // namespace ldb::cli
