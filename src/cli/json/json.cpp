#include "cli/json/json.h"

#include "base/text.h"
#include "cli/json/json_text.h"
#include "rules/ids.h"
#include "session/tables/viewing.h"

namespace ldb::cli {
namespace {

Json dice_from(std::string_view digits) {
    Json dice = Json::array();
    for (const char digit : digits) dice.push_back(digit - '0');
    return dice;
}

Json table_json(const app::Listed& table) {
    constexpr std::array kWaiting{"me", "opponent", "nobody"};
    Json json;
    json["id"] = table.id;
    json["opponent"] = table.opponent;
    json["waiting"] = kWaiting.at(static_cast<std::size_t>(table.waiting));
    json["commands"] = names_of(table.mine.verbs);
    json["position"] = table.position;
    json["dice"] = dice_from(table.mine.dice);
    json["cube"] = table.situation.cube;
    json["score"] = {table.situation.my_score, table.situation.their_score};
    json["match"] = table.match_length;
    json["status"] = session::status_of(table);
    if (!table.title.empty()) json["name"] = table.title;
    if (table.guests) {
        json["guest"] = {{"commands", names_of(table.guests->verbs)},
                         {"dice", dice_from(table.guests->dice)}};
    }
    const auto& clocks = table.timing.clocks;
    json["since"] = table.timing.since;
    json["deadline"] = clocks ? Json(clocks->deadline) : Json();
    json["clocks"] = clocks ? Json::array({clocks->mine, clocks->theirs}) : Json();
    return json;
}

void add_position(Json& json, const rules::Position& position, rules::Side me) {
    const rules::Board board = position.board_of(me);
    json["position_id"] = rules::position_id(position.board);
    json["match_id"] = rules::match_id(position);
    json["xgid"] = rules::xgid(position);
    json["cube_owner"] = !position.cube.owner        ? "nobody"
                         : position.cube.owner == me ? "me"
                                                     : "opponent";
    json["crawford_game"] = position.crawford == rules::Crawford::during;
    json["pips"] = {board.mine.pips(), board.theirs.pips()};
}

Json record_json(const app::Standings::Row& row) {
    const auto both = [&](std::int64_t app::Tally::*count) {
        return Json{{"won", row.won.*count}, {"lost", row.lost.*count}};
    };
    return {{"points", both(&app::Tally::points)},
            {"games", both(&app::Tally::games)},
            {"gammons", both(&app::Tally::gammons)},
            {"backgammons", both(&app::Tally::backgammons)},
            {"matches", both(&app::Tally::matches)}};
}

}  // namespace

std::string to_json(const std::vector<app::Listed>& tables) {
    std::vector<std::string> lines;
    lines.reserve(tables.size());
    for (const app::Listed& table : tables) lines.push_back(dumped(table_json(table)));
    return '[' + join(lines, ",\n ") + "]\n";
}

std::string to_json(const session::Snapshot& snapshot) {
    const auto& [table, view] = snapshot;
    Json json = table_json(table);
    add_position(json, view.position, view.me);
    json["events"] = view.events;
    json["comment"] = view.received;
    return dumped(json) + '\n';
}

std::string to_json(const app::Standings& standings) {
    Json opponents = Json::array();
    for (const auto& row : standings.rows) {
        Json json{{"opponent", row.alias}, {"name", row.name}};
        json.update(record_json(row));
        opponents.push_back(std::move(json));
    }
    return dumped({{"opponents", opponents}, {"total", record_json(standings.total)}}) + '\n';
}

std::string to_json(const rules::Position& position) {
    Json json;
    json["position"] = rules::position_id(position.board);
    json["dice"] = dice_from(position.dice ? position.dice->digits() : "");
    json["cube"] = position.cube.value;
    json["score"] = {position.score[position.turn], position.score[other(position.turn)]};
    json["match"] = position.rules.match_length;
    add_position(json, position, position.turn);
    return dumped(json) + '\n';
}

std::string to_json(const record::Reading& reading) {
    const rules::Score score = score_of(reading);
    Json json;
    json["length"] = reading.match.rules.match_length;
    json["games"] = game_count(reading);
    json["players"] = Json::array({reading.match.players.first, reading.match.players.second});
    json["score"] = {score.first, score.second};
    json["problems"] = Json::array();
    for (const auto& [game, move, reason] : reading.problems) {
        json["problems"].push_back({{"game", game}, {"move", move}, {"reason", reason}});
    }
    return dumped(json) + '\n';
}

}  // namespace ldb::cli
