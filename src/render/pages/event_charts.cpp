#include "render/pages/event_charts.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/format.h"
#include "base/html_text.h"
#include "base/text.h"
#include "render/pages/event_parts.h"

namespace ldb::render {
namespace {

constexpr double kGraphLeft = 34;
constexpr double kGraphRight = 255;
constexpr double kGraphTop = 6;
constexpr double kGraphBottom = 84;
constexpr std::size_t kMostGraphSteps = 100;

std::string cross_cell(const club::TableRow& table, int entrant) {
    const club::TableRow::Seat& own = table.first.entrant == entrant ? table.first : table.second;
    const club::TableRow::Seat& other = table.first.entrant == entrant ? table.second : table.first;
    std::string text = fmt::format("{}–{}", own.score, other.score);
    if (table.decision && !is_played_out(*table.decision)) text = own.has_won ? "W" : "L";
    if (!table.has_score) text = table.decision ? "–" : "…";
    const std::string_view finished = own.has_won ? "won" : "lost";
    return fmt::format(R"(<td class="{}" title="against {}">{}</td>)",
                       table.decision ? finished : "open", escaped_html(other.name), text);
}

}  // namespace

std::string cross_table_style(std::size_t players) {
    constexpr double kCell = 2.15;
    constexpr double kNamesAndMargins = 7;
    // A window this wide has a mouse, and may scroll a larger table.
    constexpr double kDesktop = 60;
    const double cells = kCell * static_cast<double>(players);
    return fmt::format(
        ".cross{{--cells:{:.2f}rem}}@media(max-width:{:.2f}rem){{.crossing{{display:none}}}}\n",
        cells, std::min(kNamesAndMargins + cells, kDesktop));
}

std::string cross_table_html(std::span<const club::StandingRow> players,
                             std::span<const club::TableRow> tables) {
    const auto most = static_cast<std::size_t>(most_entrants(club::Format::round_robin));
    players = players.first(std::min(players.size(), most));
    std::map<std::pair<int, int>, const club::TableRow*> between;
    for (const club::TableRow& table : tables) {
        between.emplace(std::minmax(table.first.entrant, table.second.entrant), &table);
    }
    std::string html = R"(<div class="spread"><div class="card scroll fit" tabindex="0">)"
                       R"(<table class="cross"><thead><tr><th scope="col">Player</th>)";
    for (std::size_t i = 0; i < players.size(); ++i) {
        html += fmt::format(R"(<th scope="col" title="{}">{}</th>)", escaped_html(players[i].name),
                            i + 1);
    }
    html += "</tr></thead><tbody>\n";
    int number = 0;
    for (const club::StandingRow& player : players) {
        html += fmt::format(R"(<tr><th scope="row"><div><small>{}</small> {}</div></th>)", ++number,
                            name_html(player.name));
        for (const club::StandingRow& other : players) {
            const auto table = between.find(std::minmax(player.entrant, other.entrant));
            if (table != between.end()) {
                html += cross_cell(*table->second, player.entrant);
            } else {
                html += &player == &other ? R"(<td class="self"></td>)" : "<td></td>";
            }
        }
        html += "</tr>\n";
    }
    return html + "</tbody></table></div></div>\n";
}

RatingScale scale_for(const club::EventView& view) {
    constexpr double kStep = 10;
    RatingScale scale{club::kFirstRating - kStep, club::kFirstRating + kStep};
    for (const auto& [entrant, rating] : view.ratings) {
        for (const club::Rating::Point& point : rating.history) {
            scale.low = std::min(scale.low, club::bounded_rating(point.value));
            scale.high = std::max(scale.high, club::bounded_rating(point.value));
        }
    }
    return {std::floor(scale.low / kStep) * kStep, std::ceil(scale.high / kStep) * kStep};
}

std::string rating_graph_html(const club::Rating& rating, RatingScale scale) {
    if (rating.history.empty()) return "";
    const auto height = [&](double value) {
        return kGraphBottom - (club::bounded_rating(value) - scale.low) / (scale.high - scale.low) *
                                  (kGraphBottom - kGraphTop);
    };
    std::string html = fmt::format(R"(<svg class="graph {}" viewBox="0 0 260 90" role="img" )"
                                   R"(aria-label="From {:.0f} to {:.0f}">)",
                                   rating.value < club::kFirstRating ? "down" : "up",
                                   club::kFirstRating, club::bounded_rating(rating.value));
    const double par = height(club::kFirstRating);
    for (const double level : {scale.low, scale.high, club::kFirstRating}) {
        const bool is_par = level == club::kFirstRating;
        const double y = height(level);
        html += fmt::format(R"(<line{} x1="{}" x2="{}" y1="{:.1f}" y2="{:.1f}"/>)",
                            is_par ? R"( class="par")" : "", kGraphLeft, kGraphRight, y, y);
        // Two labels must not overlap.
        if (is_par || std::abs(y - par) > 10) {
            html += fmt::format(R"(<text y="{:.1f}">{:.0f}</text>)", y + 3.5, level);
        }
    }
    const std::size_t steps = std::min(rating.history.size(), kMostGraphSteps);
    html += fmt::format(R"(<polyline points="{},{:.1f})", kGraphLeft, par);
    for (std::size_t step = 1; step <= steps; ++step) {
        const double part = static_cast<double>(step) / static_cast<double>(steps);
        html += fmt::format(" {:.1f},{:.1f}", std::lerp(kGraphLeft, kGraphRight, part),
                            height(rating.history[step * rating.history.size() / steps - 1].value));
    }
    return html + fmt::format(R"("/><circle cx="{}" cy="{:.1f}" r="3"/></svg>)", kGraphRight,
                              height(rating.history.back().value));
}

}  // namespace ldb::render
