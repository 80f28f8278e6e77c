#include "session/mail/review.h"

#include <algorithm>

#include "app/outbox/queue.h"
#include "app/table/ending.h"
#include "app/table/history.h"
#include "base/dates.h"
#include "base/format.h"
#include "base/text.h"
#include "record/file_writers.h"
#include "render/text/diagram.h"
#include "rules/typed_play.h"
#include "study/analyses.h"
#include "study/verdict.h"

namespace ldb::session {
namespace {

using rules::Side;

constexpr std::size_t kLessons = 3;
// A series of single games has no other end, and the mail to others waits meanwhile.
constexpr std::ptrdiff_t kMostGamesReviewed = 50;

// The match whose end the letter tells of, if it does.
std::optional<record::Match> match_ended(const app::Table& table, int first_seq, bool is_closed) {
    const std::vector<app::GameResult> results = results_of(table);
    const bool is_match = table.terms().rules.match_length > 0;
    const auto ends_match = [&](const app::GameResult& result) {
        return is_match && result.ends_match;
    };
    if (results.empty() ||
        !(is_closed || (ends_match(results.back()) && results.back().length > first_seq)))
        return std::nullopt;
    record::Match match = match_of(table);
    const auto end = std::min(std::ssize(results), std::ssize(match.games));
    const auto first =
        std::find_if(results.rbegin() + 1, results.rend(), ends_match).base() - results.begin();
    match.games = {
        match.games.begin() + std::clamp(end - kMostGamesReviewed, std::min(first, end), end),
        match.games.begin() + end};
    match.date = local_day(table.row.created);
    return match;
}

render::Figure lesson_from(const study::Slip& slip, Side reader) {
    const rules::Position& position = slip.position;
    const engine::Judgement& judged = slip.judgement;
    const rules::Board board = position.board_of(reader);
    render::Figure lesson{{.position = with_first(position, other(reader)),
                           .near = Side::second,
                           .description = render::describe_board(board, "your opponent")}};
    std::string choice =
        fmt::format("you chose \"{}\". Better was \"{}\"", judged.made, judged.best);
    if (position.dice) {
        choice = fmt::format("with {} you played {}. Better was {}, as the arrows show",
                             position.dice->spoken(), judged.made, judged.best);
        if (const auto best = rules::parse_play(position.board, *position.dice, judged.best))
            lesson.diagram.arrows = *best;
    }
    lesson.caption =
        fmt::format("Game {}: {}. It is {} of {:.2f}.", slip.game + 1, choice,
                    judged.loss >= engine::kBlunder ? "a blunder" : "an error", judged.loss);
    if (judged.equities)
        lesson.caption +=
            ' ' + study::verdict_with_equities(*judged.equities, position.turn != reader);
    return lesson;
}

}  // namespace

std::optional<render::Review> review_for(app::Client& client, const store::Letter& letter) {
    const app::Purpose why = app::draft_in(letter).purpose;
    const auto* to_guest = std::get_if<app::purpose::ToGuest>(&why);
    if (!client.settings.review || to_guest == nullptr ||
        to_guest->occasion != app::Occasion::turn ||
        !store::find_table(client.database, to_guest->at.table))
        return std::nullopt;
    const auto table = load_table_at(client, to_guest->at);
    if (!table) return std::nullopt;
    const auto match =
        match_ended(*table, to_guest->first_seq, closure_of(client, *table) != app::Closure::open);
    if (!match) return std::nullopt;
    const Side reader = to_guest->is_for_my_seat ? table->me() : table->them();
    const engine::Analysis analysis =
        engine::analyze(*match, study::Method{}.plies, [](int, int) { return true; }).value();
    const engine::PlayerSummary& summary = analysis.players[reader];
    if (summary.decisions() == 0) return std::nullopt;

    std::vector<study::Slip> slips = study::slips_in(*match, analysis, reader);
    study::put_worst_first(slips);
    slips.resize(std::min(slips.size(), kLessons));
    render::Review review{
        .summary = fmt::format(
            "Your PR was {:.1f} over {}, which is the level \"{}\". PR measures what your choices "
            "gave away, whatever the dice did. Lower is better, and 0 is perfect. {}",
            summary.pr(), count_of(summary.decisions(), "decision"), summary.rating(),
            slips.empty()       ? "You made no error."
            : slips.size() == 1 ? "Here is your one error, in points a game."
                                : "Here are the choices that cost you most, in points a game."),
        .about_record =
            "The moves are attached as a .mat file, which backgammon programs can open.",
        .record = {fmt::format("match-{}.mat", app::short_id(table->row.id)),
                   "application/octet-stream", [match] { return record::write_mat(*match); }}};
    for (const study::Slip& slip : slips) review.lessons.push_back(lesson_from(slip, reader));
    return review;
}

}  // namespace ldb::session
