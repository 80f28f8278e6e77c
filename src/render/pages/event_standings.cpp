#include "render/pages/event_standings.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "render/pages/event_parts.h"
#include "words/game/standings.h"

namespace ldb::render {
namespace {

// A ladder has no end, and its page must still open on a phone.
constexpr int kMostResultsOfRung = 5;
constexpr std::size_t kFewestForShortcuts = 8;

// By entrant's number: the open ones, and then results from the latest back.
using OwnTables = std::map<int, std::vector<club::TableRow>>;

OwnTables tables_by_player(std::span<const club::TableRow> tables) {
    std::vector<club::TableRow> newest{tables.begin(), tables.end()};
    put_newest_first(newest);
    OwnTables own;
    for (const club::TableRow& table : newest) {
        own[table.first.entrant].push_back(table);
        own[table.second.entrant].push_back(table);
    }
    return own;
}

std::string still_to_play_html(const club::StandingRow& player,
                               std::span<const club::StandingRow> players,
                               std::span<const club::TableRow> own) {
    std::set<int> met{player.entrant};
    for (const club::TableRow& table : own) met.insert({table.first.entrant, table.second.entrant});
    std::vector<std::string> names;
    for (const club::StandingRow& other : players) {
        if (!other.has_withdrawn && !met.contains(other.entrant))
            names.push_back(name_html(other.name));
    }
    return names.empty() ? "" : fmt::format("<p>Still to play: {}.</p>", join(names, ", "));
}

std::string own_tables_html(const club::Event& event, const club::StandingRow& player,
                            std::span<const club::StandingRow> players,
                            std::span<const club::TableRow> own) {
    const bool is_ladder = event.format == club::Format::ladder;
    std::string html;
    int results = 0;
    for (const club::TableRow& table : own) {
        if (is_ladder && table.decision && ++results > kMostResultsOfRung) {
            html += fmt::format("<p>These are the latest {} results.</p>", kMostResultsOfRung);
            break;
        }
        html += opponent_html(table, player.entrant, event, "");
    }
    if (event.format == club::Format::round_robin && !event.is_closed && !player.has_withdrawn &&
        std::ssize(players) <= most_entrants(event.format))
        html += still_to_play_html(player, players, own);
    return html;
}

std::string entrants_html(std::span<const club::StandingRow> players) {
    if (players.empty()) return "<p>Nobody has entered yet.</p>\n";
    std::string html = R"(<div class="card"><table><thead><tr><th class="name">Player</th>)"
                       "<th>Rating</th></tr></thead><tbody>\n";
    for (const club::StandingRow& row : players) {
        html += fmt::format("<tr><th class=\"name\" scope=\"row\">{}{}</th><td>{:.0f}</td></tr>\n",
                            name_html(row.name),
                            row.has_withdrawn ? " <small>withdrawn</small>" : "", row.rating);
    }
    return html + "</tbody></table></div>\n";
}

}  // namespace

std::string standings_html(const club::Event& event, std::span<const club::StandingRow> players,
                           std::span<const club::TableRow> tables, const Bracket& bracket) {
    if (event.field <= 0 || players.empty()) return entrants_html(players);
    const bool is_knockout = event.format == club::Format::knockout;
    const bool has_points = event.format == club::Format::round_robin;
    // Points break ties, so on a phone it is the rating that gives way.
    const std::string_view rating_look = has_points ? R"( class="wide")" : "";
    const std::optional<int> winner = winner_of(event);
    OwnTables own = tables_by_player(tables);
    std::string html = fmt::format(
        R"(<p class="note hint">Tap a name for {}.</p><div class="card"><table><thead><tr>)"
        R"(<th class="place">#</th><th class="name">Player</th><th class="wide">Played</th>)"
        "{}{}<th{}>Rating</th></tr></thead>\n",
        is_knockout ? "their way to the final" : "their opponents and scores", kWonAndLostHtml,
        has_points ? "<th>Points</th>" : "", rating_look);
    for (const club::StandingRow& row : players) {
        const std::string_view look = row.has_withdrawn ? "gone" : "";
        html += fmt::format(
            R"(<tbody id="p{}"><tr class="{}"><td class="place">{}</td><th class="name" )"
            R"(scope="row">{}{}</th><td class="wide">{}</td><td>{}</td><td>{}</td>)",
            row.entrant, row.entrant == winner ? "first" : look, words::describe_place(row),
            player_link_html(row.entrant, row.name),
            row.has_withdrawn ? " <small>withdrawn</small>" : "", row.played(), row.won, row.lost);
        if (has_points) html += fmt::format("<td>{}–{}</td>", row.points_for, row.points_against);
        const std::string more = is_knockout
                                     ? bracket.way_html(row.entrant)
                                     : own_tables_html(event, row, players, own[row.entrant]);
        html += fmt::format(R"(<td{}>{:.0f}</td></tr><tr class="more"><td colspan="{}">{})"
                            "</td></tr></tbody>\n",
                            rating_look, row.rating, has_points ? 7 : 6,
                            more.empty() ? "<p>No table yet.</p>" : more);
    }
    return html + "</table></div>\n";
}

std::string shortcuts_html(std::span<const club::StandingRow> players, std::string_view links) {
    if (players.size() < kFewestForShortcuts) return "";
    std::multimap<std::string, std::string> by_name;
    for (const club::StandingRow& row : players)
        by_name.emplace(folded(row.name), player_link_html(row.entrant, row.name));
    std::string html = R"(<div class="shortcuts"><details><summary>Find me</summary><div>)";
    for (const auto& [name, link] : by_name) html += link;
    return fmt::format("{}</div></details>{}</div>\n", html, links);
}

}  // namespace ldb::render
