#include "cli/json/json.h"
#include "rules/ids.h"
#include "session/tables/overview.h"
#include "sim/friends.h"
#include "support/catch.h"

namespace ldb::cli {
namespace {

TEST_CASE("a listed table has the fields that scripts were promised, in their order") {
    const app::Listed table{.id = "ab12",
                            .opponent = "gus",
                            .title = "lunch",
                            .waiting = app::Waiting::me,
                            .situation = {.stage = app::Stage::they_doubled,
                                          .cube = 2,
                                          .my_score = 3,
                                          .their_score = 1},
                            .position = "4HPwATDgc/ABMA",
                            .match_length = 7,
                            .mine = {{rules::Verb::take, rules::Verb::pass}},
                            .guests = app::Choices{{rules::Verb::move}, "31"},
                            .has_unsent_mail = true};
    CHECK(to_json(std::vector{table}) ==
          R"([{"id":"ab12","opponent":"gus","waiting":"me","commands":["take","pass"],)"
          R"("position":"4HPwATDgc/ABMA","dice":[],"cube":2,"score":[3,1],"match":7,)"
          R"("status":"doubles to 4; your mail is in the outbox","name":"lunch",)"
          R"("guest":{"commands":["move"],"dice":[3,1]},)"
          R"("since":0,"deadline":null,"clocks":null}])"
          "\n");
}

TEST_CASE("an opponent's comment stays one string") {
    sim::Friends friends;
    friends.id =
        *start_table(friends.ann.client(),
                     {.opponent = friends.bob.address(), .terms = sim::kMatch, .say = "\"},\n{"});
    friends.ann.send();
    friends.world.deliver_all();
    const std::string json = to_json(session::snapshot_of(friends.bob.client(), friends.id));
    CHECK_CONTAINS(json, R"("comment":"\"},\n{"})");
    CHECK_CONTAINS(json, R"("status":"invites you: 5-point match)");
}

}  // namespace
}  // namespace ldb::cli
