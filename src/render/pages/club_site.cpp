#include "render/pages/club_site.h"

#include <algorithm>

#include "base/encodings.h"
#include "base/format.h"
#include "base/html_text.h"
#include "base/printable.h"
#include "base/text.h"
#include "render/link/play_page.h"
#include "render/pages/event_parts.h"
#include "render/pages/page_frame.h"
#include "words/game/standings.h"

namespace ldb::render {
namespace {

constexpr std::string_view kAskForGames = "Send me my games [ldbclub games]";
constexpr std::string_view kAskToJoin = "Join [ldbclub join]";
constexpr std::size_t kMostLeaders = 3;

// Its letters and digits in lower case, with a hyphen for whatever stands between them.
std::string hyphenated_words(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return !is_alphanumeric(c); }, ' ');
    const std::vector<std::string_view> words = split_words(text);
    return lower(join({words.begin(), words.end()}, "-"));
}

std::string write_to_club_html(const Site& site) {
    if (site.address.empty()) return "";
    // Some mail programs do not decode an @.
    const std::string to = replace_all(to_percent_encoded(site.address), "%40", "@");
    const auto link = [&](std::string_view line) {
        return fmt::format(R"(<a href="mailto:{0}?subject={1}&amp;body={1}">{2}</a>)", to,
                           to_percent_encoded(line), line.substr(0, line.find(" [")));
    };
    return fmt::format("<div class=\"actions\">{}{}</div>\n", link(kAskForGames),
                       link(kAskToJoin)) +
           note_html(
               "Each writes a mail for you to send. Ask for your games from the address "
               "that you play with.") +
           fmt::format(
               "<details class=\"note\"><summary>If no mail opens</summary><p>Write to {}, "
               "with one of these as the subject:</p><p>{}<br>{}</p></details>\n",
               name_html(site.address), kAskForGames, kAskToJoin);
}

std::string leaders_html(const club::EventView& view, const club::Progress& progress) {
    const bool is_ladder = progress.format == club::Format::ladder;
    // Until a table has ended, the order is only that of the seeds.
    if (view.event.field <= 0 || (progress.finished_tables == 0 && !is_ladder)) return "";
    std::vector<club::StandingRow> rows = standing_rows(view);
    std::erase_if(rows, [](const club::StandingRow& row) { return row.has_withdrawn; });
    // A cup has no leaders, only survivors.
    if (progress.format == club::Format::knockout && !progress.winner) {
        const auto left = std::ranges::count(rows, 0, &club::StandingRow::lost);
        return fmt::format("<small>{} still in</small>",
                           count_of(static_cast<int>(left), "player"));
    }
    std::string html;
    std::size_t shown = 0;
    for (const club::StandingRow& row : rows) {
        if (++shown > kMostLeaders) break;
        html += seat_html(
            progress.winner && shown == 1 ? "won" : "",
            fmt::format("<small>{}</small> {}", words::describe_place(row), name_html(row.name)),
            count_of(row.won, "win"));
    }
    if (rows.size() > kMostLeaders) {
        const auto level =
            std::ranges::count(std::span{rows}.subspan(kMostLeaders), rows[kMostLeaders - 1].place,
                               &club::StandingRow::place);
        if (level > 0) html += fmt::format("<small>and {} more in that place</small>", level);
    }
    return html;
}

std::string club_events_html(const Site& site) {
    using enum club::Progress::State;
    struct Group {
        club::Progress::State state;
        std::string_view heading;
        std::string cards;
    };
    std::vector<Group> groups{
        {playing, "In play"}, {entering, "Starting soon"}, {over, "Finished"}};
    for (const Site::Event& event : site.events) {
        const club::EventView view = fit_to_publish(event.view);
        const club::Progress progress = progress_of(view);
        std::ranges::find(groups, progress.state, &Group::state)->cards += fmt::format(
            "<a class=\"card\" href=\"{}/index.html\"><h3>{}</h3><p class=\"note\">{} · "
            "{}</p>{}</a>\n",
            escaped_html(event.folder), name_html(view.name),
            capitalized(std::string{describe(progress.format)}),
            escaped_html(words::describe(progress)), leaders_html(view, progress));
    }
    std::string html;
    for (const Group& group : groups) {
        if (group.cards.empty()) continue;
        html += fmt::format("<h2>{}</h2>\n<div class=\"grid\">\n{}</div>\n", group.heading,
                            group.cards);
    }
    return html;
}

std::string club_ratings_html(const Site& site) {
    if (site.ratings.empty()) return "";
    std::string html = fmt::format(
        "<h2>Ratings</h2>\n"
        R"(<div class="card"><table><thead><tr><th class="place">#</th><th class="name">Player</th>)"
        "{}<th>Rating</th></tr></thead><tbody>\n",
        kWonAndLostHtml);
    int place = 0;
    for (const club::RatedPlayer& player : site.ratings) {
        html += fmt::format(R"(<tr><td class="place">{}</td><th class="name" scope="row">{}</th>)"
                            "<td>{}</td><td>{}</td><td>{:.0f}</td></tr>\n",
                            ++place, name_html(without_domains(player.name)), player.rating.won,
                            player.rating.lost, club::bounded_rating(player.rating.value));
    }
    return html + "</tbody></table></div>\n" +
           note_html("By the formula of FIBS, from 1500, over all of the club's events.");
}

std::string front_page_html(const Site& site) {
    constexpr std::string_view kWhat = "Backgammon by mail";
    const std::string director = without_domains(site.director);
    const std::string heading =
        director.empty()
            ? fmt::format("<h1>{}</h1>\n", kWhat)
            : fmt::format("<h1>{}</h1>\n<p class=\"state\">{}</p>\n", name_html(director), kWhat);
    return framed_html(
        {.title = director.empty() ? std::string{kWhat} : fmt::format("{}: {}", director, kWhat),
         .kind = "front",
         .header = heading + written_html(site.now),
         .main = write_to_club_html(site) + club_events_html(site) + club_ratings_html(site)});
}

}  // namespace

std::string folder_for_event(std::string_view name, std::string_view id) {
    constexpr std::size_t kLongestStem = 60;
    constexpr std::size_t kDigitsOfId = 8;
    std::string stem = hyphenated_words(to_ascii(without_domains(name))).substr(0, kLongestStem);
    // No two of a director's events have one name in any case, so no two are spelt out alike. The
    // underscore keeps every other folder apart from these.
    if (!stem.empty() && replace_all(stem, "-", " ") == lower(name)) return stem;
    return fmt::format("{}_{}", stem.empty() ? "event" : stem,
                       hyphenated_words(std::string{id.substr(0, kDigitsOfId)}));
}

std::vector<Page> render_site(const Site& site) {
    std::vector<Page> pages{{"index.html", front_page_html(site)}};
    if (!site.address.empty())
        pages.push_back({std::string{kPlayPageFile}, play_page(site.address)});
    for (const Site::Event& event : site.events) {
        for (Page& page : render_pages(event.view, Above::front_page))
            pages.push_back({event.folder + '/' + page.file, std::move(page.html)});
    }
    return pages;
}

bool is_front_page(std::string_view text) {
    return is_event_page(text) && contains(text, "\n<body class=\"front\">\n");
}

}  // namespace ldb::render
