#include "render/pages/match_parts.h"

#include "base/format.h"
#include "base/html_text.h"
#include "base/text.h"

namespace ldb::render {

std::string player_html(const record::Match& match, rules::Side side) {
    return fmt::format("<i{}></i><bdi>{}</bdi>", side == rules::Side::first ? "" : " class=second",
                       escaped_html(match.players[side]));
}

std::string step_name(std::size_t game, std::size_t move, const rules::Position& faced) {
    return fmt::format("g{}m{}{}", game + 1, move + 1, faced.dice ? "" : "c");
}

std::string step_name(const study::Slip& slip) {
    return step_name(slip.game, slip.move, slip.position);
}

std::string hops_of(const rules::Play& play) {
    std::vector<std::string> hops;
    for (const rules::Step step : play)
        hops.push_back(fmt::format("{}-{}", step.from(), step.to()));
    return join(hops, " ");
}

const char* grade_of(const study::Slip& slip) {
    return slip.judgement.loss >= engine::kBlunder ? "blunder" : "error";
}

}  // namespace ldb::render
