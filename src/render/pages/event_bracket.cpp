#include "render/pages/event_bracket.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "render/pages/event_parts.h"
#include "words/game/standings.h"

namespace ldb::render {
namespace {

// Each table has a row of its own, between the two that feed it and a step to their right. So the
// tree keeps its shape, and nine rounds are no wider than three.
constexpr std::string_view kFoldedBracketStyle = R"css(
.bracket{--step:min(3rem,24vw/var(--steps));display:grid;grid:auto-flow 5rem/minmax(0,1fr);
width:auto;max-width:32rem;min-width:0;left:0;transform:none}
.bracket section{display:contents}
.slot{grid-area:var(--row)/1;padding:0;
margin:0 calc((var(--steps) - var(--round))*var(--step)) 0 calc(var(--round)*var(--step))}
.slot:before{display:none}
.slot:after{right:calc(var(--step)/-2);width:calc(var(--step)/2);height:calc(var(--reach)*5rem)}
.slot:nth-of-type(even):after{top:auto;bottom:50%}
)css";

}  // namespace

Bracket::Bracket(const club::Event& event, std::span<const club::TableRow> tables)
    : event_{event}, tables_{tables}, roster_{event} {
    if (event.format == club::Format::knockout) rounds_ = schedule_of(event.format, roster_);
}

const club::Fixture& Bracket::at(Spot spot) const {
    return rounds_[spot.round][spot.index];
}

const club::TableRow* Bracket::table_at(Spot spot) const {
    const club::Meeting* meeting = at(spot).meeting;
    if (meeting == nullptr) return nullptr;
    // There is a row for each meeting, in the same order.
    return &tables_[static_cast<std::size_t>(meeting - roster_.meetings().data())];
}

std::string Bracket::name_of(std::size_t round) const {
    std::string name = words::describe_round(club::Format::knockout, static_cast<int>(round) + 1,
                                             static_cast<int>(rounds_.size()));
    // It is one table of the semi-finals.
    if (name.ends_with('s')) name.pop_back();
    return name;
}

std::vector<club::Player> Bracket::contenders(Spot spot) const {
    const club::Fixture& fixture = at(spot);
    if (fixture.is_over()) {
        const auto winner = fixture.winner();
        return winner ? std::vector{*winner} : std::vector<club::Player>{};
    }
    if (fixture.first && fixture.second) return {*fixture.first, *fixture.second};
    std::vector<club::Player> players = contenders({spot.round - 1, 2 * spot.index});
    const std::vector<club::Player> others = contenders({spot.round - 1, 2 * spot.index + 1});
    players.insert(players.end(), others.begin(), others.end());
    return players;
}

std::string Bracket::contenders_html(Spot spot, std::size_t most_named) const {
    const std::vector<club::Player> players = contenders(spot);
    if (players.empty()) return "a bye";
    if (players.size() > most_named) return fmt::format("one of {} players", players.size());
    std::vector<std::string> links;
    links.reserve(players.size());
    for (const club::Player player : players) links.push_back(link_html(player));
    return join_choices(links);
}

std::string Bracket::link_html(club::Player player) const {
    return player_link_html(roster_[player].number, roster_[player].name);
}

std::string Bracket::side_html(Spot spot, std::size_t side) const {
    const club::Fixture& fixture = at(spot);
    const std::optional<club::Player> player = side == 0 ? fixture.first : fixture.second;
    if (!player && fixture.is_bye)
        return seat_html("empty", fixture.first ? "<small></small> has a bye" : "nobody", "");
    if (!player)
        return seat_html("empty", contenders_html({spot.round - 1, 2 * spot.index + side}, 2), "");
    const std::string label = fmt::format("<small>{}</small> {}", *player + 1, link_html(*player));
    const club::TableRow* table = table_at(spot);
    if (table == nullptr) return seat_html("", label, "");
    const club::TableRow::Seat& seat =
        table->first.entrant == roster_[*player].number ? table->first : table->second;
    const std::string score = table->has_score ? std::to_string(seat.score) : "";
    if (!table->decision) return seat_html("open", label, score);
    const bool has_letter = !is_played_out(*table->decision) && !table->is_void();
    return seat.has_won ? seat_html("won", label, has_letter ? "W" : score)
                        : seat_html("lost", label, has_letter ? "L" : score);
}

std::string Bracket::slot_html(Spot spot) const {
    std::string caption = name_of(spot.round);
    if (const club::TableRow* table = table_at(spot)) {
        if (!table->decision) {
            caption +=
                fmt::format(R"( · <span class="playing">{}</span>)", state_of_open_table(event_));
        } else if (const std::string_view how = words::describe_ending(*table); !how.empty()) {
            caption += fmt::format(" · {}", how);
        }
    }
    return fmt::format(R"(<div class="slot"{} style="--row:{}"><div class="table">)"
                       "<small>{}</small>{}{}</div></div>\n",
                       spot.round + 1 == rounds_.size() ? R"( id="final")" : "",
                       (2 * spot.index + 1) << spot.round, caption, side_html(spot, 0),
                       side_html(spot, 1));
}

std::string Bracket::html() const {
    if (rounds_.empty()) return "";
    std::string html =
        fmt::format(R"(<div class="bracket spread" style="--steps:{}">)", rounds_.size() - 1);
    for (std::size_t round = 0; round < rounds_.size(); ++round) {
        html += fmt::format("<section style=\"--round:{};--reach:{}\">\n", round, 1U << round);
        for (std::size_t index = 0; index < rounds_[round].size(); ++index)
            html += slot_html({round, index});
        html += "</section>";
    }
    return html + "</div>\n";
}

std::string Bracket::style() const {
    // A lone final needs no folding.
    if (rounds_.size() < 2) return "";
    constexpr std::size_t kNarrowestRound = 12;
    return fmt::format("@media(max-width:{}rem){{{}}}\n", kNarrowestRound * rounds_.size() + 3,
                       kFoldedBracketStyle);
}

std::string Bracket::way_html(int entrant) const {
    const auto player = roster_.find(entrant);
    if (!player || rounds_.empty()) return "";
    const auto is_seated = [&](const club::Fixture& fixture) {
        return fixture.first == player || fixture.second == player;
    };
    const auto start =
        static_cast<std::size_t>(std::ranges::find_if(rounds_[0], is_seated) - rounds_[0].begin());
    if (start == rounds_[0].size()) return "";
    std::string html;
    for (std::size_t round = 0; round < rounds_.size(); ++round) {
        const Spot spot{round, start >> round};
        const club::Fixture& fixture = at(spot);
        const auto add = [&](const std::string& whom) {
            html +=
                seat_html("empty", fmt::format("<small>{}</small> {}", name_of(round), whom), "");
        };
        if (const club::TableRow* table = table_at(spot)) {
            html += opponent_html(*table, entrant, event_, name_of(round));
        } else if (fixture.is_bye) {
            add("a bye");
        } else if (event_.is_closed || roster_[*player].has_withdrawn) {
            break;
        } else if (round == 0) {
            add(link_html(*(fixture.first == player ? fixture.second : fixture.first)));
        } else {
            add(contenders_html({round - 1, (start >> (round - 1)) ^ 1U}, 4));
        }
        if (fixture.is_over() && fixture.winner() != player) break;
    }
    return html;
}

std::string Bracket::byes_html(int round) const {
    if (round < 1 || round > std::ssize(rounds_)) return "";
    std::vector<std::string> names;
    for (const club::Fixture& fixture : rounds_[static_cast<std::size_t>(round - 1)]) {
        if (fixture.is_bye && fixture.first)
            names.push_back(name_html(roster_[*fixture.first].name));
    }
    if (names.empty()) return "";
    return fmt::format("<p>{} for {}.</p>\n", names.size() == 1 ? "A bye" : "Byes",
                       join(names, ", "));
}

}  // namespace ldb::render
