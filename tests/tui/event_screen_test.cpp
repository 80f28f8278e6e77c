#include "tui/screens/event_screen.h"
#include "base/charset.h"
#include "club/events.h"
#include "support/catch.h"

namespace ldb::tui {
namespace {

std::vector<club::EventView> two_events() {
    club::Event cup = test::event_of(club::Format::knockout, 4);
    cup.entrants[0].name = "Æsa Groß";
    test::play_to_form(cup, 1);
    std::vector views{test::view_of(cup), test::view_of(test::event_of(club::Format::ladder, 60))};
    views[0].me = 2;
    views[0].unanswered = {"Gus", "Hal"};
    views[1].name = "Ladder";
    views[1].id = "ladder";
    views[1].me = 40;
    return views;
}

// The screen after those keys, on a terminal with neither colour nor Unicode.
std::string after_keys(EventScreen& screen, std::string_view keys, int rows = kLeastRows) {
    const auto text = [&] {
        Canvas canvas{rows, kLeastColumns, {}};
        screen.draw(canvas);
        return canvas.text();
    };
    for (const char32_t key : to_characters(keys)) {
        text();
        CHECK_FALSE(screen.handle(Input::typed(key)));
    }
    return text();
}

TEST_CASE("an event's screen has its standings and tables, with the user's lines marked") {
    const auto views = two_events();
    EventScreen screen{views, ""};
    CHECK(after_keys(screen, "") ==
          R"( Spring Open                                                       Event 1 of 2
 Knockout; 7-point match; directed by Dora

 [Standings]  Tables    Round 2 of 2

       Player      Played  Won  Lost  Rating
   1=  AEsa Gross       1    1     0    1500
 > 1=  Bob              1    1     0    1500
   3=  Cy               1    0     1    1500
   3=  Dee              1    0     1    1500

   No answer
   Gus, Hal
)" + std::string(10, '\n') +
              " Me   Next event   Previous   Help   Quit\n");
    CHECK_CONTAINS(after_keys(screen, "t"), R"(
   Semi-finals
     10000000  AEsa Gross  beat  Dee  7-0
 >   10000001  Bob         beat  Cy   7-0

   Final
 >   10000002  AEsa Gross  v     Bob  0-0  playing
)");
    CHECK_CONTAINS(after_keys(screen, "n"), "No table has begun yet.");
    CHECK_CONTAINS(after_keys(screen, "ns"), "Event 1 of 2");
    CHECK_CONTAINS(after_keys(screen, "p"), "Event 2 of 2");
}

TEST_CASE("long standings scroll under their heading, and no further than their ends") {
    const auto views = two_events();
    EventScreen screen{views, "ladder"};
    CHECK_CONTAINS(after_keys(screen, "k"), " 1-16 of 60");
    CHECK_CONTAINS(after_keys(screen, " j"), " 18-33 of 60");
    CHECK_CONTAINS(after_keys(screen, ">jk"), " 44-59 of 60");
    CHECK_CONTAINS(after_keys(screen, ""), "Played  Won");
    CHECK_CONTAINS(after_keys(screen, "<m"), "> 40   Player 40");
    CHECK_FALSE(contains(after_keys(screen, "", 70), " of 60"));
    CHECK_CONTAINS(after_keys(screen, "", 70), "1   Ann");
}

TEST_CASE("a table is chosen with the arrows, stays chosen when mail comes, and opens on Enter") {
    auto views = two_events();
    EventScreen screen{views, ""};
    CHECK_CONTAINS(after_keys(screen, "t"), "Enter: the board");
    CHECK(screen.table() == views[0].table_ids[0]);
    after_keys(screen, "jjjj");
    CHECK(screen.table() == views[0].table_ids[2]);

    views[0].waits[2] = {.entrant = 2};
    views[0].membership = {.told_at = 1};
    views[0].now = 1 + 2 * 3600;
    const std::string final_table = views[0].table_ids[2];
    std::ranges::reverse(views);
    screen.refresh(views);
    const std::string text = after_keys(screen, "");
    CHECK_CONTAINS(text, "In play, the slowest first");
    CHECK_CONTAINS(text, "As of the director's last mail, 2 hours ago.");
    CHECK(screen.table() == final_table);
    CHECK(screen.handle({Key::enter}) == EventRequest::board);

    after_keys(screen, "s");
    CHECK(screen.table().empty());
}

TEST_CASE("an event's screen obeys clicks, and leaves on q, Escape or a signal") {
    const auto views = two_events();
    EventScreen screen{views, ""};
    Canvas canvas{kLeastRows, kLeastColumns, {}};
    screen.draw(canvas);
    CHECK_FALSE(screen.handle(canvas.click({3, 16})));
    CHECK_CONTAINS(after_keys(screen, ""), "[Tables]");
    CHECK(screen.handle(Input::typed('?')) == EventRequest::help);
    for (const Input input : {Input::typed('q'), Input{Key::escape}, Input{Key::interrupt}}) {
        CHECK(screen.handle(input) == EventRequest::leave);
    }
}

}  // namespace
}  // namespace ldb::tui
