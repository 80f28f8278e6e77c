#include "render/pages/anki_cards.h"

#include "base/dates.h"
#include "base/format.h"
#include "base/html_text.h"
#include "base/text.h"
#include "render/pages/board_svg.h"
#include "rules/ids.h"
#include "study/candidates.h"
#include "words/game/terms.h"

namespace ldb::render {
namespace {

constexpr std::string_view kAnkiHeading =
    "#separator:tab\n#html:true\n#deck:ldb\n#guid column:1\n#tags column:4\n";

// To Anki a square bracket is markup too, as in [latex] and [sound:].
std::string line_html(std::string_view text) {
    return text.empty() ? "" : "<p>" + replace_all(escaped_html(text), "[", "&#91;") + "</p>";
}

std::string card_front(const rules::Position& position) {
    const rules::Board board = position.board_of(rules::Side::first);
    const int length = position.rules.match_length;
    const std::string stakes =
        length == 0
            ? "Money " + words::describe(position.rules)
            : fmt::format("Score {}-{} to {}{}", position.score.first, position.score.second,
                          length,
                          position.crawford == rules::Crawford::during ? ", Crawford game" : "");
    return fmt::format(R"(<div style="max-width:32em;margin:auto">{}</div>)",
                       board_svg({.position = position, .description = rules::xgid(position)})) +
           line_html(
               fmt::format("{}. Pips {}-{}.", stakes, board.mine.pips(), board.theirs.pips())) +
           line_html(position.dice ? fmt::format("How does Red play {}?", position.dice->spoken())
                     : !position.doubled    ? "Red is on roll. Double?"
                     : may_beaver(position) ? "Red is doubled. Take, pass or beaver?"
                                            : "Red is doubled. Take or pass?");
}

std::string card_back(const study::Problem& problem) {
    std::string html = "<p><b>" + escaped_html(problem.best) + "</b></p>";
    if (!problem.position.dice) {
        for (const std::string& line : study::assess(problem.position).verdict)
            html += line_html(line);
    }
    if (problem.loss > 0)
        html += line_html(
            fmt::format("In the game: {}, which loses {:.3f}.", problem.made, problem.loss));
    for (const std::string_view line : split_lines(problem.note)) html += line_html(line);
    if (!problem.opponent.empty())
        html +=
            line_html(fmt::format("Against {}, {}.", problem.opponent, local_day(problem.played)));
    return html + "<p><small>" + rules::xgid(problem.position) + "</small></p>";
}

std::string quoted_field(const std::string& html) {
    return '"' + replace_all(html, "\"", "\"\"") + '"';
}

}  // namespace

std::string anki_cards(const std::vector<study::Problem>& problems) {
    std::string text{kAnkiHeading};
    for (const study::Problem& problem : problems) {
        text += fmt::format(
            "ldb {}\t{}\t{}\t{} {}\n", rules::xgid(problem.position),
            quoted_field(card_front(problem.position)), quoted_field(card_back(problem)),
            problem.position.dice ? "play" : "cube", replace_all(name_of(problem.kind), " ", "-"));
    }
    return text;
}

bool is_anki_cards(std::string_view text) {
    return text.starts_with(kAnkiHeading);
}

}  // namespace ldb::render
