#include "engine/rollout/trial.h"

#include "engine/cube/match_equity.h"
#include "engine/rollout/trial_dice.h"
#include "engine/search/lookahead.h"
#include "engine/search/search.h"

namespace ldb::engine {
namespace {

using rules::Position;

class Trial {
public:
    Trial(const Position& asked, const Position& start, const RolloutPlan& plan)
        : asked_{asked}, plan_{plan}, position_{start} {
        follow_cube();
    }

    TrialResult play(FirstTurn first_turn, int trial) {
        for (int turn = 0; !position_.board.is_over(); ++turn) {
            Replies replies = lookahead_->replies(position_.board, on_roll());
            if (turn > 0 || first_turn == FirstTurn::may_double) {
                const CubeDecision cube = cube_decision(replies.mean);
                if (cube.should_double() && !cube.should_take()) {
                    return ending_with((on_roll() == Who::me ? 1 : -1) * cube.double_pass(),
                                       replies.mean.chances);
                }
                if (cube.should_double()) {
                    position_ = after_take(position_);
                    follow_cube();
                    replies = lookahead_->replies(position_.board, on_roll());
                }
            }
            if (plan_.truncation && turn >= *plan_.truncation) {
                return ending_with(replies.mean.equities.now(), replies.mean.chances);
            }
            take_turn(replies, trial_dice(plan_.seed, trial, turn));
        }
        const Outlook end = lookahead_->rolling(position_.board, on_roll(), 0);
        return ending_with(end.equities.now(), end.chances);
    }

private:
    [[nodiscard]] Who on_roll() const {
        return position_.turn == asked_.turn ? Who::me : Who::they;
    }

    // A search counts in units of the cube as it stands.
    void follow_cube() {
        const Position mine =
            on_roll() == Who::me ? position_ : next_turn(position_, position_.board);
        lookahead_.emplace(mine, plan_.depth.cubing);
        units_ = units_of(asked_, position_.cube.value);
    }

    [[nodiscard]] CubeDecision cube_decision(const Outlook& at_one_ply) const {
        if (plan_.depth.cubing == Cubing::cubeless || !may_double(position_)) {
            return {.rights = {.may_double = false}};
        }
        CubeRights rights = cube_rights_in(position_);
        // A trial never beavers.
        rights.may_beaver = false;
        if (plan_.depth.plies > 1) {
            CubeDecision searched = decide_cube(position_, plan_.depth.plies);
            searched.rights = rights;
            return searched;
        }
        const double sign = on_roll() == Who::me ? 1 : -1;
        const Equities& equities = at_one_ply.equities;
        return {.no_double = sign * equities.now(),
                .double_take = sign * equities.by_cube[Equities::after(1, other(on_roll()))],
                .rights = rights};
    }

    // However wrong the estimates are, luck has a mean of zero, so taking it off adds no bias.
    void take_turn(const Replies& replies, rules::Dice dice) {
        const Reply& reply = replies.to(dice);
        luck_.equity += units_.converted(reply.outlook.equities.now()) -
                        units_.converted(replies.mean.equities.now());
        luck_.chances.add(reply.outlook.chances, 1);
        luck_.chances.add(replies.mean.chances, -1);
        rules::Board after = reply.board;
        if (plan_.depth.plies > 0) {
            position_.dice = dice;
            const std::vector<RankedPlay> plays = rank_plays(position_, plan_.depth);
            if (!plays.empty()) after = plays.front().after;
        }
        position_ = next_turn(position_, after);
    }

    [[nodiscard]] TrialResult ending_with(double equity, Chances chances) const {
        chances.add(luck_.chances, -1);
        return {units_.converted(equity) - luck_.equity, chances};
    }

    const Position& asked_;
    const RolloutPlan& plan_;
    Position position_;
    std::optional<Lookahead> lookahead_;
    CubeUnits units_;
    TrialResult luck_;
};

}  // namespace

TrialResult play_trial(const Position& asked, const TrialStart& start, const RolloutPlan& plan,
                       int trial) {
    return Trial{asked, start.position, plan}.play(start.first_turn, trial);
}

}  // namespace ldb::engine
