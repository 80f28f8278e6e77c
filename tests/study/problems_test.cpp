#include "study/problems.h"

#include "record/files/reader.h"
#include "rules/ids.h"
#include "study/blunders.h"
#include "study/drill.h"
#include "study/progress.h"
#include "support/scratch.h"

namespace ldb::study {
namespace {

// Ann passes a small double in the first game, and doubles far too early in the second.
record::Match careless_match() {
    return record::read_match_file(test::source_path("tests/data/xg/careless.xg"))->match;
}

Notebook anns_notebook() {
    Notebook notebook = Notebook::in_memory();
    REQUIRE(count_as_mine(notebook, careless_match(), {Side::first, kNow}, kQuick,
                          Recount::unless_deeper, {}));
    return notebook;
}

TEST_CASE("a drill can keep to the cube, or to one kind of cube error") {
    Notebook notebook = anns_notebook();
    const auto due = [&](std::string_view topic) {
        return Drill{notebook, *parse_topic(topic)}.count_due(kNow);
    };
    CHECK(due("cube") == 2);
    CHECK(due("wrong-takes") + due("missed") == 0);
    CHECK(Drill{notebook, *parse_topic("wrong pass")}.next(kNow).value().made == "pass");
    CHECK(Drill{notebook, *parse_topic("wrong-d")}.next(kNow).value().made == "double");
    CHECK(parse_topic("mi")->kinds == parse_topic("middle")->kinds);
    CHECK_CONTAINS(test::refusal(parse_topic("wrong")), "wrong-takes or wrong-passes");
    const engine::PlayerSummary total = progress_in(notebook).total;
    CHECK(total.cube_costs[1].errors + total.cube_costs[3].errors == 2);
    CHECK(std::abs(total.cube_costs[1].loss + total.cube_costs[3].loss - total.cube_loss) < 1e-5);
}

TEST_CASE("every problem is found again in its whole match") {
    Notebook notebook = anns_notebook();
    const std::vector<Problem> problems = all_problems(notebook);
    REQUIRE(problems.size() > 2);
    for (const Problem& problem : problems) {
        const Source source = source_of(notebook, problem).value();
        REQUIRE(source.match.games.size() == 2);
        CHECK(source.match.players.second == "Bob");
        CHECK(source.match.games[source.game].moves.at(source.move.value()).before ==
              problem.position);
    }
}

TEST_CASE("a new engine counts my games again from their stored moves, and keeps my answers") {
    Notebook notebook = anns_notebook();
    const double pr = progress_in(notebook).total.pr();
    Drill drill{notebook};
    const int due = drill.count_due(kNow);
    const Problem asked = drill.next(kNow).value();
    drill.record(Mark::right, kNow);
    notebook.use([](store::Database& file) {
        file.run_script(
            "UPDATE analyses SET engine = 1; UPDATE my_games SET engine = 1, tallies = x''; UPDATE "
            "problems SET best = 'stale'");
    });
    REQUIRE(has_outdated_games(notebook));
    CHECK_FALSE(recount_outdated_games(notebook, [](int, int) { return false; }));
    CHECK(recount_outdated_games(notebook, {}));
    CHECK_FALSE(has_outdated_games(notebook));
    CHECK(progress_in(notebook).total.pr() == pr);
    CHECK(drill.count_due(kNow) == due - 1);
    CHECK(drill.next(kNow + 9 * 86'400).value().best == asked.best);
}

TEST_CASE("a problem that was asked keeps its schedule if it is no slip now, or has a new key") {
    Notebook notebook = Notebook::in_memory();
    count(notebook, two_blunders());
    Drill drill{notebook};
    const Problem asked = drill.next(kNow).value();
    const std::int64_t due = kNow + drill.record(Mark::right, kNow);
    const auto recount = [&](const std::vector<Slip>& slips) {
        notebook.use([&](store::Database& file) {
            set_problems(file, store::find_my_game(file, asked.game).value(), slips);
        });
    };
    recount({});
    CHECK(drill.next_time(kNow) == due);

    rules::Position with_beavers = asked.position;
    with_beavers.rules.beavers = true;
    recount({{.position = with_beavers, .judgement = {asked.loss, asked.best, asked.made}}});
    CHECK(all_problems(notebook).size() == 2);
    CHECK(drill.count_due(kNow) == 1);
    CHECK(drill.next(due).value().position.rules.beavers);
}

TEST_CASE("a note does not bring a problem forward that has just been answered") {
    Notebook notebook = Notebook::in_memory();
    count(notebook, two_blunders());
    Drill drill{notebook};
    const Problem asked = drill.next(kNow).value();
    const std::int64_t due = kNow + drill.record(Mark::right, kNow);
    REQUIRE(keep_problem(notebook, asked.position, "Why", kNow));
    CHECK(drill.next_time(kNow) == due);
}

TEST_CASE("a game of an older engine is counted again as deeply as before") {
    Notebook notebook = Notebook::in_memory();
    count(notebook, two_blunders(), "", {.plies = 1});
    notebook.use([](store::Database& file) { file.run("UPDATE my_games SET engine = 0"); });
    count(notebook, two_blunders());
    CHECK(notebook.use([](store::Database& file) {
        return file.value<int>("SELECT count(*) FROM my_games WHERE depth = 1 AND engine > 0");
    }) == 2);
}

TEST_CASE("a retired problem stays away until it is restored or kept") {
    Notebook notebook = Notebook::in_memory();
    count(notebook, two_blunders());
    Drill drill{notebook};
    const Problem problem = drill.next(kNow).value();
    drill.retire_or_restore();
    drill.retire_or_restore();
    CHECK(drill.count_due(kNow) == 2);
    drill.retire_or_restore();
    drill.record(Mark::wrong, kNow);
    count(notebook, two_blunders(), "", {.plies = 1});
    CHECK(drill.count_due(2 * kNow) == 1);
    CHECK_FALSE(drill.next_time(kNow));
    CHECK(all_problems(notebook).size() == 1);
    REQUIRE(keep_problem(notebook, problem.position, "Again", kNow));
    const Problem again = drill.next(kNow).value();
    CHECK((again.note == "Again" && again.made == problem.made));
}

TEST_CASE("a position is kept once, with its rules, if it asks anything") {
    Notebook notebook = Notebook::in_memory();
    const auto keep = [&](std::string_view id, const std::string& note = "") {
        return test::refusal(keep_problem(notebook, *rules::parse_position(id), note, kNow));
    };
    constexpr std::string_view kBeaver = "XGID=-b----E-C---eE---b-db---B-:0:0:1:D:0:0:3:0:10";
    CHECK(keep(kBeaver, "Mind\x1b the gap").empty());
    CHECK(keep(kBeaver).empty());
    CHECK_CONTAINS(keep(kBeaver, std::string(kLongestProblemNote + 1, 'x')), "at most 2000");
    CHECK_CONTAINS(keep("XGID=-b----E-C---eE---c-e----B-:1:-1:1:00:0:0:0:0:10"),
                   "only the cube's owner");
    CHECK_CONTAINS(keep("XGID=-A----------------------a-:0:0:1:21:0:0:0:0:10"), "no choice");
    const std::vector<Problem> problems = all_problems(notebook);
    REQUIRE(problems.size() == 1);
    CHECK(xgid(problems[0].position) == kBeaver);
    CHECK((problems[0].best == "beaver" && problems[0].note == "Mind the gap"));
    CHECK(Drill{notebook, *parse_topic("cube")}.count_due(kNow) == 1);
    CHECK_FALSE(source_of(notebook, problems[0]));
}

TEST_CASE("a decision that is kept from a game leads back to it, whoever made it") {
    Notebook notebook = Notebook::in_memory();
    const record::Match match = careless_match();
    REQUIRE(keep_problem(notebook, match.games[1].moves[0].before, "", kNow,
                         Replayed{match, 1, "13/7 8/7"}));
    const Problem problem = all_problems(notebook).at(0);
    CHECK((problem.opponent == "Ann" && problem.made == problem.best));
    const Source source = source_of(notebook, problem).value();
    CHECK((source.me == Side::second && source.move == 0U));
    CHECK(progress_in(notebook).matches.empty());
}

}  // namespace
}  // namespace ldb::study
