#include "cli/json/event_json.h"
#include "club/events.h"
#include "support/catch.h"

namespace ldb::cli {
namespace {

TEST_CASE("an event has the fields that scripts were promised, in their order") {
    club::Event event = test::event_of(club::Format::knockout, 2);
    test::pair_due(event);
    const std::vector open{test::view_of(event)};
    CHECK_CONTAINS(to_json(open), R"("state":"playing","winner":null,)");
    CHECK_CONTAINS(to_json(open), R"("score":[0,0],"winner":null,"decision":null,)");
    club::EventView waiting = open[0];
    waiting.waits[0] = {.entrant = 2, .since = 86'400, .deadline = 2 * 86'400L};
    CHECK_CONTAINS(to_json(waiting), R"("waiting":"Bob","since":86400,"deadline":172800,)");

    test::beat(event, 2, 1, 3);
    club::EventView view = test::view_of(event);
    view.ratings[2].value = 1526.4575;
    view.declined = {"Cy"};
    view.not_upgraded = {"Bob"};
    CHECK(to_json(view) ==
          R"({"name":"Spring Open","format":"knockout","terms":"7-point match","director":"Dora",)"
          R"("state":"over","winner":"Bob","standings":[)"
          R"({"name":"Bob","place":1,"played":1,"won":1,"lost":0,"rating":1526.46,)"
          R"("withdrawn":false},)"
          R"({"name":"Ann","place":2,"played":1,"won":0,"lost":1,"rating":1500.0,)"
          R"("withdrawn":false}],)"
          R"("tables":[{"id":"10000000abcdef","round":1,"players":["Ann","Bob"],"score":[3,7],)"
          R"("winner":"Bob","decision":"played","waiting":null,"since":null,"deadline":null,)"
          R"("reported":null}],"unanswered":[],"declined":["Cy"],"unreachable":[],)"
          R"("not_upgraded":["Bob"],"as_of":null})"
          "\n");
    CHECK(to_json(std::vector<club::EventView>{}) == "[]\n");
}

TEST_CASE("a rating list has the fields that scripts were promised") {
    CHECK(to_json(std::vector<club::RatedPlayer>{{"Ann", {1490.5, 21, 1, 2}}}) ==
          R"([{"name":"Ann","rating":1490.5,"experience":21,"played":3,"won":1,"lost":2}])"
          "\n");
}

}  // namespace
}  // namespace ldb::cli
