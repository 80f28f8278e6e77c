#include "app/listing.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "app/table.h"
#include "base/printable.h"
#include "base/text.h"
#include "store/outbox.h"

namespace ldb::app {
namespace {

using store::Summary;

constexpr int kMostCandidatesShown = 8;

Listed as_listed(Summary summary, const std::string& alias, const Settings& settings) {
    if (summary.verbs.starts_with("roll") && !summary.dice.empty()) {
        if (settings.autoroll) {
            summary.verbs = replace_all(summary.verbs, "roll", "move");
        } else {
            summary.dice.clear();
        }
    }
    std::string opponent = summary.person == 0 ? std::exchange(summary.label, "") : alias;
    return {std::move(summary), std::move(opponent)};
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

std::vector<Listed> list_tables(store::Database& database, const Settings& settings) {
    const store::Transaction reading{database, store::Transaction::Purpose::read};
    std::unordered_map<std::int64_t, std::string> aliases;
    for (store::Person& person : store::all_people(database)) {
        aliases[person.id] = std::move(person.alias);
    }
    std::vector<Summary> summaries = store::all_summaries(database);
    std::set<std::string> unsent;
    for (store::Letter& letter : store::outbox(database)) unsent.insert(std::move(letter.table));
    std::vector<Listed> listed;
    listed.reserve(summaries.size());
    for (Summary& summary : summaries) {
        const std::string& alias = aliases[summary.person];
        if (unsent.contains(summary.id)) summary.status += kUnsentRemark;
        listed.push_back(as_listed(std::move(summary), alias, settings));
    }
    return listed;
}

Listed list_table(store::Database& database, const Settings& settings, const std::string& id) {
    auto summary = store::find_summary(database, id);
    if (!summary) throw store::Damaged{fmt::format("table {} has no summary", short_id(id))};
    const auto person = store::find_person(database, summary->person);
    return as_listed(std::move(*summary), person ? person->alias : "", settings);
}

Result<std::string> find_game(store::Database& database, const std::string& name) {
    const std::string shown = clipped(printable(name), 70);
    if (name.empty()) return Error{"name a game by its id or its opponent's alias; see ldb -list"};
    std::vector<std::string> ids = store::tables_titled(database, name);
    if (ids.empty()) ids = tables_of_alias(database, name);
    if (ids.empty()) ids = store::tables_starting(database, lower(name), kMostCandidatesShown);
    if (ids.size() == 1) return ids.front();
    if (ids.empty()) {
        return Error{fmt::format("there is no game \"{}\"; ldb -list shows them all", shown)};
    }
    ids.resize(std::min<std::size_t>(ids.size(), kMostCandidatesShown));
    std::ranges::transform(ids, ids.begin(), short_id);
    return Error{
        fmt::format("\"{}\" fits several tables; say which: {}", shown, join_choices(ids))};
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
