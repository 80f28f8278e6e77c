#include "study/candidates.h"

#include <algorithm>

#include "base/format.h"
#include "engine/analysis/analysis.h"
#include "rules/notation.h"

namespace ldb::study {
namespace {

using rules::Position;

constexpr std::size_t kCandidatesShown = 12;

Candidate candidate_with(std::string name, double equity, const engine::Chances& chances) {
    return {std::move(name), equity, 0, chances.win, chances.win_gammon, chances.lose_gammon};
}

// They come best first.
std::vector<Candidate> with_losses(std::vector<Candidate> candidates) {
    for (Candidate& candidate : candidates)
        candidate.loss = std::max(0.0, candidates.front().equity - candidate.equity);
    return candidates;
}

// The margins are those of no double and of a take, if they were rolled out.
std::vector<Candidate> cube_candidates(const Position& position, const engine::CubeDecision& cube,
                                       std::optional<double> undoubled = {},
                                       std::optional<double> taken = {}) {
    std::vector<Candidate> candidates;
    const auto add = [&](const char* name, double equity, std::optional<double> margin) {
        candidates.push_back(
            candidate_with(name, equity, position.doubled ? cube.chances.flipped() : cube.chances));
        candidates.back().margin = margin;
    };
    const std::optional<double> passed = taken ? std::optional{0.0} : std::nullopt;
    if (position.doubled) {
        add("take", -cube.double_take, taken);
        add("pass", -cube.double_pass, passed);
    } else {
        add("no double", cube.no_double, undoubled);
        if (cube.may_double) add("double", cube.doubled(), cube.should_take() ? taken : passed);
    }
    std::ranges::stable_sort(candidates, std::greater{}, &Candidate::equity);
    return with_losses(std::move(candidates));
}

}  // namespace

std::vector<Candidate> candidates_in(const Position& position,
                                     const std::optional<rules::Board>& wanted,
                                     const std::optional<rules::Board>& also_wanted) {
    if (!position.dice)
        return cube_candidates(position, engine::decide_cube(position, kUsualPlies));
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
    for (const engine::RankedPlay& ranked : plays) {
        candidates.push_back(
            candidate_with(notation(position.board, ranked.play), ranked.equity, ranked.chances));
        candidates.back().after = ranked.after;
    }
    return with_losses(std::move(candidates));
}

std::vector<Candidate> roll_out_candidates(const Position& position,
                                           const std::optional<rules::Board>& wanted,
                                           const engine::RolloutPlan& plan,
                                           const engine::RolloutProgress& progress) {
    if (!position.dice) {
        const engine::RolledCube rolled = engine::roll_out_cube(position, plan, progress);
        return cube_candidates(position, rolled.decision, rolled.no_double.margin,
                               rolled.double_take.margin);
    }
    const auto close =
        engine::worth_rolling_out(engine::rank_plays(position, {kUsualPlies}, wanted), wanted);
    std::vector<Candidate> candidates;
    for (const auto& [play, after, rollout] :
         engine::roll_out_plays(position, close, plan, progress)) {
        candidates.push_back(
            candidate_with(notation(position.board, play), rollout.equity, rollout.chances));
        candidates.back().after = after;
        candidates.back().margin = rollout.margin;
    }
    return with_losses(std::move(candidates));
}

std::optional<rules::Board> board_after(const Position& position, const std::string& name) {
    if (!position.dice) return std::nullopt;
    const auto play = rules::parse_play(position.board, *position.dice, name);
    return play ? std::optional{after(position.board, *play)} : std::nullopt;
}

const Candidate* find_candidate(const std::vector<Candidate>& candidates,
                                const std::optional<rules::Board>& after, const std::string& name) {
    const auto found = std::ranges::find_if(candidates, [&](const Candidate& candidate) {
        return after ? candidate.after == after
                     : candidate.name == (name == "beaver" ? "take" : name);
    });
    return found == candidates.end() ? nullptr : &*found;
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
    const std::vector<Candidate> candidates = candidates_in(faced, board);
    const Candidate* chosen = find_candidate(
        candidates, board,
        command.verb == Verb::roll ? "no double" : std::string{name_of(command.verb)});
    return chosen == nullptr ? 0 : chosen->loss;
}

std::string describe_candidates(const std::vector<Candidate>& candidates, const Candidate* made) {
    if (candidates.empty()) return "There is no legal play.\n";
    const bool is_rolled = candidates.front().margin.has_value();
    const int name_columns = is_rolled ? 25 : 28;
    std::string text = fmt::format(
        "{:<{}}{:>8}{}{:>8}{:>7}{:>9}{:>10}\n", candidates.front().after ? "Play" : "Cube",
        name_columns, "Equity", is_rolled ? "    +/-" : "", "Loses", "Wins", "Gammons", "Gammoned");
    std::size_t rank = 0;
    for (const Candidate& c : candidates) {
        if (++rank > kCandidatesShown && &c != made) continue;
        text += fmt::format(
            "{:<{}}{:>+8.3f}{}{:>8.3f}{:>6.1f}%{:>8.1f}%{:>9.1f}%{}\n", c.name, name_columns,
            c.equity, is_rolled ? fmt::format("{:>7.3f}", c.margin.value_or(0)) : "", c.loss,
            100 * c.wins, 100 * c.gammons, 100 * c.gammoned, &c == made ? " *" : "");
    }
    return made == nullptr ? text : text + "\n* was chosen in the game.\n";
}

}  // namespace ldb::study
