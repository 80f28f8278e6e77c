#include "tui/screen_checks.h"
#include "tui/screens/analysis_screen.h"
#include "tui/screens/drill_screen.h"

namespace ldb::tui {
namespace {

TEST_CASE("a drill takes a play or a cube action, and shows the candidates only afterwards") {
    const record::Move opening = their_opening();
    DrillScreen play{{with_first(opening.before, Side::second), {'r', 'w'}, "Bob"}, {}};
    CHECK_FALSE(type(play, "13/7\n"));
    CHECK_FALSE(contains(drawn_as(play, {}).text(), "Equity"));
    CHECK(type(play, " 8/7\n")->after == opening.board_after);
    play.reveal({{{{.name = "13/7 8/7", .after = opening.board_after},
                   {.name = "24/17", .after = opening.board_after}}},
                 "13/7 8/7",
                 "24/17",
                 "Right."});
    for (const char* part : {"your answer", "in the game", "Right."})
        CHECK_CONTAINS(drawn_as(play, {}).text(), part);
    CHECK(type(play, "\n")->kind == DrillRequest::Kind::next);

    DrillScreen cube{{{.turn = Side::second, .doubled = true}, {'r', 'w'}, "Bob"}, {}};
    CHECK_FALSE(type(cube, "d\n"));
    CHECK(type(cube, "p")->action == "pass");
}

TEST_CASE("a cube problem shows its origin and XGID, and its verdict and note only afterwards") {
    DrillScreen screen{{{.rules = {.beavers = true}, .turn = Side::second, .doubled = true},
                        {'r', 'w'},
                        "Bob",
                        "3 due",
                        "against Bob, 2027-03-09",
                        "Count the shots"},
                       {}};
    const std::string question = drawn_as(screen, {}).text();
    CHECK_CONTAINS(question, "against Bob, 2027-03-09");
    CHECK_CONTAINS(question, "XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:2:0:10");
    CHECK_FALSE(contains(question, "Count the shots"));
    CHECK(type(screen, "b")->action == "beaver");
    screen.reveal(
        {{{{.name = "take"}}, {"No double, take: and so on."}}, "beaver", "pass", "Wrong."});
    for (const char* part :
         {"No double, take: and so on.", "you chose: pass", "Note: Count the shots"})
        CHECK_CONTAINS(drawn_as(screen, {}).text(), part);
    CHECK(type(screen, "v")->kind == DrillRequest::Kind::match);
    CHECK(type(screen, "x")->kind == DrillRequest::Kind::retire);
}

TEST_CASE("the analysis board has its candidates beside it, and shows the one that is chosen") {
    const record::Move opening = their_opening();
    const rules::Board run = after(opening.before.board, rules::Play{}.then({24, 6}).then({18, 1}));
    AnalysisScreen screen{{opening.before, {"Ann", "Bob"}}};
    screen.show({{{.name = "13/7 8/7", .equity = 0.1, .after = opening.board_after},
                  {.name = "24/17", .equity = -0.2, .loss = 0.3, .after = run}}},
                "24/17");
    const auto board_row = [&](std::size_t row) {
        return std::string{split_lines(drawn_as(screen, {}).text()).at(row)};
    };
    CHECK((board_row(5).starts_with("| ") &&
           board_row(5).ends_with("*24/17                     0.300")));
    const std::string best = board_row(5);
    type(screen, "→→");
    CHECK(board_row(5) != best);
    CHECK_CONTAINS(drawn_as(screen, {}).text(), "24/17: -0.200.");
    type(screen, "\t");
    CHECK_CONTAINS(drawn_as(screen, {}).text(), "before the play");
    CHECK_CONTAINS(drawn_as(screen, {}, 30, 130).text(), "Equity  Loses   Wins");
    CHECK(type(screen, "k") == AnalysisRequest::keep);
    screen.show({}, "");
    CHECK_FALSE(type(screen, "→←"));
    CHECK_CONTAINS(drawn_as(screen, {}).text(), "There is no legal play.");
}

}  // namespace
}  // namespace ldb::tui
