// The choices in a position, with their equities and chances.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/rollout/rollout.h"
#include "rules/command.h"
#include "study/opinion.h"

namespace ldb::study {

inline constexpr int kUsualPlies = 2;

// The plays if there are dice, the answers if a double is on offer, and else whether to double.
// The plays that lead to the wanted boards are searched in full, however bad.
Assessment assess(const rules::Position& position,
                  const std::optional<rules::Board>& wanted = std::nullopt,
                  const std::optional<rules::Board>& also_wanted = std::nullopt);
// The same for the close ones, by rollouts. If `progress` stops it, they have fewer trials.
Assessment assess_by_rollout(const rules::Position& position,
                             const std::optional<rules::Board>& wanted,
                             const engine::RolloutPlan& plan,
                             const engine::RolloutProgress& progress);

// The board that a choice of that name leads to, if it is a play.
std::optional<rules::Board> board_after(const rules::Position& position, const std::string& name);
// By its board if it is a play, and else by its name. Null if it is none of them.
const Candidate* find_candidate(const std::vector<Candidate>& candidates,
                                const std::optional<rules::Board>& after, const std::string& name);

// What the command would give up; 0 for one that the engine does not judge.
double loss_of(const rules::Position& position, const rules::Command& command);

}  // namespace ldb::study
