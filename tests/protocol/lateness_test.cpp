#include "protocol/lateness.h"

#include "protocol/pauses.h"
#include "support/catch.h"

namespace ldb::protocol {
namespace {

using Kind = NextStep::Kind;
using Hindrance = NextStep::Hindrance;

TEST_CASE("a notice follows the deadline, and a ruling the notice, each after a reading") {
    AwaitedTurn turn{.sent_at = 10, .deadline = 100};
    CHECK(next_step(turn, {99}, 99).at == 100);
    CHECK(next_step(turn, {99}, 100).hindrance == Hindrance::not_opened);
    CHECK(next_step(turn, {100}, 100).kind == Kind::give_notice);
    turn.notice_ends = 200;
    CHECK(next_step(turn, {150}, 150).at == 200);
    CHECK(next_step(turn, {150}, 250).hindrance == Hindrance::not_opened);
    CHECK(next_step(turn, {200}, 200).kind == Kind::rule);
}

TEST_CASE("no ruling rests on a letter that has not come through, or on mail that is unread") {
    AwaitedTurn turn{.sent_at = 10, .deadline = 100, .notice_ends = 200};
    CHECK(next_step(turn, {.opened_at = 300, .unread_at = 10}, 300).kind == Kind::rule);
    CHECK(next_step(turn, {.opened_at = 300, .unread_at = 11}, 300).hindrance == Hindrance::unread);
    for (const Delivery delivery : {Delivery::unsent, Delivery::returned}) {
        turn.delivery = delivery;
        CHECK(next_step(turn, {300}, 300).kind == Kind::wait);
    }
}

TEST_CASE("pauses that overlap stop a clock once") {
    const Pauses pauses = merged({{50, 70}, {0, 10}, {5, 20}, {55, 60}, {90, 80}});
    CHECK(time_between(0, 100, pauses) == 60);
    CHECK(end_of_run(0, 60, pauses) == 100);
}

}  // namespace
}  // namespace ldb::protocol
