#include "render/pages/match_page.h"

#include <algorithm>

#include "base/format.h"
#include "base/html_text.h"
#include "base/text.h"
#include "render/pages/board_svg.h"
#include "render/pages/match_page_style.h"
#include "rules/ids.h"
#include "study/analyses.h"
#include "study/candidates.h"
#include "study/position_kind.h"
#include "study/progress.h"
#include "words/game/moves.h"
#include "words/game/terms.h"

namespace ldb::render {
namespace {

using rules::Side;
using study::Slip;

constexpr std::size_t kCandidatesOnPage = 4;

// With a checker of their colour.
std::string player_html(const record::Match& match, Side side) {
    return fmt::format("<i{}></i><bdi>{}</bdi>", side == Side::first ? "" : " class=second",
                       escaped_html(match.players[side]));
}

std::string anchor_of(const Slip& slip) {
    return fmt::format("g{}m{}{}", slip.game + 1, slip.move + 1, slip.position.dice ? "" : "c");
}

std::string pr_text(const engine::PlayerSummary& tally) {
    return tally.decisions() == 0 ? "-" : fmt::format("{:.1f}", tally.pr());
}

std::string totals_html(const record::Match& match, const engine::Analysis& analysis,
                        const std::vector<Slip>& slips) {
    std::string rows;
    const auto add = [&](std::string_view label, auto figure) {
        rows += fmt::format("<tr><th>{}<td>{}<td>{}\n", label, figure(Side::first),
                            figure(Side::second));
    };
    const auto count_from = [&](double loss) {
        return [&slips, loss](Side side) {
            return std::ranges::count_if(slips, [&](const Slip& slip) {
                return chooser_in(slip.position) == side && slip.judgement.loss >= loss;
            });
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
    return fmt::format(
        "<div class=card><table><thead><tr><th><th>{}<th>{}<tbody>\n{}</table></div>\n",
        player_html(match, Side::first), player_html(match, Side::second), rows);
}

// Red fills the graph from below, as far as its chance of winning. A dot leads to each error.
std::string graph_html(const engine::GameAnalysis& moves, const std::vector<Slip>& slips) {
    const auto x_of = [&](std::size_t move) {
        return 100.0 * static_cast<double>(move + 1) / static_cast<double>(moves.size());
    };
    const auto y_of = [&](std::size_t move) { return 100 * (1 - moves[move].first_wins); };
    std::string path = "M0 100V50";
    for (std::size_t move = 0; move < moves.size(); ++move)
        path += fmt::format("L{:.1f} {:.1f}", x_of(move), y_of(move));
    std::string dots;
    for (const Slip& slip : slips) {
        dots += fmt::format(
            R"(<a href="#{}"><circle cx="{:.1f}%" cy="{:.1f}%" r="{}" fill="#26303a" stroke="#fff"><title>{} loses {:.3f}</title></circle></a>)",
            anchor_of(slip), x_of(slip.move), y_of(slip.move),
            slip.judgement.loss >= engine::kBlunder ? 7 : 4, escaped_html(slip.judgement.made),
            slip.judgement.loss);
    }
    return fmt::format(
        R"(<svg class=graph role=img aria-label="Winning chances"><svg viewBox="0 0 100 100" preserveAspectRatio=none>)"
        R"(<path d="{}V100z" fill="#ee5a4f"/><path d="M0 50H100" stroke="#0005" vector-effect=non-scaling-stroke /></svg>{}</svg>)",
        path, dots);
}

std::string candidates_html(const std::vector<study::Candidate>& candidates,
                            const study::Candidate* made) {
    std::string html =
        "<table><thead><tr><th><th>Equity<th>Loses<th>Wins<th>Gam.<th>Gam'd<tbody>\n";
    std::size_t rank = 0;
    for (const study::Candidate& c : candidates) {
        if (++rank > kCandidatesOnPage && &c != made) continue;
        html += fmt::format("<tr{}><th>{}<td>{:+.3f}<td>{:.3f}<td>{:.1f}%<td>{:.1f}%<td>{:.1f}%\n",
                            &c == made ? " class=made" : "", escaped_html(c.name), c.equity, c.loss,
                            100 * c.wins, 100 * c.gammons, 100 * c.gammoned);
    }
    return html + "</table>";
}

std::string error_html(const record::Match& match, const Slip& slip) {
    const record::Move& move = match.games[slip.game].moves[slip.move];
    const rules::Position& position = slip.position;
    const auto after = position.dice ? std::optional{move.board_after} : std::nullopt;
    const std::vector<study::Candidate> candidates = study::candidates_in(position, after);
    Diagram diagram{position, move.side, {}, rules::xgid(position)};
    if (position.dice) {
        if (const auto best =
                rules::parse_play(position.board, *position.dice, slip.judgement.best))
            diagram.arrows = *best;
    }
    const rules::Board board = position.board_of(move.side);
    return fmt::format(
        "<article class=card id={}>{}<div><h3>{} {}</h3>\n<p>{} <b>{}</b>: {}, which loses {:.3f}. "
        "Best is <b>{}</b>.</p>\n{}"
        "<p class=note>Move {}, {}. Pips {}-{}.<br>{}</p></div></article>\n",
        anchor_of(slip), board_svg(diagram), player_html(match, move.side),
        position.dice      ? "to play " + position.dice->spoken()
        : position.doubled ? "is doubled"
                           : "on roll",
        position.dice ? "Played" : "Chose", escaped_html(slip.judgement.made),
        slip.judgement.loss >= engine::kBlunder ? "<b class=blunder>a blunder</b>" : "an error",
        slip.judgement.loss, escaped_html(slip.judgement.best),
        candidates_html(candidates, study::find_candidate(candidates, after, slip.judgement.made)),
        move.number, name_of(study::kind_of(board)), board.mine.pips(), board.theirs.pips(),
        rules::xgid(position));
}

std::string comments_html(const record::Match& match, const record::Game& game) {
    std::string html;
    for (const record::Move& move : game.moves) {
        for (const auto& [author, text] : move.comments) {
            html += fmt::format("<p><span class=note>Move {}</span> <b>{}:</b> <bdi>{}</bdi></p>\n",
                                move.number, author ? player_html(match, *author) : "Note",
                                escaped_html(text));
        }
    }
    return html.empty() ? "" : "<div class=card><h3>Comments</h3>\n" + html + "</div>\n";
}

std::string game_heading(const record::Match& match, std::size_t index) {
    const record::Game& game = match.games[index];
    return fmt::format("<h2>Game {}</h2><p>From {}-{}. {}</p>\n", index + 1, game.start.score.first,
                       game.start.score.second,
                       game.outcome ? escaped_html(words::narrate(
                                          *game.outcome, match.players[game.outcome->winner]))
                                    : "It is unfinished.");
}

std::string page_around(const record::Match& match, const std::string& body) {
    const std::string title =
        escaped_html(match.players.first) + " and " + escaped_html(match.players.second);
    std::vector<std::string> facts{capitalized(words::describe(match.rules)), match.event,
                                   match.date};
    std::erase(facts, "");
    return fmt::format(
        "<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
        "<meta name=generator content=ldb>\n"
        "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n"
        "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src "
        "'unsafe-inline'\">\n"
        "<title>{0}</title>\n<style>{1}</style>\n<header><h1>{0}</h1><p>{2}</p></"
        "header>\n<main>\n{3}</main>\n"
        "<footer>Each graph shows Red's chance of winning the game, with a dot for each error. "
        "Arrows show the best play. "
        "An error loses {4} of a point or more, and a blunder {5}. PR is 500 times the mean loss "
        "of a decision, so lower is better. "
        "Gam. is a gammon won, and Gam'd one lost. Analyzed by ldb.</footer>\n</html>\n",
        title, kMatchPageStyle, escaped_html(join(facts, " · ")), body, engine::kError,
        engine::kBlunder);
}

}  // namespace

std::optional<std::string> match_page(const record::Match& match, const engine::Analysis& analysis,
                                      const engine::AnalysisProgress& progress) {
    std::vector<Slip> slips = study::slips_in(match, analysis, Side::first);
    for (Slip& slip : study::slips_in(match, analysis, Side::second))
        slips.push_back(std::move(slip));
    std::ranges::stable_sort(slips, {}, [](const Slip& slip) {
        return std::pair{slip.game, slip.move};
    });
    std::string body = totals_html(match, analysis, slips);
    auto first = slips.begin();
    for (std::size_t game = 0; game < analysis.games.size(); ++game) {
        const auto end =
            std::find_if(first, slips.end(), [&](const Slip& slip) { return slip.game > game; });
        body += game_heading(match, game);
        if (!analysis.games[game].empty())
            body +=
                "<div class=card>" + graph_html(analysis.games[game], {first, end}) + "</div>\n";
        for (; first != end; ++first) {
            if (progress &&
                !progress(static_cast<int>(first - slips.begin()), static_cast<int>(slips.size())))
                return std::nullopt;
            body += error_html(match, *first);
        }
        body += comments_html(match, match.games[game]);
    }
    return page_around(match, body);
}

bool is_match_page(std::string_view text) {
    // Version 2 named no generator.
    return text.starts_with("<!doctype html>\n<html lang=en><meta charset=utf-8>\n") &&
           (contains(text, "\n<meta name=generator content=ldb>\n") ||
            text.ends_with(" Analyzed by ldb.</footer>\n</html>\n"));
}

}  // namespace ldb::render
