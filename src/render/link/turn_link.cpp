#include "render/link/turn_link.h"

#include <zlib.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/encodings.h"
#include "base/format.h"
#include "base/printable.h"
#include "render/link/play_page.h"

namespace ldb::render {
namespace {

using Json = nlohmann::json;

// Some mail programs cut a link of much more than 2,000 characters. The mail has it all.
constexpr std::size_t kMostBytesOfNews = 400;
constexpr std::size_t kMostBytesSaid = 300;

Json latest_of(const std::vector<std::string>& texts, std::size_t room) {
    auto first = texts.end();
    while (first != texts.begin() && std::prev(first)->size() <= room) room -= (--first)->size();
    if (first == texts.end() && !texts.empty())
        return Json::array({std::string{first_bytes(texts.back(), room)} + "…"});
    return std::vector<std::string>{first, texts.end()};
}

Json counts_of(const rules::Checkers& checkers) {
    Json counts;
    for (int point = rules::kOff; point <= rules::kBar; ++point)
        counts.push_back(checkers.on(point));
    return counts;
}

Json json_of(const record::Move& move) {
    Json steps = Json::array();
    rules::Board board = move.before.board;
    for (const rules::Step step : move.play) {
        const int barred = board.theirs.on(rules::kBar);
        board.move(step.from(), step.to());
        steps.push_back({step.from(), step.to(), board.theirs.on(rules::kBar) - barred});
    }
    const rules::Dice dice = move.before.dice.value();
    return {{"dice", {dice.high(), dice.low()}}, {"steps", std::move(steps)}};
}

Json json_of(const rules::Position& position, rules::Side reader) {
    const rules::Board board = position.board_of(reader);
    Json json{{"mine", counts_of(board.mine)},
              {"theirs", counts_of(board.theirs)},
              {"cube", position.cube.value},
              {"crawford", position.crawford == rules::Crawford::during},
              {"score", {position.score[reader], position.score[other(reader)]}},
              {"length", position.rules.match_length}};
    if (position.dice) json["dice"] = {position.dice->high(), position.dice->low()};
    if (position.cube.owner) json["owner"] = position.cube.owner == reader ? "me" : "them";
    return json;
}

std::string to_base64_for_url(std::string_view bytes) {
    std::string text = to_base64(bytes);
    std::erase(text, '=');
    std::ranges::replace(text, '+', '-');
    std::ranges::replace(text, '/', '_');
    return text;
}

}  // namespace

std::string link_to(const LinkedTurn& turn, const std::string& site) {
    Json json{{"v", 1},
              {"token", turn.token},
              {"subject", turn.subject},
              {"them", turn.opponent},
              {"headline", turn.headline},
              {"news", latest_of(turn.news, kMostBytesOfNews)},
              {"said", latest_of(turn.said, kMostBytesSaid)},
              {"how", turn.how},
              {"stakes", turn.stakes},
              {"verbs", turn.verbs},
              {"leastResign", static_cast<int>(turn.least_resignation)},
              {"askOnce", turn.offers_asking}};
    if (!turn.table.empty()) json.update({{"table", turn.table}, {"seq", turn.seq}});
    if (turn.deadline != 0) json["deadline"] = turn.deadline;
    if (turn.position) json["board"] = json_of(*turn.position, turn.reader);
    if (turn.position && turn.last_play) json["board"]["last"] = json_of(*turn.last_play);
    const std::string bytes = json.dump(-1, ' ', false, Json::error_handler_t::replace);
    return fmt::format("{}/{}#{}.{:08x}", site, kPlayPageFile, to_base64_for_url(bytes),
                       crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace ldb::render
