#include "app/table/listing.h"

#include <algorithm>
#include <set>
#include <span>
#include <unordered_map>

#include "app/memory/marks.h"
#include "app/table/table.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "store/outbox.h"
#include "store/sent.h"

namespace ldb::app {
namespace {

using store::Summary;

constexpr int kMostCandidatesShown = 8;

std::set<std::string> set_of(const std::vector<std::string>& ids) {
    return {ids.begin(), ids.end()};
}

Choices choices_from(std::string_view verbs, std::string dice) {
    Choices choices{.dice = std::move(dice)};
    for (const std::string_view name : split_words(verbs)) {
        if (const auto verb = rules::verb_named(name)) choices.verbs.push_back(*verb);
    }
    return choices;
}

words::Situation stored_situation(store::Database& database, const Summary& summary) {
    words::Situation situation{summary.stage, summary.cube, summary.my_score, summary.their_score};
    if (summary.offered != 0) situation.offered = static_cast<rules::Win>(summary.offered);
    if (!situation.is_invitation()) return situation;
    // Its log holds nothing else yet.
    for (store::PacketRow& row : store::log_of(database, summary.id, 0)) {
        const protocol::Packet packet = stored_packet(std::move(row.bytes.bytes));
        if (const auto* invite = packet.as<protocol::Invite>()) situation.terms = invite->terms;
    }
    return situation;
}

Listed as_listed(store::Database& database, Summary summary, const std::string& alias,
                 const Settings& settings, protocol::Time now,
                 const std::set<std::string>& held_up) {
    const Timing timing =
        timing_of(summary, now, held_up.contains(summary.id) ? TurnMail::held_up : TurnMail::gone);
    const bool is_approved = summary.person != 0;
    words::Situation situation = stored_situation(database, summary);
    Listed listed{.id = std::move(summary.id),
                  .opponent = is_approved ? alias : summary.label,
                  .title = is_approved ? summary.label : "",
                  .is_approved = is_approved,
                  .waiting = summary.waiting,
                  .situation = std::move(situation),
                  .position = std::move(summary.position),
                  .match_length = summary.match_length,
                  .mine = choices_from(summary.verbs, std::move(summary.dice))};
    listed.timing = timing;
    auto& [verbs, dice] = listed.mine;
    if (timing.may_end_now()) verbs.push_back(timing.ending());
    if (!verbs.empty() && verbs.front() == rules::Verb::roll && !dice.empty()) {
        if (settings.autoroll) {
            verbs.front() = rules::Verb::move;
        } else {
            dice.clear();
        }
    }
    if (seat_of(summary.opponent).plays_by_reply()) {
        listed.guests = choices_from(summary.guest_verbs, std::move(summary.guest_dice));
    }
    return listed;
}

std::string score_in_words(const words::Situation& situation, int match_length) {
    const std::string score = fmt::format("{}-{}", situation.my_score, situation.their_score);
    return match_length > 0 ? fmt::format("{} to {}", score, match_length) : score;
}

std::string line_to_choose(store::Database& database, const std::string& id) {
    const auto summary = store::find_summary(database, id);
    if (!summary) return short_id(id);
    const words::Situation situation = stored_situation(database, *summary);
    return fmt::format("{}  {:<11}  {}", short_id(id),
                       score_in_words(situation, summary->match_length), describe(situation));
}

std::vector<std::string> tables_of_alias(store::Database& database, const std::string& alias) {
    std::vector<Summary> summaries = store::summaries_with(database, 0);
    std::erase_if(summaries, [&](const Summary& s) { return !equals_any_case(s.label, alias); });
    auto person = store::person_with_alias(database, alias);
    if (!person && contains(alias, "@")) person = store::person_with_address(database, alias);
    if (person) {
        const std::vector<Summary> theirs = store::summaries_with(database, person->id);
        summaries.insert(summaries.begin(), theirs.begin(), theirs.end());
    }
    std::vector<std::string> open;
    for (const Summary& summary : summaries) {
        if (summary.waiting != store::Waiting::nobody) open.push_back(summary.id);
    }
    if (open.empty() && !summaries.empty()) return {summaries.front().id};
    return open;
}

}  // namespace

std::string score_at(const Listed& table) {
    return score_in_words(table.situation, table.match_length);
}

std::vector<Listed> list_tables(store::Database& database, const Settings& settings,
                                protocol::Time now) {
    const store::Transaction reading{database, store::Transaction::Purpose::read};
    std::unordered_map<std::int64_t, std::string> aliases;
    for (store::Person& person : store::all_people(database)) {
        aliases[person.id] = std::move(person.alias);
    }
    std::vector<Summary> summaries = store::all_summaries(database);
    const auto unsent = set_of(store::tables_with_letters(database));
    const auto held_up = set_of(store::tables_with_held_turns(database));
    std::vector<Listed> listed;
    listed.reserve(summaries.size());
    for (Summary& summary : summaries) {
        const std::string& alias = aliases[summary.person];
        listed.push_back(as_listed(database, std::move(summary), alias, settings, now, held_up));
        listed.back().has_unsent_mail = unsent.contains(listed.back().id);
    }
    return listed;
}

Listed list_table(store::Database& database, const Settings& settings, const std::string& id,
                  protocol::Time now) {
    auto summary = store::find_summary(database, id);
    if (!summary) throw store::Damaged{fmt::format("table {} has no summary", short_id(id))};
    const auto person = store::find_person(database, summary->person);
    return as_listed(database, std::move(*summary), person ? person->alias : "", settings, now,
                     set_of(store::tables_with_held_turns(database)));
}

Result<std::string> find_game(store::Database& database, const std::string& name) {
    const std::string shown = clipped(printable(name), 70);
    if (name.empty()) return Error{"name a game by its id or its opponent's alias; see ldb -list"};
    std::vector<std::string> ids = store::tables_titled(database, name);
    for (std::string& id : tables_of_alias(database, name)) {
        if (std::ranges::count(ids, id) == 0) ids.push_back(std::move(id));
    }
    if (ids.empty()) ids = store::tables_starting(database, lower(name), kMostCandidatesShown);
    if (ids.empty()) ids = store::marked_starting(database, marks::redrawn(lower(name)));
    if (ids.size() == 1) return ids.front();
    if (ids.empty()) {
        return Error{fmt::format("there is no game \"{}\"; ldb -list shows them all", shown)};
    }
    std::string text = fmt::format("\"{}\" fits several tables; say which:", shown);
    for (const std::string& id :
         std::span{ids}.first(std::min<std::size_t>(ids.size(), kMostCandidatesShown)))
        text += "\n  " + line_to_choose(database, id);
    return Error{ids.size() > kMostCandidatesShown ? text + "\n  and more, which ldb -list shows"
                                                   : text};
}

Standings standings(store::Database& database) {
    const store::Transaction reading{database, store::Transaction::Purpose::read};
    Standings standings;
    for (const store::Record& record : store::all_records(database)) {
        const store::Person person =
            store::find_person(database, record.person).value_or(store::Person{});
        standings.rows.push_back({person.alias, person.name, record.won, record.lost});
        standings.total.won += record.won;
        standings.total.lost += record.lost;
    }
    std::ranges::sort(standings.rows, {}, &Standings::Row::alias);
    return standings;
}

}  // namespace ldb::app
