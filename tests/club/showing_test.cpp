#include <limits>
#include <set>

#include "base/printable.h"
#include "club/events.h"
#include "render/pages/event_pages.h"
#include "support/catch.h"
#include "words/game/standings.h"

namespace ldb::club {
namespace {

using test::beat;
using test::event_of;
using test::view_of;

int widest_line(const std::string& text) {
    int widest = 0;
    for (const std::string_view line : split_lines(text)) {
        widest = std::max(widest, columns_of(line));
    }
    return widest;
}

EventView nonsense(test::Chance& chance) {
    using Limits = std::numeric_limits<int>;
    constexpr std::array kNumbers{0, 1, 1, 2, 2, 3, 3, 4, 5, -1, 99, Limits::max(), Limits::min()};
    constexpr std::array kValues{1500.0, -1e300, std::numeric_limits<double>::infinity(),
                                 std::numeric_limits<double>::quiet_NaN()};
    const std::array<std::string, 5> names{"", "Ann", "\x1b[2J\n\xff", "a@b.c@.@",
                                           std::string(200, 'x')};
    const auto any = [&] { return chance.one_of(kNumbers); };
    EventView view{.name = chance.one_of(names), .table_ids = {chance.one_of(names)}, .me = any()};
    Event& event = view.event;
    event = {static_cast<Format>(chance.below(4)), any(), chance.below(5) == 0};
    for (int i = chance.below(9); i > 0; --i) {
        event.entrants.push_back({any(), chance.one_of(names), any(), chance.below(4) == 0});
        view.ratings[any()] = {
            chance.one_of(kValues), any(), any(), any(), {{any(), chance.one_of(kValues)}}};
    }
    for (int i = chance.below(20); i > 0; --i) {
        Pairing pairing{any(), any(), any(), any(), any()};
        if (chance.below(4) > 0) {
            pairing.outcome = {chance.below(2) == 0 ? pairing.first : any(),
                               static_cast<Decision>(chance.below(5)), std::int64_t{any()} * any()};
        }
        event.pairings.push_back(pairing);
    }
    return view;
}

TEST_CASE("standings and tables line up, whatever the width of a name's characters") {
    Event event = event_of(Format::round_robin, 4);
    event.entrants[0].name = "望月";
    event.entrants[1].name = "Zoe\u0308";
    test::pair_due(event);
    beat(event, 3, 1, 5);
    beat(event, 2, 4);
    event.pairings[1].outcome = {.winner = 2, .decision = Decision::on_time};
    test::pair_due(event);
    event.entrants[3].has_withdrawn = true;
    EventView view = view_of(event);
    view.ratings[3].value = 1526.46;
    CHECK(words::describe_standings(view) ==
          "Spring Open: round robin, 2 of 6 tables finished\n\n"
          "    Player  Played  Won  Lost  Points  Rating\n"
          "1   Cy           1    1     0     7-5    1526\n"
          "2   Zoe\u0308          0    0     0     0-0    1500\n"
          "3   望月         1    0     1     5-7    1500\n"
          "4   Dee          1    0     1     0-7    1500  withdrawn\n");
    CHECK(words::describe_tables(view) ==
          "Round 1\n"
          "  10000000  Cy    beat  望月  7-5\n"
          "  10000001  Zoe\u0308   beat  Dee   7-0  on time\n\n"
          "Round 2\n"
          "  10000002  望月  v     Dee   0-0  playing\n"
          "  10000003  Zoe\u0308   v     Cy    0-0  playing\n");
}

TEST_CASE("an event is entering, then playing, then over") {
    EventView view = view_of(event_of(Format::knockout, 2));
    view.event.field = 0;
    CHECK(words::state_of(view.event) == "entering");
    CHECK(words::describe_standings(view) ==
          "Spring Open: knockout, not started, 2 entered\n\n"
          "Player  Rating\nAnn       1500\nBob       1500\n");
    view.event.field = 2;
    CHECK(words::state_of(view.event) == "playing");
    beat(view.event, 2, 1);
    CHECK(words::state_of(view.event) == "over");
    CHECK_CONTAINS(words::describe_standings(view), "won by Bob");
    CHECK(words::describe_tables(view) == "Final\n  Bob  beat  Ann  7-0\n");
}

TEST_CASE("a ladder lists its open tables, and then the latest result") {
    EventView view = view_of(event_of(Format::ladder, 4));
    view.event.pairings.push_back({1, 4, 3});
    beat(view.event, 2, 1);
    beat(view.event, 3, 1);
    CHECK(words::describe_tables(view) ==
          "Open challenges\n  Dee  v     Cy   0-0  playing\n\n"
          "Results\n  Cy   beat  Ann  7-0\n  Bob  beat  Ann  7-0\n");
}

TEST_CASE("a long name gives way to the numbers") {
    const std::vector<RatedPlayer> players{{std::string(99, 'x'), {1526.456, 7, 1, 0}}};
    const std::string text = words::describe_ratings(players);
    CHECK(widest_line(text) == words::kEventColumns);
    CHECK(text.ends_with("xx...  1526.46           7    1     0\n"));
}

TEST_CASE("pages hold names as text, and no address, script or outside request") {
    Event event = event_of(GENERATE(Format::round_robin, Format::knockout, Format::ladder), 5);
    event.entrants[0].name = "\"><script>'&";
    event.entrants[1].name = "bob@example.org";
    beat(event, 1, 2);
    test::play_to_form(event, 5);
    EventView view = view_of(event);
    view.name = "</title><script>";
    view.terms = "<script>";
    view.director = "<script> dora@example.org";
    view.unanswered = view.declined = {"Secret"};
    view.ratings[1] = {1510, 1, 1, 0, {{1, 1510}}};
    std::vector<std::string> files;
    for (const auto& [file, html] : render::render_pages(view)) {
        files.push_back(file);
        CHECK_CONTAINS(html, "<bdi>&quot;&gt;&lt;script&gt;&#39;&amp;</bdi>");
        CHECK_CONTAINS(html, "<bdi>bob</bdi>");
        CHECK_FALSE(
            contains_any(html, {"<script", "example.org", "Secret", "//", "src=", "<link"}));
        CHECK(contains(html, "<polyline") == (file == "ratings.html"));
    }
    CHECK(files == std::vector<std::string>{"index.html", "results.html", "ratings.html"});
}

TEST_CASE("a cross-table has each result from both sides, and a bracket its byes") {
    Event event = event_of(Format::round_robin, 3);
    beat(event, 3, 2, 4);
    const std::vector<render::Page> pages = render::render_pages(view_of(event));
    CHECK_CONTAINS(pages[0].html, R"(class="won" title="against Bob">7–4<)");
    CHECK_CONTAINS(pages[0].html, R"(class="lost" title="against Cy">4–7<)");
    CHECK_CONTAINS(pages[1].html, "15 Jan 2027");
    event.format = Format::knockout;
    CHECK_CONTAINS(render::render_pages(view_of(event))[0].html, "has a bye<");
}

TEST_CASE("facts that contradict each other are still shown, in bounds") {
    for (int seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        test::Chance chance{seed};
        const EventView view = nonsense(chance);
        std::set<int> numbers;
        for (const Entrant& entrant : view.event.entrants) numbers.insert(entrant.number);
        REQUIRE(standings(view.event).size() == numbers.size());
        for (const Pairing& due : due_pairings(view.event)) {
            REQUIRE((numbers.contains(due.first) && numbers.contains(due.second)));
        }
        if (const auto asked = challenge(view.event, 1, 2, 0)) REQUIRE(asked->round > 0);
        const std::string text = words::describe_standings(view) + words::describe_tables(view);
        REQUIRE(widest_line(text) <= words::kEventColumns);
        REQUIRE(printable_lines(text) == text);
        for (const render::Page& page : render::render_pages(view)) {
            REQUIRE_FALSE(contains_any(page.html, {",nan", "-nan", ">nan", ",inf", ">inf"}));
        }
    }
}

TEST_CASE("too many entrants make no more rounds than the most would") {
    CHECK(count_rounds(event_of(Format::round_robin, 5000)) == 63);
    CHECK(count_rounds(event_of(Format::knockout, 5000)) == 9);
}

}  // namespace
}  // namespace ldb::club
