#include "cli/json/study_json.h"

#include <cmath>

#include "base/dates.h"
#include "cli/json/json_text.h"
#include "rules/ids.h"
#include "rules/notation.h"
#include "session/study/coaching.h"
#include "study/analyses.h"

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
    return json;
}

Json slip_json(const record::Match& match, const study::Slip& slip) {
    const auto& dice = slip.position.dice;
    return {{"game", slip.game + 1},
            {"move", match.games[slip.game].moves[slip.move].number},
            {"kind", name_of(study::kind_of(slip.position.board))},
            {"xgid", rules::xgid(slip.position)},
            {"dice", dice ? Json::array({dice->high(), dice->low()}) : Json::array()},
            {"made", slip.judgement.made},
            {"best", slip.judgement.best},
            {"loss", rounded(slip.judgement.loss)}};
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

Json cube_json(const engine::CubeDecision& decision) {
    return {{"action", session::cube_action(decision)},
            {"no_double", rounded(decision.no_double)},
            {"double_take", decision.may_double ? Json(rounded(decision.double_take)) : Json{}},
            {"double_pass", decision.may_double ? Json(rounded(decision.double_pass)) : Json{}},
            {"chances", chances_json(decision.chances)}};
}

}  // namespace

std::string to_json(const std::string& source, const record::Match& match,
                    const engine::Analysis& analysis) {
    Json players = Json::array();
    for (const rules::Side side : rules::kSides) {
        Json player = parted_tally_json(analysis.players[side], {{"name", match.players[side]}});
        player["luck"] = rounded(analysis.players[side].luck);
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

std::string to_json(const engine::CubeDecision& decision) {
    return dumped({{"cube", cube_json(decision)}}) + '\n';
}

std::string to_json(const engine::RolledCube& rolled) {
    Json cube = cube_json(rolled.decision);
    cube["rollout"] = {{"no_double", rollout_json(rolled.no_double)},
                       {"double_take", rollout_json(rolled.double_take)}};
    return dumped({{"cube", std::move(cube)}}) + '\n';
}

}  // namespace ldb::cli
