#include "study/candidates.h"

#include <algorithm>

#include "engine/analysis/analysis.h"
#include "rules/notation.h"
#include "study/verdict.h"

namespace ldb::study {
namespace {

using rules::Position;

Candidate candidate_with(std::string name, double equity, const engine::Chances& chances) {
    return {std::move(name), equity, 0, chances.win, chances.win_gammon, chances.lose_gammon};
}

// They come best first.
std::vector<Candidate> with_losses(std::vector<Candidate> candidates) {
    for (Candidate& candidate : candidates)
        candidate.loss = std::max(0.0, candidates.front().equity - candidate.equity);
    return candidates;
}

Candidate play_candidate(const Position& position, const rules::Play& play, double equity,
                         const engine::Chances& chances) {
    Candidate candidate = candidate_with(notation(position.board, play), equity, chances);
    candidate.after = after(position.board, play);
    candidate.play = play;
    return candidate;
}

// The margins are those of no double and of a take, if they were rolled out.
Assessment assess_cube(const Position& position, const engine::CubeDecision& cube,
                       std::optional<double> undoubled = {}, std::optional<double> taken = {}) {
    std::vector<Candidate> candidates;
    const auto add = [&](const char* name, double equity, std::optional<double> margin) {
        candidates.push_back(
            candidate_with(name, equity, position.doubled ? cube.chances.flipped() : cube.chances));
        candidates.back().margin = margin;
    };
    const std::optional<double> passed = taken ? std::optional{0.0} : std::nullopt;
    if (position.doubled) {
        add("take", -cube.double_take, taken);
        add("pass", -cube.double_pass(), passed);
        if (const auto beavered = cube.double_beaver())
            add("beaver", -*beavered, taken ? std::optional{2 * *taken} : taken);
        std::ranges::stable_sort(candidates, std::greater{}, &Candidate::equity);
    } else {
        add("no double", cube.no_double, undoubled);
        if (cube.rights.may_double)
            add("double", cube.no_double + cube.gain(), cube.should_take() ? taken : passed);
        if (cube.should_double()) std::swap(candidates.front(), candidates.back());
    }
    std::vector<std::string> verdict = stakes_in_words(position, cube);
    verdict.insert(verdict.begin(), verdict_with_equities(cube, position.doubled));
    return {with_losses(std::move(candidates)), std::move(verdict)};
}

}  // namespace

Assessment assess(const Position& position, const std::optional<rules::Board>& wanted,
                  const std::optional<rules::Board>& also_wanted) {
    if (!position.dice) return assess_cube(position, engine::decide_cube(position, kUsualPlies));
    std::vector<Candidate> candidates;
    std::vector<engine::RankedPlay> plays = engine::rank_plays(position, {kUsualPlies}, wanted);
    const auto is_also_wanted = [&](const engine::RankedPlay& play) {
        return play.after == also_wanted;
    };
    const auto shallow = std::ranges::find_if(plays, is_also_wanted);
    if (shallow != plays.end() && shallow->plies < plays.front().plies) {
        const auto again = engine::rank_plays(position, {kUsualPlies}, also_wanted);
        *shallow = *std::ranges::find_if(again, is_also_wanted);
        std::ranges::stable_sort(plays, std::greater{}, &engine::RankedPlay::equity);
    }
    candidates.reserve(plays.size());
    for (const engine::RankedPlay& ranked : plays)
        candidates.push_back(play_candidate(position, ranked.play, ranked.equity, ranked.chances));
    return {with_losses(std::move(candidates))};
}

Assessment assess_by_rollout(const Position& position, const std::optional<rules::Board>& wanted,
                             const engine::RolloutPlan& plan,
                             const engine::RolloutProgress& progress) {
    if (!position.dice) {
        const engine::RolledCube rolled = engine::roll_out_cube(position, plan, progress);
        return assess_cube(position, rolled.decision, rolled.no_double.margin,
                           rolled.double_take.margin);
    }
    const auto close =
        engine::worth_rolling_out(engine::rank_plays(position, {kUsualPlies}, wanted), wanted);
    std::vector<Candidate> candidates;
    for (const auto& [play, after, rollout] :
         engine::roll_out_plays(position, close, plan, progress)) {
        candidates.push_back(play_candidate(position, play, rollout.equity, rollout.chances));
        candidates.back().margin = rollout.margin;
    }
    return {with_losses(std::move(candidates))};
}

std::optional<rules::Board> board_after(const Position& position, const std::string& name) {
    if (!position.dice) return std::nullopt;
    const auto play = rules::parse_play(position.board, *position.dice, name);
    return play ? std::optional{after(position.board, *play)} : std::nullopt;
}

const Candidate* find_candidate(const std::vector<Candidate>& candidates,
                                const std::optional<rules::Board>& after, const std::string& name) {
    const auto found = std::ranges::find_if(candidates, [&](const Candidate& candidate) {
        return after ? candidate.after == after : candidate.name == name;
    });
    if (found != candidates.end()) return &*found;
    // A beaver that the rules did not allow counts as a take.
    return name == "beaver" ? find_candidate(candidates, after, "take") : nullptr;
}

double loss_of(const Position& position, const rules::Command& command) {
    using rules::Verb;
    Position faced = position;
    std::optional<rules::Board> board;
    if (command.verb == Verb::move && position.dice) {
        const auto play = resolve_hops(position.board, *position.dice, command.hops);
        if (!play) return 0;
        board = after(position.board, *play);
    } else if (command.verb == Verb::roll || command.verb == Verb::offer_double ||
               position.doubled) {
        faced.dice.reset();
    } else {
        return 0;
    }
    const std::vector<Candidate> candidates = assess(faced, board).candidates;
    const Candidate* chosen = find_candidate(
        candidates, board,
        command.verb == Verb::roll ? "no double" : std::string{name_of(command.verb)});
    return chosen == nullptr ? 0 : chosen->loss;
}

}  // namespace ldb::study
