#include "study/verdict.h"

#include "base/format.h"
#include "base/text.h"
#include "engine/cube/match_equity.h"

namespace ldb::study {
namespace {

// "no double A, take B, pass C"
std::string list_outcomes(const engine::CubeDecision& cube, auto figure) {
    std::string text = "no double " + figure(cube.no_double);
    if (!cube.rights.may_double) return text;
    text += fmt::format(", take {}, pass {}", figure(cube.double_take), figure(cube.double_pass()));
    return cube.should_beaver() ? text + ", beaver " + figure(cube.doubled()) : text;
}

}  // namespace

std::string verdict_on(const engine::CubeDecision& cube) {
    if (!cube.rights.may_double) return "cannot double";
    const bool is_optional =
        cube.should_double() && cube.should_take() && cube.gain() < engine::kNoDifference;
    const char* offer = is_optional                           ? "optional double"
                        : cube.should_double()                ? "double"
                        : cube.no_double > cube.double_pass() ? "too good"
                                                              : "no double";
    return fmt::format("{}, {}", offer,
                       cube.should_beaver() ? "beaver"
                       : cube.should_take() ? "take"
                                            : "pass");
}

std::string verdict_with_equities(const engine::CubeDecision& cube, bool is_for_taker) {
    return fmt::format(
        "{}{}: {}.", capitalized(verdict_on(cube)), is_for_taker ? ". Doubler's equity" : "",
        list_outcomes(cube, [](double equity) { return fmt::format("{:+.3f}", equity); }));
}

RedoubleAnswer answer_to_redouble(const rules::Position& position,
                                  const engine::CubeDecision& cube) {
    // The cube stays where it is, so a take only doubles the stakes. The player on roll answers a
    // beaver, and the other a raccoon.
    return {(position.redouble == rules::Redouble::beaver ? 2 : -2) * cube.no_double};
}

std::vector<std::string> stakes_in_words(const rules::Position& position,
                                         const engine::CubeDecision& cube) {
    if (!cube.rights.may_double) return {};
    std::vector<std::string> lines{
        fmt::format("The take point is {:.1f}%, and the taker wins {:.1f}%.",
                    100 * take_point(position, cube), 100 * (1 - cube.chances.win))};
    if (position.rules.match_length == 0) return lines;
    lines.push_back(fmt::format(
        "The doubler's match chances: {}.", list_outcomes(cube, [&](double equity) {
            return fmt::format("{:.1f}%", 100 * engine::match_chance_at(position, equity));
        })));
    return lines;
}

}  // namespace ldb::study
