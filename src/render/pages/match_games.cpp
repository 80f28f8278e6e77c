#include "render/pages/match_games.h"

#include <algorithm>

#include "base/format.h"
#include "base/html_text.h"
#include "base/text.h"
#include "render/pages/match_parts.h"
#include "words/game/moves.h"

namespace ldb::render {
namespace {

// Red fills the graph from below, as far as its chance of winning. A dot leads to each error.
std::string graph_html(const engine::GameAnalysis& moves, const std::vector<study::Slip>& slips) {
    const auto x_of = [&](std::size_t move) {
        return 100.0 * static_cast<double>(move + 1) / static_cast<double>(moves.size());
    };
    const auto y_of = [&](std::size_t move) { return 100 * (1 - moves[move].first_wins); };
    std::string path = "M0 100V50";
    for (std::size_t move = 0; move < moves.size(); ++move)
        path += fmt::format("L{:.1f} {:.1f}", x_of(move), y_of(move));
    std::string dots;
    for (const study::Slip& slip : slips) {
        dots += fmt::format(
            R"(<a href="#{}"><circle cx="{:.1f}%" cy="{:.1f}%" r="{}" fill="#26303a" stroke="#fff"><title>{} loses {:.3f}</title></circle></a>)",
            step_name(slip), x_of(slip.move), y_of(slip.move),
            slip.judgement.loss >= engine::kBlunder ? 7 : 4, escaped_html(slip.judgement.made),
            slip.judgement.loss);
    }
    return fmt::format(
        R"(<svg class=graph role=img aria-label="Winning chances"><svg viewBox="0 0 100 100" preserveAspectRatio=none>)"
        R"(<path d="{}V100z" fill="#ee5a4f"/><path d="M0 50H100" stroke="#0005" vector-effect=non-scaling-stroke /></svg>{}</svg>)",
        path, dots);
}

// One line of the list, with the position before it.
struct ListedStep {
    std::string name;
    rules::Position position;
    // Of its line on the score sheet; 0 for the result.
    int number = 0;
    rules::Side side = rules::Side::first;
    std::string text;
    std::string story;
    rules::Play play;
};

// A letter for the count on each place, from the tray to the bar, for one side and then the other.
std::string checker_letters(const rules::Position& position) {
    std::string letters;
    for (const rules::Side side : rules::kSides) {
        const rules::Checkers checkers = position.board_of(side).mine;
        for (const std::uint8_t count : checkers.counts())
            letters += static_cast<char>('a' + count);
    }
    return letters;
}

// review/steps.js reads it.
std::string step_html(const ListedStep& step, const std::vector<study::Slip>& slips) {
    const rules::Position& at = step.position;
    const auto slip = std::ranges::find_if(
        slips, [&](const study::Slip& one) { return step_name(one) == step.name; });
    const std::string cube =
        at.doubled ? fmt::format("{} offered", 2 * at.cube.value)
        : at.crawford == rules::Crawford::during
            ? ""
            : fmt::format(
                  "{} {}", at.cube.value,
                  at.cube.owner ? std::to_string(static_cast<int>(*at.cube.owner)) : "centre");
    return fmt::format(
        R"(<li class="{}" data-step={} data-side={} data-board={} data-dice="{}" data-cube="{}" data-hops="{}" data-story="{}"><small>{}</small> {}{}</li>)"
        "\n",
        step.number == 0                  ? "result"
        : step.side == rules::Side::first ? "first"
                                          : "second",
        step.name, static_cast<int>(step.side), checker_letters(at),
        at.dice ? at.dice->digits() : "", cube, hops_of(step.play), escaped_html(step.story),
        step.number == 0 ? "" : fmt::format("{}.", step.number), escaped_html(step.text),
        slip == slips.end()
            ? ""
            : fmt::format(R"( <a class={} href="#{}">{}</a>)", grade_of(*slip), step.name,
                          slip->judgement.loss >= engine::kBlunder ? "??" : "?"));
}

std::string result_in_words(const record::Match& match, const record::Game& game) {
    return game.outcome ? words::narrate(*game.outcome, match.players[game.outcome->winner])
                        : "The game is unfinished.";
}

std::vector<ListedStep> steps_of(const record::Match& match, std::size_t index,
                                 const engine::GameAnalysis& moves) {
    const record::Game& game = match.games[index];
    std::vector<ListedStep> steps;
    for (std::size_t place = 0; place < game.moves.size(); ++place) {
        const record::Move& move = game.moves[place];
        const std::string& who = match.players[move.side];
        const auto& cube = moves.at(place).cube;
        if (move.before.dice && cube && cube->loss >= engine::kError) {
            rules::Position unrolled = move.before;
            unrolled.dice.reset();
            steps.push_back({step_name(index, place, unrolled), unrolled, move.number, move.side,
                             "no double", who + " did not double."});
        }
        steps.push_back({step_name(index, place, move.before), move.before, move.number, move.side,
                         words::brief(move), words::narrate(move, who), move.play});
    }
    rules::Position end = latest_position(game);
    end.dice.reset();
    const std::string result = result_in_words(match, game);
    steps.push_back({fmt::format("g{}end", index + 1), end, 0,
                     game.outcome ? game.outcome->winner : end.turn, result, result});
    return steps;
}

std::string comments_html(const record::Match& match, std::size_t index) {
    std::string html;
    std::size_t place = 0;
    for (const record::Move& move : match.games[index].moves) {
        for (const auto& [author, text] : move.comments) {
            html += fmt::format(
                "<p data-about={}><span class=note>Move {}</span> <b>{}:</b> <bdi>{}</bdi></p>\n",
                step_name(index, place, move.before), move.number,
                author ? player_html(match, *author) : "Note", escaped_html(text));
        }
        ++place;
    }
    return html.empty() ? "" : "<div class=comments><h3>Comments</h3>\n" + html + "</div>\n";
}

}  // namespace

std::string game_html(const record::Match& match, std::size_t index,
                      const engine::GameAnalysis& moves) {
    const record::Game& game = match.games[index];
    std::vector<study::Slip> slips;
    for (const rules::Side side : rules::kSides) {
        for (study::Slip& slip : study::slips_in(game, moves, side)) {
            slip.game = index;
            slips.push_back(std::move(slip));
        }
    }
    std::string list;
    for (const ListedStep& step : steps_of(match, index, moves)) list += step_html(step, slips);
    const rules::Score& score = game.start.score;
    return fmt::format(
        "<section class=\"game card\" data-score=\"{1} {2}\"><h3>Game {0}</h3><p class=note>From "
        "{1}-{2}{3}. {4}</p>\n{5}\n"
        "<details><summary>Moves</summary><ol class=moves>\n{6}</ol></details>\n{7}</section>\n",
        index + 1, score.first, score.second,
        game.start.crawford == rules::Crawford::during ? ", the Crawford game" : "",
        escaped_html(result_in_words(match, game)), moves.empty() ? "" : graph_html(moves, slips),
        list, comments_html(match, index));
}

}  // namespace ldb::render
