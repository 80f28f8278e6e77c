#include "render/pages/match_page.h"

#include <algorithm>

#include "base/format.h"
#include "base/html_text.h"
#include "base/text.h"
#include "render/link/match_frame.h"
#include "render/pages/match_errors.h"
#include "render/pages/match_games.h"
#include "render/pages/match_parts.h"
#include "study/progress.h"
#include "words/game/terms.h"

namespace ldb::render {
namespace {

using rules::Side;
using study::Slip;

std::string pr_text(const engine::PlayerSummary& tally) {
    return tally.decisions() == 0 ? "-" : fmt::format("{:.1f}", tally.pr());
}

std::string totals_html(const record::Match& match, const engine::Analysis& analysis,
                        const rules::BySide<std::vector<Slip>>& slips) {
    std::string rows;
    const auto add = [&](std::string_view label, auto figure) {
        rows += fmt::format("<tr><th>{}<td>{}<td>{}\n", label, figure(Side::first),
                            figure(Side::second));
    };
    const auto count_from = [&](double loss) {
        return [&slips, loss](Side side) {
            return std::ranges::count_if(
                slips[side], [&](const Slip& slip) { return slip.judgement.loss >= loss; });
        };
    };
    add("Points", [&](Side side) { return record::final_score(match)[side]; });
    add("PR", [&](Side side) { return "<b>" + pr_text(analysis.players[side]) + "</b>"; });
    add("Rating", [&](Side side) { return analysis.players[side].rating(); });
    add("Checker PR",
        [&](Side side) { return pr_text(study::checker_part(analysis.players[side])); });
    add("Cube PR", [&](Side side) { return pr_text(study::cube_part(analysis.players[side])); });
    add("Decisions", [&](Side side) { return analysis.players[side].decisions(); });
    add("Errors", count_from(engine::kError));
    add("Blunders", count_from(engine::kBlunder));
    add("Luck", [&](Side side) { return fmt::format("{:+.2f}", analysis.players[side].luck); });
    if (result_without_luck(match, analysis, Side::first)) {
        add("Result without luck", [&](Side side) {
            const double result = result_without_luck(match, analysis, side).value();
            return match.rules.match_length > 0 ? fmt::format("{:.1f}%", 100 * result)
                                                : fmt::format("{:+.2f}", result);
        });
    }
    return fmt::format(
        "<div class=card><table><thead><tr><th><th>{}<th>{}<tbody>\n{}</table></div>\n",
        player_html(match, Side::first), player_html(match, Side::second), rows);
}

// A player's points and PR, and the way to their worst decision.
std::string player_tile_html(const record::Match& match, const engine::PlayerSummary& summary,
                             Side side, const std::vector<Slip>& slips) {
    return fmt::format("<div class=player><p>{}</p><p><b>{}</b> <span>PR {}</span></p>{}</div>\n",
                       player_html(match, side),
                       count_of(record::final_score(match)[side], "point"), pr_text(summary),
                       slips.empty()
                           ? ""
                           : fmt::format(R"(<a class=worst href="#{}">Worst {}: {:.3f}</a>)",
                                         step_name(slips.front()), grade_of(slips.front()),
                                         slips.front().judgement.loss));
}

std::string footer_html() {
    return fmt::format(
        "<footer>An error loses {} of a point or more, and a blunder {}. PR is 500 times the mean "
        "loss of a decision, or 750 times in a 1-point match, so lower is better. Each graph shows "
        "Red's chance of winning the game, with a dot for each error. Gam. is a gammon won, and "
        "Gam'd one lost. Analyzed by ldb.</footer>\n",
        engine::kError, engine::kBlunder);
}

}  // namespace

std::optional<std::string> match_page(const record::Match& match, const engine::Analysis& analysis,
                                      const engine::AnalysisProgress& progress) {
    rules::BySide<std::vector<Slip>> slips;
    std::vector<Slip> all;
    std::string tiles;
    std::string rankings;
    for (const Side side : rules::kSides) {
        slips[side] = study::slips_in(match, analysis, side);
        put_worst_first(slips[side]);
        all.insert(all.end(), slips[side].begin(), slips[side].end());
        tiles += player_tile_html(match, analysis.players[side], side, slips[side]);
        rankings += ranking_html(match, side, slips[side]);
    }
    std::string errors;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (progress && !progress(static_cast<int>(index), static_cast<int>(all.size())))
            return std::nullopt;
        errors += error_html(match, all[index]);
    }
    std::string games;
    for (std::size_t game = 0; game < analysis.games.size(); ++game)
        games += game_html(match, game, analysis.games[game]);
    const std::string title =
        escaped_html(match.players.first) + " and " + escaped_html(match.players.second);
    std::vector<std::string> facts{capitalized(words::describe(match.rules)), match.event,
                                   match.date};
    std::erase(facts, "");
    return in_match_frame(
        title,
        fmt::format("<header><h1>{}</h1><p>{}</p>\n<div id=players "
                    "data-length={}>\n{}</div></header>\n<main>\n"
                    "<h2>Totals</h2>\n{}<h2>Errors, worst first</h2>\n<div "
                    "class=pair>\n{}</div>\n<div id=errors>\n{}</div>\n"
                    "<div id=games><h2>Games</h2>\n{}</div>\n</main>\n{}",
                    title, escaped_html(join(facts, " · ")), match.rules.match_length, tiles,
                    totals_html(match, analysis, slips), rankings, errors, games, footer_html()));
}

bool is_match_page(std::string_view text) {
    // Version 2 named no generator.
    return text.starts_with("<!doctype html>\n<html lang=en><meta charset=utf-8>\n") &&
           (contains(text, "\n<meta name=generator content=ldb>\n") ||
            text.ends_with(" Analyzed by ldb.</footer>\n</html>\n"));
}

}  // namespace ldb::render
