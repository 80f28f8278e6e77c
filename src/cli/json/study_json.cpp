#include "cli/json/study_json.h"

#include <cmath>
#include <functional>

#include "base/dates.h"
#include "base/text.h"
#include "cli/json/json_text.h"
#include "engine/cube/match_equity.h"
#include "rules/ids.h"
#include "rules/notation.h"
#include "study/analyses.h"
#include "study/verdict.h"

namespace ldb::cli {
namespace {

// To more places than the engine can be trusted to, and without the noise of binary fractions.
double rounded(double value) {
    return std::round(value * 1e5) / 1e5;
}

Json tally_json(const engine::PlayerSummary& tally, Json json = Json::object()) {
    json["decisions"] = tally.decisions();
    json["pr"] = tally.decisions() == 0 ? Json{} : Json(rounded(tally.pr()));
    json["loss"] = rounded(tally.checker_loss + tally.cube_loss);
    return json;
}

Json parted_tally_json(const engine::PlayerSummary& tally, Json json) {
    json = tally_json(tally, std::move(json));
    json["rating"] = tally.rating();
    json["checker"] = tally_json(study::checker_part(tally));
    json["cube"] = tally_json(study::cube_part(tally));
    for (std::size_t kind = 0; kind < tally.cube_costs.size(); ++kind) {
        const auto& [errors, loss] = tally.cube_costs[kind];
        json["cube"][replace_all(engine::kCubeErrorNames[kind], " ", "_")] = {
            {"errors", errors}, {"loss", rounded(loss)}};
    }
    return json;
}

// Unlike the verdict, it has only these five values.
std::string cube_action(const engine::CubeDecision& decision) {
    if (!decision.rights.may_double) return "cannot double";
    if (decision.should_double()) return decision.should_take() ? "double, take" : "double, pass";
    return decision.should_take() ? "no double, take" : "too good to double, pass";
}

Json outcomes_json(const engine::CubeDecision& decision, auto figure) {
    const auto doubled = [&](double equity) {
        return decision.rights.may_double ? Json(rounded(figure(equity))) : Json{};
    };
    Json json{{"no_double", rounded(figure(decision.no_double))},
              {"double_take", doubled(decision.double_take)},
              {"double_pass", doubled(decision.double_pass())}};
    if (const auto beavered = decision.double_beaver()) json["double_beaver"] = doubled(*beavered);
    return json;
}

Json verdict_json(const engine::CubeDecision& decision) {
    Json json = outcomes_json(decision, std::identity{});
    json["verdict"] = study::verdict_on(decision);
    return json;
}

Json slip_json(const record::Match& match, const study::Slip& slip) {
    const auto& dice = slip.position.dice;
    Json json{{"game", slip.game + 1},
              {"move", match.games[slip.game].moves[slip.move].number},
              {"kind", name_of(study::kind_of(slip.position.board))},
              {"xgid", rules::xgid(slip.position)},
              {"dice", dice ? Json::array({dice->high(), dice->low()}) : Json::array()},
              {"made", slip.judgement.made},
              {"best", slip.judgement.best},
              {"loss", rounded(slip.judgement.loss)}};
    if (slip.judgement.equities) json["cube"] = verdict_json(*slip.judgement.equities);
    return json;
}

Json chances_json(const engine::Chances& chances) {
    return {{"win", rounded(chances.win)},
            {"win_gammon", rounded(chances.win_gammon)},
            {"win_backgammon", rounded(chances.win_backgammon)},
            {"lose_gammon", rounded(chances.lose_gammon)},
            {"lose_backgammon", rounded(chances.lose_backgammon)}};
}

Json play_json(const rules::Position& position, const rules::Play& play, double equity,
               const engine::Chances& chances) {
    return {{"play", notation(position.board, play)},
            {"position", rules::position_id(after(position.board, play))},
            {"equity", rounded(equity)},
            {"chances", chances_json(chances)}};
}

Json rollout_json(const engine::Rollout& rollout) {
    return {{"margin", rounded(rollout.margin)}, {"trials", rollout.trials}};
}

Json cube_json(const rules::Position& position, const engine::CubeDecision& decision) {
    Json json = verdict_json(decision);
    json["action"] = cube_action(decision);
    json["chances"] = chances_json(decision.chances);
    json["take_point"] =
        decision.rights.may_double ? Json(rounded(take_point(position, decision))) : Json{};
    if (position.redouble != rules::Redouble::none) {
        const study::RedoubleAnswer answer = study::answer_to_redouble(position, decision);
        json["redouble"] = {
            {"action", answer.action()}, {"take", rounded(answer.take)}, {"pass", answer.pass}};
    }
    if (position.rules.match_length > 0) {
        json["match_chances"] = outcomes_json(
            decision, [&](double equity) { return engine::match_chance_at(position, equity); });
    }
    return json;
}

}  // namespace

std::string to_json(const std::string& source, const record::Match& match,
                    const engine::Analysis& analysis) {
    Json players = Json::array();
    for (const rules::Side side : rules::kSides) {
        Json player = parted_tally_json(analysis.players[side], {{"name", match.players[side]}});
        player["luck"] = rounded(analysis.players[side].luck);
        const auto result = result_without_luck(match, analysis, side);
        player["result_without_luck"] = result ? Json(rounded(*result)) : Json{};
        player["errors"] = Json::array();
        for (const study::Slip& slip : study::slips_in(match, analysis, side))
            player["errors"].push_back(slip_json(match, slip));
        players.push_back(std::move(player));
    }
    return dumped({{"source", source},
                   {"date", match.date},
                   {"length", match.rules.match_length},
                   {"games", match.games.size()},
                   {"engine", engine::kEngineVersion},
                   {"players", std::move(players)}});
}

std::string to_json(const study::Progress& progress, int problems_due) {
    Json json = parted_tally_json(progress.total, {{"matches", progress.matches.size()}});
    json["problems_due"] = problems_due;
    for (const char* list : {"kinds", "opponents", "history"}) json[list] = Json::array();
    for (std::size_t kind = 0; kind < progress.kinds.size(); ++kind) {
        json["kinds"].push_back(
            tally_json(progress.kinds.at(kind), {{"kind", study::kKindNames.at(kind)}}));
    }
    for (const auto& [name, matches, tally] : progress.opponents) {
        json["opponents"].push_back(tally_json(tally, {{"name", name}, {"matches", matches}}));
    }
    for (const auto& [played, opponent, tally] : progress.matches) {
        json["history"].push_back(
            tally_json(tally, {{"date", local_day(played)}, {"opponent", opponent}}));
    }
    return dumped(json) + '\n';
}

std::string to_json(const rules::Position& position, const std::vector<engine::RankedPlay>& plays) {
    Json list = Json::array();
    for (const engine::RankedPlay& ranked : plays) {
        list.push_back(play_json(position, ranked.play, ranked.equity, ranked.chances));
        list.back()["plies"] = ranked.plies;
    }
    return dumped({{"plays", std::move(list)}}) + '\n';
}

std::string to_json(const rules::Position& position, const std::vector<engine::RolledPlay>& plays) {
    Json list = Json::array();
    for (const engine::RolledPlay& rolled : plays) {
        list.push_back(
            play_json(position, rolled.play, rolled.rollout.equity, rolled.rollout.chances));
        list.back()["rollout"] = rollout_json(rolled.rollout);
    }
    return dumped({{"plays", std::move(list)}}) + '\n';
}

std::string to_json(const rules::Position& position, const engine::CubeDecision& decision) {
    return dumped({{"cube", cube_json(position, decision)}}) + '\n';
}

std::string to_json(const rules::Position& position, const engine::RolledCube& rolled) {
    Json cube = cube_json(position, rolled.decision);
    cube["rollout"] = {{"no_double", rollout_json(rolled.no_double)},
                       {"double_take", rollout_json(rolled.double_take)}};
    return dumped({{"cube", std::move(cube)}}) + '\n';
}

}  // namespace ldb::cli
