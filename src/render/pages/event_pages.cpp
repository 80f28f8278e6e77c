#include "render/pages/event_pages.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/html_text.h"
#include "base/text.h"
#include "club/pairing.h"
#include "render/pages/event_bracket.h"
#include "render/pages/event_charts.h"
#include "render/pages/event_parts.h"
#include "render/pages/event_standings.h"
#include "render/pages/page_frame.h"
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

// Empty if none is.
std::string in_play_html(const club::Event& event, std::span<const club::TableRow> tables) {
    std::string html;
    for (const club::TableRow& table : tables) {
        if (table.decision) continue;
        html += fmt::format(
            "<li>{} <b>{}</b> {}</li>\n", player_link_html(table.first.entrant, table.first.name),
            table.has_score ? fmt::format("{}–{}", table.first.score, table.second.score) : "v",
            player_link_html(table.second.entrant, table.second.name));
    }
    if (html.empty()) return "";
    return fmt::format("<h2 id=\"play\">{}</h2>\n<ul class=\"live grid\">\n{}</ul>\n",
                       event.is_closed ? "Unfinished" : "In play", html);
}

struct PageBody {
    std::string html;
    // CSS that depends on the size of the event.
    std::string style;
};

PageBody index_body(const club::Event& event, std::span<const club::StandingRow> players,
                    std::span<const club::TableRow> tables, const Bracket& bracket) {
    constexpr std::string_view kLetters = "W and L are for tables that were not played out.";
    const std::string list = standings_html(event, players, tables, bracket);
    if (event.field <= 0) return {"<h2>Entrants</h2>\n" + list};
    if (event.format == club::Format::knockout) {
        return {
            shortcuts_html(players, R"(<a href="#final">Final</a><a href="#list">Standings</a>)") +
                "<h2>Bracket</h2>\n" + bracket.html() +
                note_html(fmt::format("The small numbers are seeds. {}", kLetters)) +
                "<h2 id=\"list\">Standings</h2>\n" + list,
            bracket.style()};
    }
    const std::string in_play = in_play_html(event, tables);
    const std::string shortcuts = shortcuts_html(
        players, in_play.empty() || event.is_closed ? "" : R"(<a href="#play">In play</a>)");
    if (event.format != club::Format::round_robin) {
        return {shortcuts + "<h2>Rungs</h2>\n" + list +
                note_html("Beat someone above you, and you take their rung.") + in_play};
    }
    return {shortcuts + "<h2>Standings</h2>\n" + list +
                note_html("Ties go by the matches between those tied, then by points "
                          "difference. A last tie for the title goes to the higher seed.") +
                in_play + "<section class=\"crossing\"><h2>Cross-table</h2>\n" +
                cross_table_html(players, tables) +
                note_html(fmt::format("Each row has that player's own score first. Scores in "
                                      "italics are unfinished. {}",
                                      kLetters)) +
                "</section>\n",
            cross_table_style(players.size())};
}

std::string table_html(const club::TableRow& table, const club::Event& event) {
    std::string html = R"(<div class="table">)";
    for (const club::TableRow::Seat* seat : {&table.first, &table.second}) {
        const std::string_view finished = seat->has_won ? "won" : "lost";
        html += seat_html(table.decision ? finished : "",
                          player_link_html(seat->entrant, seat->name, kTabs[0].file),
                          table.has_score ? std::to_string(seat->score) : "");
    }
    std::string note = capitalized(std::string{state_of_open_table(event)});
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

std::string results_html(const club::Event& event, std::vector<club::TableRow> tables,
                         const Bracket& bracket) {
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
            html += fmt::format("{}<h2>{}</h2>\n{}<div class=\"grid\">\n",
                                html.empty() ? "" : "</div>\n", heading,
                                bracket.byes_html(table.round));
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

std::string header_html(const club::EventView& view, const Tab& shown, Above above) {
    std::string about = capitalized(std::string{describe(view.event.format)});
    if (!view.terms.empty()) about += ": " + escaped_html(view.terms);
    if (!view.director.empty()) about += "<br>Directed by " + name_html(view.director);
    if (view.membership && !date_of(view.membership->told_at).empty())
        about += "<br>As of the director's mail of " + date_of(view.membership->told_at);
    std::string html = fmt::format(
        "{}<h1>{}</h1>\n<p class=\"state\">{}</p>\n<p>{}</p>\n{}<nav>",
        above == Above::front_page ? "<a class=\"back\" href=\"../index.html\">‹ All events</a>\n"
                                   : "",
        name_html(view.name), escaped_html(capitalized(words::describe_progress(view))), about,
        written_html(view.now));
    for (const Tab& tab : kTabs) {
        html += fmt::format(R"(<a href="{}"{}>{}</a>)", tab.file,
                            tab.file == shown.file ? R"( aria-current="page")" : "", tab.title);
    }
    return html + "</nav>\n";
}

}  // namespace

std::vector<Page> render_pages(const club::EventView& view, Above above) {
    const club::EventView shown = fit_to_publish(view);
    const std::vector<club::StandingRow> players = standing_rows(shown);
    const std::vector<club::TableRow> tables = table_rows(shown);
    const Bracket bracket{shown.event, tables};
    const auto page = [&](const Tab& tab, const PageBody& body) {
        return Page{std::string{tab.file},
                    framed_html({.title = fmt::format("{}: {}", shown.name, tab.title),
                                 .kind = "event",
                                 .style = body.style,
                                 .header = header_html(shown, tab, above),
                                 .main = body.html})};
    };
    return {page(kTabs[0], index_body(shown.event, players, tables, bracket)),
            page(kTabs[1], {results_html(shown.event, tables, bracket)}),
            page(kTabs[2], {ratings_html(shown, players)})};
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
