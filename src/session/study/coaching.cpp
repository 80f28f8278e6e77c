#include "session/study/coaching.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "engine/player/player.h"
#include "engine/search/search.h"
#include "study/analyses.h"
#include "study/verdict.h"

namespace ldb::session {
namespace {

using engine::Judgement;
using rules::Position;

constexpr std::size_t kWorstShown = 5;

std::string describe_worst(const record::Match& match, std::vector<study::Slip> slips) {
    study::put_worst_first(slips);
    slips.resize(std::min(slips.size(), kWorstShown));
    std::string text = slips.empty() ? "" : "  Worst decisions:\n";
    for (const auto& [game, move, position, judgement] : slips) {
        text += fmt::format("  {:.3f}  game {}, move {}: {}{}; best is {}\n", judgement.loss,
                            game + 1, match.games[game].moves[move].number,
                            position.dice ? position.dice->digits() + ": " : "", judgement.made,
                            judgement.best);
        if (judgement.equities)
            text += fmt::format("         {}\n", study::verdict_with_equities(*judgement.equities));
    }
    return text;
}

std::string describe_result(const record::Match& match, const engine::Analysis& analysis) {
    const auto result = result_without_luck(match, analysis, rules::Side::first);
    if (!result) return "";
    const auto& [first, second] = match.players;
    if (match.rules.match_length > 0) {
        return fmt::format("With luck taken off, the match goes {:.1f}% to {} and {:.1f}% to {}.\n",
                           100 * *result, first, 100 * (1 - *result), second);
    }
    return fmt::format("With luck taken off, {} wins by {:.2f} points.\n",
                       *result < 0 ? second : first, std::abs(*result));
}

}  // namespace

std::string describe_cube(const Position& position, const engine::CubeDecision& decision,
                          double cubeless) {
    if (position.redouble != rules::Redouble::none) {
        const study::RedoubleAnswer answer = study::answer_to_redouble(position, decision);
        return fmt::format("{} the {}\nafter a take\t{:+.4f}\nafter a pass\t{:+.4f}\n",
                           capitalized(answer.action()),
                           position.redouble == rules::Redouble::beaver ? "beaver" : "raccoon",
                           answer.take, answer.pass);
    }
    std::string text = fmt::format("{}\nno double\t{:+.4f}\n",
                                   capitalized(study::verdict_on(decision)), decision.no_double);
    if (decision.rights.may_double) {
        text += fmt::format("after a take\t{:+.4f}\nafter a pass\t{:+.4f}\n", decision.double_take,
                            decision.double_pass());
        if (const auto beavered = decision.double_beaver())
            text += fmt::format("after a beaver\t{:+.4f}\n", *beavered);
    }
    std::string stakes;
    for (const std::string& line : study::stakes_in_words(position, decision))
        stakes += line + '\n';
    const engine::Chances& c = decision.chances;
    return text + fmt::format("cubeless\t{:+.4f}\n", cubeless) +
           fmt::format(
               "wins {:.1f}% (gammon {:.1f}%, backgammon {:.1f}%), loses {:.1f}% ({:.1f}%, "
               "{:.1f}%)\n",
               100 * c.win, 100 * c.win_gammon, 100 * c.win_backgammon, 100 * (1 - c.win),
               100 * c.lose_gammon, 100 * c.lose_backgammon) +
           stakes;
}

Advice advise(const Position& position, const ScreenWords& words) {
    if (position.resignation) {
        return {engine::accepts_resignation(position) ? "Hint: accept."
                                                      : "Hint: decline; playing on is worth more."};
    }
    if (position.dice) {
        const auto plays = engine::rank_plays(position, {study::kUsualPlies});
        if (plays.empty()) return {"There is no legal play."};
        return {fmt::format("Hint: as on the board, which wins {:.0f}%. {}, or g for other plays.",
                            100 * plays[0].chances.win, words.how_to_send),
                plays[0].play};
    }
    const engine::CubeDecision decision = engine::decide_cube(position, study::kUsualPlies);
    if (position.doubled) {
        return {fmt::format(
            "Hint: {}. You win {:.0f}% of the games from here. g again for the figures.",
            decision.should_beaver() ? "type :beaver"
                                     : lower(decision.should_take() ? words.take : words.pass),
            100 * (1 - decision.chances.win))};
    }
    return {
        fmt::format("Hint: {}. You win {:.0f}% of the games from here. g again for the figures.",
                    decision.should_double()                                ? "double"
                    : decision.rights.may_double && !decision.should_take() ? "too good; roll"
                                                                            : "roll",
                    100 * decision.chances.win)};
}

study::Opinion opinion_on(const engine::MoveAnalysis& analysis) {
    std::vector<std::string> sentences;
    double worst = 0;
    for (const std::optional<Judgement>& judgement : {analysis.cube, analysis.checker}) {
        if (!judgement) continue;
        worst = std::max(worst, judgement->loss);
        sentences.push_back(judgement->best == judgement->made
                                ? fmt::format("Best: {}, as played.", judgement->best)
                                : fmt::format("Best: {}; {} loses {:.3f}.", judgement->best,
                                              judgement->made, judgement->loss));
        if (judgement->equities)
            sentences.push_back(study::verdict_with_equities(*judgement->equities));
    }
    using enum study::Opinion::Grade;
    return {worst >= engine::kBlunder ? blunder
            : worst >= engine::kError ? error
                                      : sound,
            join(sentences, " "), analysis.first_wins,
            analysis.cube && analysis.cube->loss == worst && worst >= engine::kError};
}

std::string describe_analysis(const record::Match& match, const engine::Analysis& analysis) {
    std::string text;
    for (const rules::Side side : rules::kSides) {
        const engine::PlayerSummary& player = analysis.players[side];
        text += fmt::format(
            "{}: {}\n  Error rate {:.4f} a decision (PR {:.1f}). Luck {:+.3f}.\n  Lost {:.3f} in "
            "{}, and "
            "{:.3f} in {}.\n",
            match.players[side], player.rating(), player.error_rate(), player.pr(), player.luck,
            player.checker_loss, count_of(player.checker_decisions, "play"), player.cube_loss,
            count_of(player.cube_decisions, "cube decision"));
        text += describe_worst(match, study::slips_in(match, analysis, side)) + '\n';
    }
    return text + describe_result(match, analysis) +
           "Losses and luck are in points of a game with the cube on 1.";
}

std::string advise_on_beaver(const rules::Position& position) {
    return engine::takes_beaver(position, engine::Level::expert) ? "Take the beaver."
                                                                 : "Pass the beaver.";
}

}  // namespace ldb::session
