#include "study/verdict.h"

#include "rules/ids.h"
#include "study/candidates.h"
#include "support/catch.h"

namespace ldb::study {
namespace {

TEST_CASE("a verdict names both players' choices") {
    const auto verdict = [](double no_double, double take, engine::CubeRights rights = {}) {
        return verdict_on({.no_double = no_double, .double_take = take, .rights = rights});
    };
    CHECK(verdict(0.3, 0.1) == "no double, take");
    CHECK(verdict(0.6, 0.8) == "double, take");
    CHECK(verdict(0.9, 1.3) == "double, pass");
    CHECK(verdict(1.2, 1.9) == "too good, pass");
    CHECK(verdict(1.1, 0.9) == "too good, take");
    CHECK(verdict(-0.2, -0.7, {.may_beaver = true}) == "no double, beaver");
    CHECK(verdict(0.392, 0.3919, {.is_free = true}) == "optional double, take");
    CHECK(verdict(0.3, 0.1, {.may_double = false}) == "cannot double");
}

TEST_CASE("the candidates of a cube decision come with the whole verdict") {
    const auto at = [](std::string_view id) { return assess(*rules::parse_position(id)); };
    const Assessment too_good = at("XGID=bBBBBBB-A--B-----bbcbbb---:0:0:1:00:0:0:0:7:10");
    CHECK(too_good.candidates.front().name == "no double");
    CHECK(too_good.verdict.at(0).starts_with("Too good, pass: no double +1."));
    CHECK_CONTAINS(too_good.verdict.at(1), "take point");
    CHECK_CONTAINS(too_good.verdict.at(2), "pass 56.3%");
    const Assessment after_crawford = at("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:2:4:0:5:10");
    CHECK(after_crawford.candidates.front().name == "double");
    const Assessment beaver = at("XGID=-b----E-C---eE---b-db---B-:0:0:1:D:0:0:3:0:10");
    CHECK(beaver.candidates.front().name == "beaver");
    CHECK(beaver.verdict.size() == 2);
    CHECK(beaver.verdict.at(0).starts_with("No double, beaver. Doubler's equity: no double -0."));
    CHECK(at("XGID=-b----E-C---eE---b-db---B-:0:0:1:D:0:0:1:0:10").candidates.front().name ==
          "take");
}

}  // namespace
}  // namespace ldb::study
