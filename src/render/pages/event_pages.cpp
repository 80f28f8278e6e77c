#include "render/pages/event_pages.h"

#include <algorithm>
#include <array>
#include <chrono>

#include "base/format.h"
#include "base/html_text.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/pairing.h"
#include "render/pages/event_charts.h"
#include "render/pages/event_page_style.h"
#include "words/game/standings.h"

namespace ldb::render {
namespace {

// A ladder has no end, and its page must still open on a phone.
constexpr std::size_t kMostLadderResults = 500;

struct Tab {
    std::string_view file;
    std::string_view title;
};

constexpr std::array<Tab, 3> kTabs{
    {{"index.html", "Standings"}, {"results.html", "Results"}, {"ratings.html", "Ratings"}}};

// Someone who gave no name may go by their address.
std::string without_domains(std::string_view name) {
    std::string text = printable(name);
    for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@', at + 1)) {
        std::size_t end = at + 1;
        while (end < text.size() &&
               (is_alphanumeric(text[end]) || contains(".-", {&text[end], 1}))) {
            ++end;
        }
        const std::string_view domain = std::string_view{text}.substr(at, end - at);
        if (at > 0 && text[at - 1] != ' ' && contains(domain, ".")) text.erase(at--, domain.size());
    }
    return text;
}

club::EventView fit_to_publish(club::EventView view) {
    view.name = without_domains(view.name);
    view.director = without_domains(view.director);
    for (club::Entrant& entrant : view.event.entrants) entrant.name = without_domains(entrant.name);
    return view;
}

// "3 Mar 2027", in UTC. Empty for a time that cannot be meant.
std::string date_of(std::int64_t time) {
    constexpr std::int64_t kYear3000 = 32'503'680'000;
    constexpr std::string_view kMonths = "JanFebMarAprMayJunJulAugSepOctNovDec";
    if (time <= 0 || time >= kYear3000) return "";
    const std::chrono::year_month_day date{std::chrono::floor<std::chrono::days>(
        std::chrono::sys_seconds{std::chrono::seconds{time}})};
    return fmt::format("{} {} {}", unsigned{date.day()},
                       kMonths.substr(std::size_t{3} * (unsigned{date.month()} - 1), 3),
                       int{date.year()});
}

std::string note_html(std::string_view text) {
    return fmt::format("<p class=\"note\">{}</p>\n", text);
}

std::string standings_html(const club::Event& event, std::span<const club::StandingRow> players) {
    if (players.empty()) return "<p>Nobody has entered yet.</p>\n";
    const bool has_started = event.field > 0;
    const bool has_points = has_started && event.format == club::Format::round_robin;
    const int winner = winner_of(event).value_or(0);
    std::string html = R"(<div class="card scroll"><table><thead><tr>)";
    if (has_started) html += R"(<th class="place">#</th>)";
    html += R"(<th class="name">Player</th>)";
    if (has_started) html += R"(<th class="wide">Played</th><th>Won</th><th>Lost</th>)";
    if (has_points) html += R"(<th class="wide">Points</th>)";
    html += "<th>Rating</th></tr></thead><tbody>\n";
    for (const club::StandingRow& row : players) {
        const std::string_view look = row.has_withdrawn ? "gone" : "";
        html += fmt::format(R"(<tr class="{}">)", row.entrant == winner ? "first" : look);
        if (has_started)
            html += fmt::format(R"(<td class="place">{}</td>)", words::describe_place(row));
        html += fmt::format(R"(<th class="name" scope="row">{}{}</th>)", name_html(row.name),
                            row.has_withdrawn ? " <small>withdrawn</small>" : "");
        if (has_started) {
            html += fmt::format(R"(<td class="wide">{}</td><td>{}</td><td>{}</td>)", row.played(),
                                row.won, row.lost);
        }
        if (has_points) {
            html +=
                fmt::format(R"(<td class="wide">{}–{}</td>)", row.points_for, row.points_against);
        }
        html += fmt::format("<td>{:.0f}</td></tr>\n", row.rating);
    }
    return html + "</tbody></table></div>\n";
}

std::string index_html(const club::EventView& view, std::span<const club::StandingRow> players,
                       std::span<const club::TableRow> tables) {
    constexpr std::string_view kLetters = "W and L are for tables that were not played out.";
    const club::Event& event = view.event;
    const std::string list = standings_html(event, players);
    if (event.field <= 0) return "<h2>Entrants</h2>\n" + list;
    switch (event.format) {
        case club::Format::round_robin:
            return "<h2>Standings</h2>\n" + list +
                   note_html(
                       "Ties go by the matches between those tied, then by points "
                       "difference. A last tie for the title goes to the higher seed.") +
                   "<h2>Cross-table</h2>\n" + cross_table_html(players, tables) +
                   note_html(fmt::format("Each row has that player's own score first. Scores in "
                                         "italics are unfinished. {}",
                                         kLetters));
        case club::Format::knockout:
            return "<h2>Bracket</h2>\n" + bracket_html(event) +
                   note_html(fmt::format("The small numbers are seeds. {}", kLetters)) +
                   "<h2>Standings</h2>\n" + list;
        case club::Format::ladder: break;
    }
    return "<h2>Rungs</h2>\n" + list +
           note_html("Beat someone above you, and you take their rung.");
}

std::string table_html(const club::TableRow& table, const club::Event& event) {
    std::string html = R"(<div class="table">)";
    for (const club::TableRow::Seat* seat : {&table.first, &table.second}) {
        const std::string_view finished = seat->has_won ? "won" : "lost";
        html += seat_html(table.decision ? finished : "", name_html(seat->name),
                          table.has_score ? std::to_string(seat->score) : "");
    }
    std::string note = event.is_closed ? "Unfinished" : "Playing";
    if (table.decision) {
        const std::string_view how = words::describe_ending(table);
        note = date_of(table.time);
        if (!note.empty() && !how.empty()) note += " · ";
        const bool is_by_default = table.decision == club::Decision::on_time ||
                                   table.decision == club::Decision::forfeited;
        if (is_by_default && !table.is_void()) note += "won ";
        note += how;
    }
    return html + fmt::format("<small>{}</small></div>\n", note);
}

std::string results_html(const club::Event& event, std::vector<club::TableRow> tables) {
    if (tables.empty()) return "<h2>Results</h2>\n<p>No table has begun yet.</p>\n";
    std::string foot;
    if (event.format == club::Format::ladder) {
        put_newest_first(tables);
        const auto open = static_cast<std::size_t>(std::ranges::count_if(
            tables, [](const club::TableRow& table) { return !table.decision; }));
        if (tables.size() > open + kMostLadderResults) {
            foot = note_html(fmt::format("These are the latest {} of {} results.",
                                         kMostLadderResults, tables.size() - open));
            tables.resize(open + kMostLadderResults);
        }
    } else {
        std::ranges::stable_sort(tables, std::ranges::greater{}, &club::TableRow::round);
    }
    const int rounds = count_rounds(event);
    std::string html;
    std::string last_heading;
    for (const club::TableRow& table : tables) {
        if (std::string heading = words::describe_group(table, event.format, rounds);
            heading != last_heading) {
            html += fmt::format("{}<h2>{}</h2>\n<div class=\"grid\">\n",
                                html.empty() ? "" : "</div>\n", heading);
            last_heading = std::move(heading);
        }
        html += table_html(table, event);
    }
    return html + "</div>\n" + foot;
}

std::string ratings_html(const club::EventView& view, std::vector<club::StandingRow> players) {
    std::ranges::stable_sort(players, std::ranges::greater{}, &club::StandingRow::rating);
    const RatingScale scale = scale_for(view);
    std::string html = "<h2>Ratings</h2>\n" +
                       note_html(
                           "By the formula of FIBS, from 1500, match by match over all of "
                           "this director's events.") +
                       "<div class=\"grid\">\n";
    for (const club::StandingRow& player : players) {
        html += R"(<figure class="card"><figcaption>)" +
                seat_html("", name_html(player.name), fmt::format("{:.0f}", player.rating));
        const auto rated = view.ratings.find(player.entrant);
        if (rated != view.ratings.end() && !rated->second.history.empty()) {
            const club::Rating& rating = rated->second;
            html += fmt::format("<small>Won {}, lost {}, experience {}</small></figcaption>{}",
                                rating.won, rating.lost, rating.experience,
                                rating_graph_html(rating, scale));
        } else {
            html += "</figcaption>";
        }
        html += "</figure>\n";
    }
    return html + "</div>\n";
}

std::string header_html(const club::EventView& view, const Tab& shown) {
    // A row of a board's points, as wide as any window.
    constexpr std::string_view kPoints =
        R"(<svg class="points" aria-hidden="true"><pattern id="points" width="44" height="26" )"
        R"(patternUnits="userSpaceOnUse"><path d="M0 0h22L11 26z"/><path d="M22 0h22L33 26z" )"
        R"(opacity=".4"/></pattern><rect width="100%" height="26" fill="url(#points))"
        R"("/></svg>)";
    std::string about = capitalized(std::string{describe(view.event.format)});
    if (!view.terms.empty()) about += ": " + escaped_html(view.terms);
    if (!view.director.empty()) about += "<br>Directed by " + name_html(view.director);
    std::string html = fmt::format(
        "<header>{}<div>\n<h1>{}</h1>\n<p class=\"state\">{}</p>\n<p>{}</p>\n<nav>", kPoints,
        name_html(view.name), escaped_html(capitalized(words::describe_progress(view))), about);
    for (const Tab& tab : kTabs) {
        html += fmt::format(R"(<a href="{}"{}>{}</a>)", tab.file,
                            tab.file == shown.file ? R"( aria-current="page")" : "", tab.title);
    }
    return html + "</nav>\n</div></header>\n";
}

Page page_of(const club::EventView& view, const Tab& tab, std::string_view body) {
    return {std::string{tab.file}, fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="ldb">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}: {}</title>
<style>{}</style>
</head>
<body>
{}<main>
{}</main>
<footer>Played by mail with ldb, Long Distance Backgammon.</footer>
</body>
</html>
)",
                                               escaped_html(view.name), tab.title, kPageStyle,
                                               header_html(view, tab), body)};
}

}  // namespace

std::vector<Page> render_pages(const club::EventView& view) {
    const club::EventView shown = fit_to_publish(view);
    const std::vector<club::StandingRow> players = standing_rows(shown);
    const std::vector<club::TableRow> tables = table_rows(shown);
    return {page_of(shown, kTabs[0], index_html(shown, players, tables)),
            page_of(shown, kTabs[1], results_html(shown.event, tables)),
            page_of(shown, kTabs[2], ratings_html(shown, players))};
}

bool is_event_page(std::string_view text) {
    // Version 2 named no generator.
    return text.starts_with(
               "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n") &&
           (contains(text, "\n<meta name=\"generator\" content=\"ldb\">\n") ||
            text.ends_with("</main>\n<footer>Played by mail with ldb, Long Distance "
                           "Backgammon.</footer>\n</body>\n</html>\n"));
}

}  // namespace ldb::render
