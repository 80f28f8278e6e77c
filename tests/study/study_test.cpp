#include <cmath>

#include "base/duration.h"
#include "record/files/reader.h"
#include "store/study.h"
#include "study/blunders.h"
#include "study/drill.h"
#include "study/progress.h"
#include "support/boards.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace ldb::study {
namespace {

TEST_CASE("positions are sorted as players sort them") {
    const auto kind = [](std::string_view text) {
        const rules::Board board = board_from(text);
        CHECK(kind_of(board) == kind_of(board.flipped()));
        return name_of(kind_of(board));
    };
    CHECK(kind_of(rules::Board::opening()) == PositionKind::opening);
    CHECK(kind_of(rules::Board::nackgammon()) == PositionKind::opening);
    CHECK(kind("9x5 8x5 6x5 | 10x5 7x5 6x5") == "race");
    CHECK(kind("3x5 2x5 | 6x5 5x5") == "bear-off");
    CHECK(kind("20x2 13x3 8x2 6x4 5x2 4x2 | 13x3 8x4 6x4 4x2 3x2") == "holding");
    CHECK(kind("24x2 22x2 13x2 8x3 6x4 5x2 | 8x2 7x3 6x3 5x3 4x2 2x2") == "backgame");
    CHECK(kind("24x2 13x3 8x2 6x4 3x2 1x2 | barx2 13x5 8x3 6x5") == "blitz");
    CHECK(kind("24x2 13x2 8x2 7x2 6x3 5x2 4x2 | 24x2 13x2 8x2 7x2 6x3 5x2 4x2") == "priming");
    CHECK(parse_topic("Bear off")->kinds == 1 << static_cast<int>(PositionKind::bearoff));
    CHECK_CONTAINS(test::refusal(parse_topic("b")), "backgame");
}

TEST_CASE("obvious decisions do not count toward PR") {
    const auto judged = [](std::string_view board, rules::Dice dice, std::string_view play) {
        return engine::analyze(
                   {.games = {game_of({.board = board_from(board), .dice = dice}, play)}}, 0, {})
            ->games[0][0];
    };
    CHECK_FALSE(judged("5 4 | 1x9", roll(6, 5), "5/off 4/off").checker);
    // The game is won whatever is played.
    CHECK_FALSE(judged("6 5 4 | 6x14", roll(2, 1), "6/3").checker);
    CHECK_FALSE(judged("6x14 | 6 5 4", roll(2, 1), "6/3").cube);
    // With one roll each and 53% it is barely a double, and at 47% barely none.
    CHECK(judged("5 2 | 1", roll(2, 1), "5/2").cube);
    CHECK(judged("4 3 | 1", roll(2, 1), "4/1").cube);
    CHECK_FALSE(judged("6 4 | 1", roll(2, 1), "6/3").cube);
}

TEST_CASE("an analysis is made once, resumes after a stop, and is made again by a new engine") {
    const test::Scratch scratch;
    const record::Match match = two_blunders();
    // The first progress that was reported, where each of the two games is a thousand.
    std::optional<int> began_at;
    const auto analyze_until = [&](int stop) {
        Notebook notebook{scratch.path("study")};
        began_at.reset();
        return analysis_of(notebook, match, kQuick, [&](int done, int) {
            if (!began_at) began_at = done;
            return done < stop;
        });
    };
    CHECK_FALSE(analyze_until(2000));
    const auto first = analyze_until(9999);
    CHECK(began_at >= 1000);
    const auto again = analyze_until(9999);
    CHECK_FALSE(began_at);
    CHECK(again.value().players.second.pr() == first.value().players.second.pr());
    CHECK(again->games[0][0].checker.value().best == "8/5 6/5");
    Notebook{scratch.path("study")}.use(
        [](store::Database& file) { file.run("UPDATE analyses SET engine = 0"); });
    analyze_until(9999);
    CHECK(began_at.has_value());
}

TEST_CASE("a game counts once, by its deepest analysis, and only while it is at its table") {
    Notebook notebook = Notebook::in_memory();
    record::Match match = two_blunders();
    count(notebook, match, "table", {.plies = 1});
    const Progress deep = progress_in(notebook);
    CHECK((deep.matches.size() == 1 && deep.total.decisions() == 2 &&
           deep.opponents.at(0).name == "Bob"));
    CHECK(deep.kinds.front().pr() == deep.total.pr());
    CHECK(std::abs(deep.total.pr() - engine::analyze(match, 1, {})->players.second.pr()) < 0.01);
    count(notebook, match);
    CHECK(progress_in(notebook).total.checker_loss == deep.total.checker_loss);
    match.games.pop_back();
    count(notebook, match, "table");
    CHECK(progress_in(notebook).total.decisions() == 1);
    CHECK(Drill{notebook}.count_due(kNow) == 1);
}

TEST_CASE("a game that is finished anew keeps its problems, and an unfinished one does not count") {
    Notebook notebook = Notebook::in_memory();
    record::Match match = two_blunders();
    match.games[1].outcome.reset();
    count(notebook, match, "table");
    match.games[0].add(game_of({.dice = roll(4, 2)}, "8/4 6/4").moves[0]);
    count(notebook, match, "table");
    CHECK(progress_in(notebook).total.decisions() == 1);
    CHECK(Drill{notebook}.count_due(kNow) == 1);
}

TEST_CASE("a second name for me in a file corrects the first") {
    Notebook notebook = Notebook::in_memory();
    count(notebook, two_blunders());
    count_as_mine(notebook, two_blunders(), {Side::first}, kQuick, Recount::unless_deeper, {});
    const Progress progress = progress_in(notebook);
    CHECK((progress.matches.size() == 1 && progress.matches[0].opponent == "Ann"));
    CHECK(Drill{notebook}.count_due(kNow) == 0);
}

TEST_CASE("a quick analysis does not keep a game from the usual one") {
    Notebook notebook = Notebook::in_memory();
    count(notebook, two_blunders());
    const double quick = progress_in(notebook).total.pr();
    count_as_mine(notebook, two_blunders(), {Side::second}, {.plies = 1}, Recount::if_shallower,
                  {});
    CHECK(progress_in(notebook).total.pr() != quick);
}

TEST_CASE("problems come worst first, and again sooner or later by the answer") {
    Notebook notebook = Notebook::in_memory();
    count(notebook, two_blunders());
    CHECK_FALSE(Drill{notebook, *parse_topic("race")}.next(kNow));
    Drill drill{notebook, *parse_topic("opening")};
    const Problem worst = drill.next(kNow).value();
    CHECK((worst.made == "6/2" && worst.position == rules::Position{.dice = roll(3, 1)}));
    CHECK(drill.record(Mark::wrong, kNow) == 600);
    CHECK(drill.next(kNow).value().position.dice == roll(4, 2));
    CHECK(drill.record(Mark::close, kNow) == kSecondsInDay);
    CHECK_FALSE(drill.next(kNow));
    CHECK(drill.next_time(kNow) == kNow + 600);
    CHECK(drill.next(kNow + 600).value().made == "6/2");
    CHECK(drill.record(Mark::right, kNow) == 3 * kSecondsInDay);
    CHECK(drill.record(Mark::right, kNow) == 9 * kSecondsInDay);
    count(notebook, two_blunders(), "", {.plies = 1});
    CHECK(drill.count_due(kNow) == 0);
}

TEST_CASE("a close answer counts as close, unless it is the error itself") {
    CHECK(mark_for(0.005, 0.2) == Mark::right);
    CHECK(mark_for(0.03, 0.2) == Mark::close);
    CHECK(mark_for(0.03, 0.03) == Mark::wrong);
    CHECK(mark_for(0.05, 0.2) == Mark::wrong);
    CHECK(mark_for(0.03, 0) == Mark::close);
}

TEST_CASE("a rollout rechecks each error and leaves the rest") {
    Notebook notebook = Notebook::in_memory();
    record::Match match = two_blunders();
    match.games[1] = game_of({.dice = roll(4, 2)}, "8/4 6/4");
    const auto searched = analysis_of(notebook, match, kQuick, {}).value();
    const auto rolled = analysis_of(notebook, match,
                                    {0, engine::RolloutPlan{.most_trials = 6, .truncation = 2}}, {})
                            .value();
    CHECK(rolled.players.second.checker_loss != searched.players.second.checker_loss);
    CHECK(rolled.players.second.checker_loss > engine::kBlunder);
    CHECK(rolled.players.first.checker_loss == 0);
}

TEST_CASE("a study file of format 1 opens whole") {
    const test::Scratch scratch;
    Notebook notebook{scratch.write(
        "study", test::contents_of(test::source_path("tests/data/study-format-1/ldbstudy")))};
    const Progress progress = progress_in(notebook);
    CHECK(progress.matches.size() == 2);
    CHECK(progress.total.decisions() == 11);
    CHECK(std::abs(progress.total.pr() - 117.84464) < 0.001);
    Drill drill{notebook};
    CHECK(drill.count_due(kNow) == 3);
    CHECK(drill.next(kNow).value().loss >= engine::kError);
    CHECK(progress.unrecorded_games > 0);
    CHECK_FALSE(source_of(notebook, drill.next(kNow).value()));
    CHECK(Drill{notebook, *parse_topic("cube")}.count_due(kNow) ==
          std::ranges::count_if(all_problems(notebook),
                                [](const Problem& problem) { return !problem.position.dice; }));
    const record::Match match =
        record::read_match_file(test::source_path("tests/data/matches/gnubg.mat"))->match;
    CHECK(notebook.use([&](store::Database& file) {
        return store::find_analysis(file, key_of(match.games[0]), "2 plies");
    }));
}

TEST_CASE("a damaged study file is named, and left as it is") {
    const test::Scratch scratch;
    const std::string path = scratch.write("study", std::string(5000, 'x'));
    CHECK_THROWS_AS(Notebook{path}, Unusable);
    CHECK(test::contents_of(path) == std::string(5000, 'x'));
}

}  // namespace
}  // namespace ldb::study
