// What a member finds on the published pages, and the site that holds them.
#include <set>

#include "base/text.h"
#include "club/events.h"
#include "render/link/play_page.h"
#include "render/pages/club_site.h"
#include "support/catch.h"

namespace ldb::club {
namespace {

// The words from `start` to `end`, without their tags.
std::string words_between(std::string_view html, std::string_view start, std::string_view end) {
    const std::size_t from = html.find(start);
    REQUIRE(from != std::string_view::npos);
    html = html.substr(from, html.find(end, from) - from);
    std::string text;
    bool is_in_tag = false;
    for (const char c : replace_all(html, "</div>", " | ")) {
        if (c == '<' || c == '>') {
            is_in_tag = c == '<';
        } else if (!is_in_tag) {
            text += c;
        }
    }
    const std::vector<std::string_view> words = split_words(text);
    return join({words.begin(), words.end()}, " ");
}

std::string opened_row(const Event& event, int entrant) {
    const std::string html = render::render_pages(test::view_of(event))[0].html;
    return words_between(html.substr(html.find("<tbody id=\"p" + std::to_string(entrant) + '"')),
                         "<tr class=\"more\">", "</tbody>");
}

TEST_CASE("in a knockout a player's row shows the way to the final, and byes are named") {
    Event event = test::event_of(Format::knockout, 6);
    test::pair_due(event);
    CHECK(opened_row(event, 1) ==
          "Quarter-final a bye | Semi-final Dee or Eve | Final Bob, Cy or Flo |");
    test::beat(event, 5, 4, 2);
    test::pair_due(event);
    event.pairings.back().second_score = 3;
    CHECK(opened_row(event, 5) ==
          "Quarter-final Dee won 7–2 | Semi-final Ann playing 3–0 | Final Bob, Cy or Flo |");
    CHECK(opened_row(event, 4) == "Quarter-final Eve lost 2–7 |");
    const std::vector<render::Page> pages = render::render_pages(test::view_of(event));
    CHECK_CONTAINS(words_between(pages[0].html, "<main>", "</main>"), "1 Ann | has a bye");
    CHECK_CONTAINS(words_between(pages[1].html, "<main>", "</main>"), "Byes for Ann, Bob.");
    CHECK_CONTAINS(render::render_site({.events = {{"cup", test::view_of(event)}}})[0].html,
                   "5 players still in");
    event.is_closed = true;
    CHECK(opened_row(event, 1) == "Quarter-final a bye | Semi-final Eve unfinished 0–3 |");
}

TEST_CASE("in a round robin a player's row has live scores, results and who is still to come") {
    Event event = test::event_of(Format::round_robin, 5);
    test::beat(event, 2, 1, 4);
    test::beat(event, 1, 3);
    event.pairings.back().outcome->decision = Decision::on_time;
    event.pairings.push_back({2, 4, 1, 1, 6});
    CHECK(opened_row(event, 1) ==
          "Dee playing 6–1 | Cy won on time | Bob lost 4–7 | Still to play: Eve.");
    event.pairings.back().has_score = false;
    CHECK(opened_row(event, 4).starts_with("Ann playing |"));
}

TEST_CASE("a ladder's row has only the latest results") {
    Event event = test::event_of(Format::ladder, 3);
    for (int round = 1; round <= 7; ++round) {
        event.pairings.push_back({round, 2, 1});
        test::beat(event, 1, 2, round - 1);
    }
    CHECK(opened_row(event, 1).ends_with("Bob won 7–2 | These are the latest 5 results."));
    CHECK(opened_row(event, 3) == "No table yet.");
}

TEST_CASE("a page says when it was written, and not who is slow") {
    Event event = test::event_of(Format::round_robin, 4);
    test::pair_due(event);
    EventView view = test::view_of(event);
    view.now = 1'800'000'300;
    const std::vector<render::Page> pages = render::render_pages(view);
    view.waits[0] = {.entrant = 1, .since = 1'700'000'000, .hold = Wait::Hold::bounce};
    view.unreachable = view.not_upgraded = {"Secret"};
    for (std::size_t i = 0; i < pages.size(); ++i) {
        CHECK_CONTAINS(pages[i].html, "Written 15 Jan 2027, 08:05 UTC");
        CHECK(render::render_pages(view)[i].html == pages[i].html);
    }
}

TEST_CASE("an event's folder is its name made safe, and no two events share one") {
    CHECK(render::folder_for_event("Spring Cup 2027", "0123456789") == "spring-cup-2027");
    CHECK(render::folder_for_event("Coupe d'Été", "0123456789") == "coupe-d-ete_01234567");
    CHECK(render::folder_for_event("../..", "0123456789") == "event_01234567");
    CHECK(render::folder_for_event("dora@example.org", "0123456789") == "dora_01234567");
    std::set<std::string> folders;
    int id = 0;
    for (const char* name : {"a b", "a-b", "a  b", "a/b", "A B!", "á b", "", "杯", "盃",
                             "index.html", "a b_1", "a b 1", "event", "/etc", "-rf", "a%2Fb"}) {
        const std::string folder = render::folder_for_event(name, std::to_string(++id));
        CAPTURE(name, folder);
        CHECK(folders.insert(folder).second);
        CHECK(is_alphanumeric(folder.at(0)));
        CHECK(folder.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") ==
              std::string::npos);
    }
}

TEST_CASE("a site is a front page with leaders, ratings and two links, and its events' pages") {
    Event event = test::event_of(Format::round_robin, 4);
    event.entrants[2].name = "<i>cy@example.org";
    test::beat(event, 3, 1);
    const std::vector<render::Page> pages =
        render::render_site({.director = "<i>Dora",
                             .address = "dora+bg&x@club.test",
                             .events = {{"open", test::view_of(event)}},
                             .ratings = {{"<i>cy@example.org", {1526.4, 7, 1, 0}}}});
    std::vector<std::string> files;
    for (const render::Page& page : pages) {
        files.push_back(page.file);
        if (page.file == "play.html") {
            CHECK(render::is_play_page(page.html));
            CHECK_CONTAINS(page.html, "dora+bg&amp;x@club.test");
            continue;
        }

        const bool is_front = page.file == "index.html";
        CHECK(render::is_event_page(page.html));
        CHECK(render::is_front_page(page.html) == is_front);
        CHECK(contains(page.html, "club.test") == is_front);
        CHECK(contains(page.html, R"(href="../index.html")") == !is_front);
        CHECK_FALSE(contains_any(page.html, {"<i>", "example.org", "<script", "//"}));
    }
    CHECK(files == std::vector<std::string>{"index.html", "play.html", "open/index.html",
                                            "open/results.html", "open/ratings.html"});
    const std::string& front = pages[0].html;
    CHECK_CONTAINS(front, R"(href="open/index.html")");
    CHECK_CONTAINS(front,
                   "mailto:dora%2Bbg%26x@club.test?subject=Join%20%5Bldbclub%20join%5D"
                   "&amp;body=Join%20%5Bldbclub%20join%5D\"");
    CHECK_CONTAINS(words_between(front, "<h3>", "</a>"),
                   "1 of 6 tables finished1 &lt;i&gt;cy 1 win |");
    CHECK_CONTAINS(front, "<td>1526</td>");
    CHECK_FALSE(contains(render::render_site({})[0].html, "mailto:"));
}

}  // namespace
}  // namespace ldb::club
