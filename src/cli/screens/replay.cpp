#include "cli/screens/replay.h"

#include "app/club/open_tables.h"
#include "base/files.h"
#include "base/format.h"
#include "base/text.h"
#include "cli/files/studying.h"
#include "cli/screens/analysis_board.h"
#include "cli/screens/screens.h"
#include "rules/notation.h"
#include "session/study/coaching.h"
#include "session/tables/played_match.h"
#include "tui/table/dialogs.h"
#include "words/game/terms.h"

namespace ldb::cli {
namespace {

using Clock = std::chrono::steady_clock;
using tui::Place;
using tui::ReplayRequest;

constexpr std::chrono::milliseconds kAutoPlayPause{1000};

tui::Backdrop backdrop_of(const tui::ReplayScreen& screen) {
    return [&screen](tui::Canvas& canvas) { screen.draw(canvas); };
}

// Gives the reader its opinions, and returns their summary. Nothing if there are none.
std::optional<std::string> add_opinions(tui::Terminal& terminal, tui::ReplayScreen& screen,
                                        const ReplayHooks& hooks) {
    tui::Replay& replay = screen.replay();
    if (hooks.open_to_advice == 0) {
        screen.tell("A game against a person is evaluated only once it is over.");
        return std::nullopt;
    }
    record::Match match = replay.match;
    match.games.resize(std::min(hooks.open_to_advice, match.games.size()));
    std::string trouble;
    // What a demonstration has played is not worth keeping.
    study::Notebook notebook = hooks.extend
                                   ? study::Notebook::in_memory()
                                   : open_notebook(hooks.settings, [&](const std::string& why) {
                                         trouble = "\n\n" + capitalized(why);
                                     });
    const auto analysis = study::analysis_of(
        notebook, match, {}, progress_on(terminal, backdrop_of(screen), "Evaluating"));
    if (!analysis) return std::nullopt;
    for (std::size_t game = 0; game < analysis->games.size(); ++game) {
        int move = 0;
        for (const engine::MoveAnalysis& judged : analysis->games[game]) {
            replay.opinions[{static_cast<int>(game), move++}] = session::opinion_on(judged);
        }
    }
    return session::describe_analysis(match, *analysis) + trouble;
}

// False if there are no opinions after it.
bool evaluate(tui::Terminal& terminal, tui::ReplayScreen& screen, const ReplayHooks& hooks) {
    const auto summary = add_opinions(terminal, screen, hooks);
    if (!summary) return false;
    show_page(terminal, {"Evaluation", *summary});
    screen.tell("Press b for the next blunder.");
    return true;
}

// Tells the user why not.
bool may_advise(tui::ReplayScreen& screen, const ReplayHooks& hooks) {
    const bool is_open = static_cast<std::size_t>(screen.place().game) < hooks.open_to_advice;
    if (!is_open) screen.tell("That has to wait until this game is over.");
    return is_open;
}

// As the candidates have it.
std::string choice_in(const record::Move& move, const rules::Position& faced) {
    if (faced.dice)
        return move.action == record::Action::play ? notation(faced.board, move.play) : "";
    if (!faced.doubled) return move.action == record::Action::offer_double ? "double" : "no double";
    return name_of_answer(move.action);
}

// That of the move on show or, before the first move, of the first. Tells the user why there is
// none.
std::optional<tui::StudiedPosition> decision_on(tui::ReplayScreen& screen) {
    const tui::Replay& replay = screen.replay();
    Place place = screen.place();
    if (place.move < 0 && !replay.game_at(place).moves.empty()) place.move = 0;
    const record::Move* move = replay.move_at(place);
    const rules::Position position = replay.decision_at(place);
    if (position.resignation || !position.board.is_possible() || position.board.is_over() ||
        (move != nullptr &&
         (move->action == record::Action::resign || move->side != chooser_in(position)))) {
        screen.tell("Step to a play or a cube decision first.");
        return std::nullopt;
    }
    return tui::StudiedPosition{position, replay.match.players, replay.letters, replay.near,
                                move == nullptr ? "" : choice_in(*move, position)};
}

void study_decision(tui::Terminal& terminal, tui::ReplayScreen& screen,
                    const app::Settings& settings, ReplayRequest request) {
    const auto studied = decision_on(screen);
    if (!studied) return;
    const study::Replayed from{screen.replay().match, static_cast<std::size_t>(screen.place().game),
                               studied->made};
    if (request == ReplayRequest::keep_problem)
        return screen.tell(
            keep_with_note(terminal, backdrop_of(screen), settings, studied->position, from));
    show_analysis_board(
        terminal, settings, *studied, from,
        request == ReplayRequest::roll_out ? Evaluation::by_rollout : Evaluation::by_search);
}

// Tells the user why not.
bool can_play_on(tui::ReplayScreen& screen, const ReplayHooks& hooks) {
    if (hooks.is_in_drill) {
        screen.tell("To play on from here, leave the drill and use ldb -start computer -position.");
        return false;
    }
    const rules::Position position = screen.position();
    const bool is_live = !position.board.is_over() && position.board.is_possible() &&
                         !match_winner(position.rules, position.score);
    if (!is_live) screen.tell("There is nothing to play on from here; step back first.");
    return is_live;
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

TakenOver run_reader(tui::Terminal& terminal, tui::ReplayScreen& screen, const ReplayHooks& hooks) {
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
            case ReplayRequest::leave: return std::nullopt;
            case ReplayRequest::candidates:
            case ReplayRequest::roll_out:
            case ReplayRequest::keep_problem:
                if (may_advise(screen, hooks))
                    study_decision(terminal, screen, hooks.settings, *request);
                break;
            case ReplayRequest::take_over:
                if (may_advise(screen, hooks) && can_play_on(screen, hooks))
                    return screen.position();
                break;
            case ReplayRequest::help: show_page(terminal, tui::replay_help()); break;
            case ReplayRequest::statistics:
                show_page(terminal, tui::dice_statistics(replay.match));
                break;
            case ReplayRequest::evaluate: evaluate(terminal, screen, hooks); break;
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

Result<TakenOver> replay_table(tui::Terminal& terminal, app::Client& client, const std::string& id,
                               Opening opening) {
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
    const auto& games = screen.replay().match.games;
    const int latest = static_cast<int>(games.size()) - 1;
    if (opening == Opening::at_the_latest_game) screen.go_to({latest});
    if (opening == Opening::at_the_last_ending)
        screen.go_to({latest - (games.back().outcome ? 0 : 1)});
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
    const ReplayHooks hooks{client.settings, played.open_to_advice, keep_notes};
    if (opening == Opening::at_my_errors && evaluate(terminal, screen, hooks)) {
        screen.replay().studied = played.me;
        screen.handle(tui::Input::typed('b'));
    }
    return run_reader(terminal, screen, hooks);
}

Result<TakenOver> replay_event_table(tui::Terminal& terminal, app::Client& client,
                                     const std::string& event, const std::string& id) {
    const auto seen = app::match_at(client, event, id);
    if (!seen) return seen.error();
    const auto& games = seen->match.games;
    tui::ReplayScreen screen{{.title = title_of(seen->match), .match = seen->match}};
    screen.go_to(
        {static_cast<int>(games.size()) - 1, static_cast<int>(games.back().moves.size()) - 1});
    return run_reader(terminal, screen, {client.settings, seen->is_over ? games.size() : 0});
}

Result<TakenOver> replay_file(tui::Terminal& terminal, const app::Settings& settings,
                              const std::string& path, const record::Reading& reading) {
    if (reading.match.games.empty()) return Error{path + " holds no game"};
    tui::Replay replay{.title = fmt::format("{}: {}", name_of(path), title_of(reading.match)),
                       .match = reading.match};
    for (const record::Problem& problem : reading.problems) {
        std::string& text = replay.problems[place_of(reading.match, problem)];
        text += (text.empty() ? "In the file: " : "; ") + problem.reason;
    }
    if (reading.saved && !reading.saved->comment.empty()) replay.notes[{}] = reading.saved->comment;
    tui::ReplayScreen screen{std::move(replay)};
    if (reading.saved) screen.tell("This file holds one position. Press l for its candidates.");
    if (!reading.problems.empty()) {
        screen.tell(fmt::format("The file has {}; ldb -check lists them.",
                                count_of(std::ssize(reading.problems), "problem")));
    }
    return run_reader(terminal, screen, {settings, reading.match.games.size()});
}

void replay_source(tui::Terminal& terminal, const app::Settings& settings,
                   const study::Source& source, const rules::Position& problem) {
    tui::ReplayScreen screen{{.title = title_of(source.match),
                              .match = source.match,
                              .letters = {settings.colors.at(0), settings.colors.at(1)},
                              .near = source.me,
                              .studied = source.me}};
    tui::Replay& replay = screen.replay();
    if (source.me == rules::Side::second) std::swap(replay.letters.first, replay.letters.second);
    screen.go_to(
        {static_cast<int>(source.game), source.move ? static_cast<int>(*source.move) : -1});
    const ReplayHooks hooks{
        .settings = settings, .open_to_advice = source.match.games.size(), .is_in_drill = true};
    add_opinions(terminal, screen, hooks);
    // A turn can have an error with the cube and another in its play.
    if (const auto opinion = replay.opinions.find(screen.place()); opinion != replay.opinions.end())
        opinion->second.is_cube_error = !problem.dice;
    run_reader(terminal, screen, hooks);
}

std::string summarize(const record::Reading& reading) {
    const record::Match& match = reading.match;
    const rules::Score score = score_of(reading);
    return fmt::format("{} {}, {} {}: {}{}{}, {}", match.players.first, score.first,
                       match.players.second, score.second,
                       match.rules.match_length == 0 ? "money " : "", words::describe(match.rules),
                       is_nackgammon(match) ? ", Nackgammon" : "",
                       reading.saved ? "one position" : count_of(game_count(reading), "game"));
}

}  // namespace ldb::cli
