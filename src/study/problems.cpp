#include "study/problems.h"

#include <algorithm>
#include <map>
#include <span>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "rules/ids.h"
#include "rules/legal_plays.h"
#include "store/fields.h"
#include "study/candidates.h"

namespace ldb::study {
namespace {

// The subject of a problem is stored. Between these two come the kinds of cube error.
constexpr int kPlaySubject = 0;
constexpr int kCubeSubject = 1 + engine::kCubeErrorNames.size();

// An ID holds the rest of the rules.
struct StoredPosition {
    std::string id;
    bool jacoby = false;
    bool european = false;
    bool crawford = false;
    rules::Crawford stage = rules::Crawford::before;

    auto fields() { return std::tie(id, jacoby, european, crawford, stage); }
};

// The bytes are a problem's key, so they stay as they were where there are no beavers.
struct StoredWithBeavers : StoredPosition {
    bool beavers = false;

    auto fields() { return std::tuple_cat(StoredPosition::fields(), std::tie(beavers)); }
};

// From the side of the player who has to decide.
store::Blob key_for(rules::Position position) {
    position = with_first(position, chooser_in(position));
    // So that the same error in two games is one problem.
    if (position.rules.match_length == 0) position.score = {};
    const rules::Rules& rules = position.rules;
    StoredWithBeavers stored{
        {rules::gnu_id(position), rules.jacoby, rules.european, rules.crawford, position.crawford},
        rules.beavers};
    return {rules.beavers ? store::bytes_of(stored) : store::bytes_of<StoredPosition>(stored)};
}

std::string id_in(const store::Blob& key) {
    return store::value_in<StoredPosition>(key.bytes).id;
}

store::ProblemRow row_for(const rules::Position& position, const engine::Judgement& judged) {
    const bool is_cube_error = !position.dice && judged.loss >= engine::kError;
    return {.position = key_for(position),
            .kind = static_cast<int>(kind_of(position.board)),
            .made = judged.made,
            .best = judged.best,
            .loss = in_millionths(judged.loss),
            .subject = position.dice   ? kPlaySubject
                       : is_cube_error ? 1 + static_cast<int>(engine::cube_error_in(judged.made))
                                       : kCubeSubject};
}

// Hyphens, spaces and case do not count.
std::optional<int> only_name_starting(std::string_view text,
                                      std::span<const std::string_view> names) {
    const auto squeezed = [](std::string_view words) {
        return replace_all(replace_all(lower(words), "-", ""), " ", "");
    };
    const auto fits = [&](std::string_view name) {
        return squeezed(name).starts_with(squeezed(text));
    };
    if (std::ranges::count_if(names, fits) != 1) return std::nullopt;
    return std::ranges::find_if(names, fits) - names.begin();
}

Status check_is_question(const rules::Position& position) {
    if (position.board.is_over() || match_winner(position.rules, position.score))
        return Error{"in that position the game is already over"};
    if (position.resignation || position.redouble != rules::Redouble::none)
        return Error{"a problem is a play, a double, or the answer to a double"};
    if (position.dice) {
        if (rules::legal_plays(position.board, *position.dice).size() > 1) return {};
        return Error{"that roll leaves no choice, so it makes no problem"};
    }
    const Status may = check_double(position);
    return may ? may : Error{"with no dice it is a cube problem, but " + may.error().message};
}

engine::Judgement judgement_of(const rules::Position& position, const std::string& made) {
    const auto after = board_after(position, made);
    const std::vector<Candidate> candidates = assess(position, after).candidates;
    const Candidate* chosen = find_candidate(candidates, after, made);
    if (chosen == nullptr) return {.best = candidates.front().name};
    return {chosen->loss, candidates.front().name, made};
}

}  // namespace

Problem problem_in(const store::ProblemRow& row) {
    const auto stored = store::value_in<StoredWithBeavers>(row.position.bytes);
    auto position = rules::parse_position(stored.id);
    if (!position || row.kind < 0 || row.kind >= std::ssize(kKindNames))
        throw store::Damaged{"a problem has no position"};
    position->rules = {position->rules.match_length, stored.jacoby, stored.crawford,
                       stored.european, stored.beavers};
    position->crawford = stored.stage;
    return {*position,
            static_cast<PositionKind>(row.kind),
            row.made,
            row.best,
            from_millionths(row.loss),
            row.opponent,
            row.played,
            row.note,
            row.game};
}

Result<Topic> parse_topic(std::string_view text) {
    if (const auto kind = only_name_starting(text, kKindNames)) return Topic{.kinds = 1 << *kind};
    if (const auto error = only_name_starting(text, engine::kCubeErrorNames))
        return Topic{.subjects = 1 << (1 + *error)};
    if (only_name_starting(text, std::array<std::string_view, 1>{"cube"}))
        return Topic{.subjects = ~(1 << kPlaySubject)};
    std::vector<std::string> topics{kKindNames.begin(), kKindNames.end()};
    topics.emplace_back("cube");
    topics.insert(topics.end(), engine::kCubeErrorNames.begin(), engine::kCubeErrorNames.end());
    for (std::string& topic : topics) topic = replace_all(topic, " ", "-");
    return Error{"use " + join_choices(topics)};
}

void set_problems(store::Database& file, const store::MyGameRow& game,
                  const std::vector<Slip>& slips) {
    // By ID, since the rest of a key may differ: a study file of format 1 knew no beavers.
    std::map<std::string, store::ProblemRow> earlier;
    for (store::ProblemRow& row : store::problems_from(file, game.id)) {
        if (row.due == 0 && !row.is_kept) {
            store::remove_problem(file, row.position);
        } else {
            earlier[id_in(row.position)] = std::move(row);
        }
    }
    for (const Slip& slip : slips) {
        // A file can hold games from after its match was won.
        if (match_winner(slip.position.rules, slip.position.score)) continue;
        store::ProblemRow row = row_for(slip.position, slip.judgement);
        const auto stored = store::find_problem(file, row.position);
        if (stored && stored->game != game.id) continue;
        store::ProblemRow known = stored.value_or(store::ProblemRow{});
        if (const auto same = earlier.find(id_in(row.position)); !stored && same != earlier.end()) {
            known = same->second;
            store::remove_problem(file, known.position);
        }
        std::tie(row.game, row.opponent, row.played) =
            std::tie(game.id, game.opponent, game.played);
        std::tie(row.due, row.pause, row.is_kept, row.note) =
            std::tie(known.due, known.pause, known.is_kept, known.note);
        store::put_problem(file, row);
    }
}

Status keep_problem(Notebook& notebook, const rules::Position& position, std::string_view note,
                    std::int64_t now, const std::optional<Replayed>& from) {
    if (Status asks = check_is_question(position); !asks) return asks;
    if (note.size() > kLongestProblemNote)
        return Error{fmt::format("a note has at most {} bytes", kLongestProblemNote)};
    store::ProblemRow fresh = row_for(position, judgement_of(position, from ? from->made : ""));
    fresh.played = now;
    return notebook.use([&](store::Database& file) {
        store::Transaction transaction{file};
        const auto known = store::find_problem(file, fresh.position);
        store::ProblemRow row = known.value_or(fresh);
        if (from && !store::find_game_record(file, row.game)) {
            const rules::Side me = chooser_in(position);
            row.game = fmt::format("kept {} {}", key_of(from->match.games.at(from->game)),
                                   static_cast<int>(me));
            row.opponent = from->match.players[other(me)];
            store::put_game_record(file, {row.game, row.game, 0, static_cast<int>(me),
                                          record_of(from->match, from->game)});
        }
        row.is_kept = true;
        if (known && (row.due == 0 || row.due == store::kNever)) row.due = now;
        if (!trim(note).empty()) row.note = trim(printable_lines(note));
        store::put_problem(file, row);
        transaction.commit();
        return Status{};
    });
}

std::vector<Problem> all_problems(Notebook& notebook) {
    return notebook.use([](store::Database& file) {
        std::vector<Problem> problems;
        for (const store::ProblemRow& row : store::active_problems(file))
            problems.push_back(problem_in(row));
        return problems;
    });
}

std::optional<Source> source_of(Notebook& notebook, const Problem& problem) {
    auto source =
        notebook.use([&](store::Database& file) { return match_around(file, problem.game); });
    if (!source) return std::nullopt;
    const rules::Position& asked = problem.position;
    const std::vector<record::Move>& moves = source->match.games.at(source->game).moves;
    const auto found = std::ranges::find_if(moves, [&](const record::Move& move) {
        const rules::Position faced = with_first(move.before, source->me);
        return move.side == source->me && faced.board == asked.board && faced.turn == asked.turn &&
               faced.cube == asked.cube && (!asked.dice || faced.dice == asked.dice);
    });
    if (found != moves.end()) source->move = found - moves.begin();
    return source;
}

}  // namespace ldb::study
