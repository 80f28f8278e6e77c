#include "cli/json/ledger_json.h"

#include "cli/json/json_text.h"
#include "words/game/terms.h"

namespace ldb::cli {
namespace {

using Json = nlohmann::ordered_json;
using app::Counterpart;

Json id_or_null(const protocol::Id& id) {
    return id.empty() ? Json() : Json(id.hex());
}

std::string state_name(const std::optional<protocol::ProposalOutcome>& fate) {
    using enum protocol::ProposalOutcome::Kind;
    if (!fate) return "unanswered";
    switch (fate->kind) {
        case expired: return "expired";
        case inviter_declined: return "inviter declined";
        case invitee_declined: return "invitee declined";
        case withdrawn: return "withdrawn";
        case begun: break;
    }
    return "begun";
}

std::string ending_name(rules::Ending ending) {
    switch (ending) {
        case rules::Ending::borne_off:
        case rules::Ending::foregone: return "borne off";
        case rules::Ending::passed: return "passed";
        case rules::Ending::resigned: return "resigned";
        case rules::Ending::forfeited:
        case rules::Ending::timed_out: break;
    }
    return "forfeited";
}

Json agreement_json(Counterpart agreement) {
    return agreement == Counterpart::none ? Json() : Json(agreement == Counterpart::agrees);
}

Json proposal_json(const app::MadeProposal& made) {
    Json json;
    json["id"] = made.id.hex();
    json["time"] = made.time;
    json["inviter"] = made.inviter.empty() ? Json() : Json(made.inviter.text());
    json["invitee"] = made.content.opponent.text();
    json["terms"] = words::describe(made.content.terms);
    json["say"] = made.say;
    json["state"] = state_name(made.fate);
    json["answer"] = made.fate ? made.fate->say : "";
    json["table"] = made.fate ? id_or_null(made.fate->table) : Json();
    return json;
}

Json score_json(const app::Testimony& testimony) {
    if (!testimony.match) return nullptr;
    return Json::array({testimony.match->score.first, testimony.match->score.second});
}

Json testimony_json(const app::ReportedTable& table, const app::Testimony& testimony) {
    const rules::Outcome& outcome = testimony.report().outcome;
    Json json;
    json["by"] = table.addresses[testimony.author()].text();
    json["winner"] = testimony.report().addresses[outcome.winner].text();
    json["ending"] = ending_name(outcome.ending);
    json["on_time"] = outcome.ending == rules::Ending::timed_out;
    json["win"] = name_of(outcome.win);
    json["points"] = outcome.points;
    json["score"] = score_json(testimony);
    return json;
}

Json reported_game_json(const app::ReportedTable& table, const app::ReportedGame& game) {
    Json json;
    json["game"] = game.fullest().report().game;
    json["agree"] = agreement_json(game.agreement());
    json["reports"] = Json::array();
    for (const rules::Side side : rules::kSides) {
        if (const auto& testimony = game.by[side])
            json["reports"].push_back(testimony_json(table, *testimony));
    }
    return json;
}

Json reported_match_json(const app::ReportedGame& last) {
    const app::Testimony& testimony = last.fullest();
    const protocol::Report& report = testimony.report();
    const bool is_disputed = last.match_agreement() == Counterpart::disagrees;
    Json json;
    json["game"] = report.game;
    json["length"] = testimony.match.value().match_length;
    json["winner"] = is_disputed ? Json() : Json(report.addresses[report.outcome.winner].text());
    json["score"] = is_disputed ? Json() : score_json(testimony);
    json["agree"] = agreement_json(last.match_agreement());
    return json;
}

Json reported_table_json(const app::ReportedTable& table) {
    Json json;
    json["id"] = table.id.hex();
    json["proposal"] = id_or_null(table.proposal);
    json["players"] = Json::array({table.addresses.first.text(), table.addresses.second.text()});
    json["fingerprints"] =
        Json::array({fingerprint(table.keys.first), fingerprint(table.keys.second)});
    json["games"] = Json::array();
    json["matches"] = Json::array();
    for (const app::ReportedGame& game : table.games) {
        json["games"].push_back(reported_game_json(table, game));
        if (game.fullest().ends_match()) json["matches"].push_back(reported_match_json(game));
    }
    return json;
}

}  // namespace

std::string to_json(const app::Ledger& ledger) {
    Json json;
    json["proposals"] = Json::array();
    json["tables"] = Json::array();
    for (const auto& made : ledger.proposals) json["proposals"].push_back(proposal_json(made));
    for (const auto& table : ledger.tables) json["tables"].push_back(reported_table_json(table));
    return dumped(json) + '\n';
}

}  // namespace ldb::cli
