#include "cli/json/event_json.h"

#include <cmath>

#include "base/text.h"
#include "cli/json/json_text.h"
#include "club/event_rows.h"
#include "words/game/standings.h"

namespace ldb::cli {
namespace {

double to_hundredths(double rating) {
    return std::round(club::bounded_rating(rating) * 100) / 100;
}

std::string decision_name(club::Decision decision) {
    switch (decision) {
        case club::Decision::on_time: return "time";
        case club::Decision::forfeited: return "forfeit";
        case club::Decision::awarded: return "awarded";
        case club::Decision::played:
        case club::Decision::recorded: break;
    }
    return "played";
}

Json time_or_null(std::int64_t time) {
    return time == 0 ? Json() : Json(time);
}

Json standing_json(const club::StandingRow& row) {
    return {{"name", row.name},
            {"place", row.place},
            {"played", row.played()},
            {"won", row.won},
            {"lost", row.lost},
            {"rating", to_hundredths(row.rating)},
            {"withdrawn", row.has_withdrawn}};
}

Json pairing_json(const club::TableRow& row) {
    Json json;
    json["id"] = row.id;
    json["round"] = row.round;
    json["players"] = Json::array({row.first.name, row.second.name});
    json["score"] = row.has_score ? Json::array({row.first.score, row.second.score}) : Json();
    json["winner"] = row.decision && !row.is_void()
                         ? Json((row.first.has_won ? row.first : row.second).name)
                         : Json();
    json["decision"] = row.decision ? Json(decision_name(*row.decision)) : Json();
    const club::Wait wait = row.wait.value_or(club::Wait{});
    json["waiting"] =
        row.wait ? Json((row.first.entrant == wait.entrant ? row.first : row.second).name) : Json();
    json["since"] = time_or_null(wait.since);
    json["deadline"] = time_or_null(wait.notice_ends != 0 ? wait.notice_ends : wait.deadline);
    json["reported"] = time_or_null(wait.reported_at);
    return json;
}

Json event_json(const club::EventView& view) {
    const auto winner = club::winners_name(view);
    Json json;
    json["name"] = view.name;
    json["format"] = name_of(view.event.format);
    json["terms"] = view.terms;
    json["director"] = view.director;
    json["state"] = words::state_of(view.event);
    json["winner"] = winner ? Json(*winner) : Json();
    json["standings"] = Json::array();
    for (const auto& row : standing_rows(view)) json["standings"].push_back(standing_json(row));
    json["tables"] = Json::array();
    for (const auto& row : table_rows(view)) json["tables"].push_back(pairing_json(row));
    json["unanswered"] = view.unanswered;
    json["declined"] = view.declined;
    json["unreachable"] = view.unreachable;
    json["not_upgraded"] = view.not_upgraded;
    json["as_of"] = time_or_null(view.membership ? view.membership->told_at : 0);
    return json;
}

Json rated_json(const club::RatedPlayer& player) {
    const club::Rating& rating = player.rating;
    return {{"name", player.name},
            {"rating", to_hundredths(rating.value)},
            {"experience", rating.experience},
            {"played", std::int64_t{rating.won} + rating.lost},
            {"won", rating.won},
            {"lost", rating.lost}};
}

Json member_json(const club::MemberView& member) {
    Json json = rated_json(member);
    json["address"] = member.address;
    json["guest"] = member.is_guest;
    json["events"] = member.events;
    return json;
}

template <class Item>
std::string line_for_each(std::span<const Item> items, Json (*json_of)(const Item&)) {
    std::vector<std::string> lines;
    lines.reserve(items.size());
    for (const Item& item : items) lines.push_back(dumped(json_of(item)));
    return '[' + join(lines, ",\n ") + "]\n";
}

}  // namespace

std::string to_json(const club::EventView& view) {
    return dumped(event_json(view)) + '\n';
}

std::string to_json(std::span<const club::EventView> views) {
    return line_for_each(views, event_json);
}

std::string to_json(const club::MemberView& member) {
    return dumped(member_json(member)) + '\n';
}

std::string to_json(std::span<const club::MemberView> members) {
    return line_for_each(members, member_json);
}

std::string to_json(std::span<const club::RatedPlayer> players) {
    return line_for_each(players, rated_json);
}

}  // namespace ldb::cli
