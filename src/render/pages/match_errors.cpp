#include "render/pages/match_errors.h"

#include "base/format.h"
#include "base/html_text.h"
#include "base/text.h"
#include "render/pages/board_svg.h"
#include "render/pages/match_parts.h"
#include "rules/ids.h"
#include "study/candidates.h"
#include "study/position_kind.h"

namespace ldb::render {
namespace {

constexpr std::size_t kCandidatesOnPage = 4;

std::string candidates_html(const std::vector<study::Candidate>& candidates,
                            const study::Candidate* made) {
    std::string html =
        "<table><thead><tr><th><th>Equity<th>Loses<th>Wins<th>Gam.<th>Gam'd<tbody>\n";
    std::size_t rank = 0;
    for (const study::Candidate& c : candidates) {
        if (++rank > kCandidatesOnPage && &c != made) continue;
        html += fmt::format(
            "<tr{}{}><th>{}<td>{:+.3f}<td>{:.3f}<td>{:.1f}%<td>{:.1f}%<td>{:.1f}%\n",
            &c == made ? " class=made" : "",
            c.after ? fmt::format(R"( data-hops="{}")", hops_of(c.play)) : "", escaped_html(c.name),
            c.equity, c.loss, 100 * c.wins, 100 * c.gammons, 100 * c.gammoned);
    }
    return html + "</table>";
}

std::string figure_html(const study::Slip& slip, const rules::Play& play,
                        const std::string& caption) {
    return fmt::format(
        "<figure>{}{}</figure>", caption.empty() ? "" : "<figcaption>" + caption + "</figcaption>",
        board_svg({slip.position, chooser_in(slip.position), play, rules::xgid(slip.position)}));
}

std::string question_in(const rules::Position& position) {
    return position.dice      ? "to play " + position.dice->spoken()
           : position.doubled ? "is doubled"
                              : "on roll";
}

}  // namespace

std::string ranking_html(const record::Match& match, rules::Side side,
                         const std::vector<study::Slip>& slips) {
    std::string items;
    for (const study::Slip& slip : slips) {
        const auto& dice = slip.position.dice;
        items += fmt::format(
            R"(<li><a href="#{}"><b class={}>{:.3f}</b> <span>{}{}</span> <small>game {}, move {}</small></a>)"
            "\n",
            step_name(slip), grade_of(slip), slip.judgement.loss, dice ? dice->digits() + ": " : "",
            escaped_html(slip.judgement.made), slip.game + 1,
            match.games[slip.game].moves[slip.move].number);
    }
    return fmt::format(
        "<div class=card><h3>{}</h3>\n{}</div>\n", player_html(match, side),
        slips.empty() ? "<p>No errors.</p>" : "<ol class=ranking>\n" + items + "</ol>");
}

std::string error_html(const record::Match& match, const study::Slip& slip) {
    const record::Move& move = match.games[slip.game].moves[slip.move];
    const rules::Position& position = slip.position;
    const engine::Judgement& judged = slip.judgement;
    const auto after = position.dice ? std::optional{move.board_after} : std::nullopt;
    const auto [candidates, verdict] = study::assess(position, after);
    const study::Candidate* best =
        study::find_candidate(candidates, study::board_after(position, judged.best), judged.best);
    const rules::Play best_play = best == nullptr ? rules::Play{} : best->play;
    const std::string made_label =
        fmt::format("{} <b>{}</b>", position.dice ? "Played" : "Chose", escaped_html(judged.made));
    const std::string best_label = fmt::format("Best <b>{}</b>", escaped_html(judged.best));
    std::string words;
    for (const std::string& line : verdict) words += "<p>" + escaped_html(line) + "</p>";
    const rules::Board board = position.board_of(move.side);
    return fmt::format(
        "<article class=card id={0}><div class=figures>{1}</div>\n"
        "<div data-about={0} data-best=\"{2}\"><h3>{3} {4}: <span class={5}>{6} of "
        "{7:.3f}</span></h3>\n"
        "<p class=legend><span class=played>{8}</span> <span class=best>{9}</span></p>\n{10}{11}"
        "<p class=note>Game {12}, move {13}; {14}. Pips "
        "{15}-{16}.<br><code>{17}</code></p></div></article>\n",
        step_name(slip),
        position.dice
            ? figure_html(slip, move.play, made_label) + figure_html(slip, best_play, best_label)
            : figure_html(slip, {}, ""),
        hops_of(best_play), player_html(match, move.side), question_in(position), grade_of(slip),
        judged.loss >= engine::kBlunder ? "a blunder" : "an error", judged.loss, made_label,
        best_label, words,
        candidates_html(candidates, study::find_candidate(candidates, after, judged.made)),
        slip.game + 1, move.number, name_of(study::kind_of(board)), board.mine.pips(),
        board.theirs.pips(), rules::xgid(position));
}

}  // namespace ldb::render
