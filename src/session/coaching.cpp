#include "session/coaching.h"

#include <algorithm>
#include <span>

#include "base/format.h"
#include "base/text.h"
#include "engine/player.h"
#include "engine/search.h"
#include "rules/notation.h"

namespace ldb::session {
namespace {

using engine::Judgement;
using rules::Position;

// Smaller losses are within the engine's own error.
constexpr double kError = 0.02;
// Tournament players speak of the error rate times this.
constexpr double kPerformanceScale = 500;
constexpr std::size_t kWorstShown = 5;
constexpr std::size_t kPlaysShown = 12;

std::string cube_action(const engine::CubeDecision& decision) {
    if (!decision.may_double) return "cannot double";
    if (decision.should_double()) return decision.should_take() ? "double, take" : "double, pass";
    return decision.should_take() ? "no double, take" : "too good to double, pass";
}

std::string describe_plays(const Position& position) {
    const auto plays = engine::rank_plays(position, {kUsualPlies});
    std::string text =
        fmt::format("Your points count down from 24 here.\n\n{:<28}{:>8}{:>8}{:>7}{:>9}{:>10}\n",
                    "Play", "Equity", "Loses", "Wins", "Gammons", "Gammoned");
    for (const engine::RankedPlay& ranked :
         std::span{plays}.first(std::min(plays.size(), kPlaysShown))) {
        const engine::Chances& c = ranked.chances;
        text += fmt::format("{:<28}{:>+8.3f}{:>8.3f}{:>6.1f}%{:>8.1f}%{:>9.1f}%\n",
                            notation(position.board, ranked.play), ranked.equity,
                            plays.front().equity - ranked.equity, 100 * c.win, 100 * c.win_gammon,
                            100 * c.lose_gammon);
    }
    return text;
}

struct Slip {
    double loss;
    std::string text;
};

std::vector<Slip> slips_of(const record::Match& match, const engine::Analysis& analysis,
                           rules::Side side) {
    std::vector<Slip> slips;
    for (std::size_t game = 0; game < analysis.games.size(); ++game) {
        for (std::size_t index = 0; index < analysis.games[game].size(); ++index) {
            const record::Move& move = match.games[game].moves[index];
            const engine::MoveAnalysis& judged = analysis.games[game][index];
            for (const auto* judgement : {&judged.cube, &judged.checker}) {
                if (move.side != side || !*judgement || (*judgement)->loss < kError) continue;
                const auto& [loss, best, made] = **judgement;
                const std::string dice =
                    judgement == &judged.checker ? move.before.dice.value().digits() + ": " : "";
                slips.push_back({loss, fmt::format("  {:.3f}  game {}, move {}: {}{}; best is {}\n",
                                                   loss, game + 1, move.number, dice, made, best)});
            }
        }
    }
    std::ranges::stable_sort(slips, std::greater{}, &Slip::loss);
    slips.resize(std::min(slips.size(), kWorstShown));
    return slips;
}

}  // namespace

std::string describe_cube(const Position& position, int plies) {
    const engine::CubeDecision decision = engine::decide_cube(position, plies);
    std::string text = fmt::format("{}\nno double\t{:+.4f}\n", capitalized(cube_action(decision)),
                                   decision.no_double);
    if (decision.may_double) {
        text += fmt::format("after a take\t{:+.4f}\nafter a pass\t{:+.4f}\n", decision.double_take,
                            decision.double_pass);
    }
    const engine::Chances& c = decision.chances;
    return text + fmt::format("cubeless\t{:+.4f}\n", engine::cubeless_equity(position, plies)) +
           fmt::format(
               "wins {:.1f}% (gammon {:.1f}%, backgammon {:.1f}%), loses {:.1f}% ({:.1f}%, "
               "{:.1f}%)\n",
               100 * c.win, 100 * c.win_gammon, 100 * c.win_backgammon, 100 * (1 - c.win),
               100 * c.lose_gammon, 100 * c.lose_backgammon);
}

Advice advise(const Position& position) {
    if (position.resignation) {
        return {engine::accepts_resignation(position) ? "Hint: accept."
                                                      : "Hint: decline; playing on is worth more."};
    }
    if (position.dice) {
        const auto plays = engine::rank_plays(position, {kUsualPlies});
        if (plays.empty()) return {"There is no legal play."};
        return {fmt::format(
                    "Hint: as on the board, which wins {:.0f}%. Send, Reset, or g for other plays.",
                    100 * plays[0].chances.win),
                plays[0].play};
    }
    const engine::CubeDecision decision = engine::decide_cube(position, kUsualPlies);
    if (position.doubled) {
        return {fmt::format(
            "Hint: {}. You win {:.0f}% of the games from here. g again for the figures.",
            decision.should_take() ? "accept" : "decline", 100 * (1 - decision.chances.win))};
    }
    return {
        fmt::format("Hint: {}. You win {:.0f}% of the games from here. g again for the figures.",
                    decision.should_double() ? "double" : "roll", 100 * decision.chances.win)};
}

std::string explain_advice(const Position& position) {
    if (position.dice && !position.resignation) return describe_plays(position);
    return std::string{position.doubled || position.resignation ? "For the computer" : "For you"} +
           ", before the roll:\n\n" + replace_all(describe_cube(position, kUsualPlies), "\t", ": ");
}

Verdict verdict_on(const engine::MoveAnalysis& analysis) {
    std::vector<std::string> sentences;
    double worst = 0;
    for (const std::optional<Judgement>& judgement : {analysis.cube, analysis.checker}) {
        if (!judgement) continue;
        worst = std::max(worst, judgement->loss);
        sentences.push_back(judgement->best == judgement->made
                                ? fmt::format("Best: {}, as played.", judgement->best)
                                : fmt::format("Best: {}; {} loses {:.3f}.", judgement->best,
                                              judgement->made, judgement->loss));
    }
    using enum Verdict::Grade;
    return {worst >= engine::kBlunder ? blunder
            : worst >= kError         ? error
                                      : sound,
            join(sentences, " "), analysis.first_wins};
}

std::string describe_analysis(const record::Match& match, const engine::Analysis& analysis) {
    std::string text;
    for (const rules::Side side : rules::kSides) {
        const engine::PlayerSummary& player = analysis.players[side];
        text += fmt::format(
            "{}: {}\n  Error rate {:.4f} a decision (PR {:.1f}). Luck {:+.3f}.\n  Lost {:.3f} in "
            "{}, and "
            "{:.3f} in {}.\n",
            match.players[side], player.rating(), player.error_rate(),
            kPerformanceScale * player.error_rate(), player.luck, player.checker_loss,
            count_of(player.checker_decisions, "play"), player.cube_loss,
            count_of(player.cube_decisions, "cube decision"));
        const std::vector<Slip> slips = slips_of(match, analysis, side);
        if (!slips.empty()) text += "  Worst decisions:\n";
        for (const Slip& slip : slips) text += slip.text;
        text += '\n';
    }
    return text + "Losses and luck are in points of a game with the cube on 1.";
}

std::string advise_on_beaver(const rules::Position& position) {
    return engine::takes_beaver(position, engine::Level::expert) ? "Take the beaver."
                                                                 : "Pass the beaver.";
}

}  // namespace ldb::session
