#include "engine/player/player.h"

#include <algorithm>

#include "engine/cube/match_equity.h"
#include "engine/search/search.h"

namespace ldb::engine {
namespace {

using rules::Position;

struct Skill {
    std::string_view name;
    int plies;
    // The standard deviation of the error that it adds to each equity.
    double noise;
};

const Skill& skill_of(Level level) {
    static constexpr std::array<Skill, kLevels.size()> kSkills{{{"beginner", 0, 0.14},
                                                                {"casual", 0, 0.073},
                                                                {"intermediate", 0, 0.05},
                                                                {"advanced", 0, 0.029},
                                                                {"expert", 2, 0}}};
    return kSkills.at(static_cast<std::size_t>(level) - 1);
}

// Close to a standard normal variable, and fixed by the board.
double misjudgement(const rules::Board& board) {
    std::uint64_t hash = 0;
    for (const rules::Checkers& checkers : {board.mine, board.theirs}) {
        for (const std::uint8_t count : checkers.counts()) {
            hash = (hash + count + 1) * 0x9E3779B97F4A7C15;
            hash ^= hash >> 29;
        }
    }
    // Three uniform numbers from -1 to 1 add up to a variance of 1.
    double sum = 0;
    for (int i = 0; i < 3; ++i, hash >>= 20) {
        sum += static_cast<double>(hash & 0xFFFFF) / 0x80000 - 1;
    }
    return sum;
}

CubeDecision cube_as_seen(const Position& position, Level level, const StopRequest& stop) {
    const Skill& skill = skill_of(level);
    CubeDecision cube = decide_cube(position, skill.plies, stop);
    cube.double_take += skill.noise * misjudgement(position.board);
    return cube;
}

}  // namespace

std::string_view name_of(Level level) {
    return skill_of(level).name;
}

rules::Play choose_play(const Position& with_dice, Level level, const StopRequest& stop) {
    const Skill& skill = skill_of(level);
    const std::vector<RankedPlay> plays =
        rank_plays(with_dice, {.plies = skill.plies}, std::nullopt, stop);
    if (plays.empty()) return {};
    if (plays.front().after.is_over()) return plays.front().play;
    // The plays of a race lie so close that the full noise would choose among them blindly.
    const double noise = with_dice.board.has_contact() ? skill.noise : skill.noise / 8;
    const auto as_seen = [&](const RankedPlay& ranked) {
        return ranked.equity + noise * misjudgement(ranked.after);
    };
    const bool is_decided = plays.front().equity == plays.back().equity;
    return is_decided ? plays.front().play : std::ranges::max(plays, {}, as_seen).play;
}

bool offers_double(const Position& position, Level level, const StopRequest& stop) {
    return rules::may_double(position) && cube_as_seen(position, level, stop).should_double();
}

bool takes_double(const Position& position, Level level, const StopRequest& stop) {
    // Even a beginner does not pass the match away.
    const int length = position.rules.match_length;
    if (length > 0 && position.score[position.turn] + position.cube.value >= length) return true;
    return cube_as_seen(position, level, stop).should_take();
}

bool offers_beaver(const Position& position, Level level, const StopRequest& stop) {
    return cube_as_seen(position, level, stop).should_beaver();
}

bool takes_beaver(const Position& position, Level level, const StopRequest& stop) {
    return decide_cube(position, skill_of(level).plies, stop).double_take >= -1;
}

bool accepts_resignation(const Position& position, const StopRequest& stop) {
    if (!position.resignation) return false;
    // The network never quite rules out a gammon, and nobody wants to play on for less than this.
    constexpr double kNegligible = 0.001;
    const auto offered = static_cast<std::size_t>(*position.resignation) - 1;
    return stakes_of(position).rungs.front().lost.at(offered) <=
           equity_of(position, skill_of(Level::expert).plies, stop) + kNegligible;
}

}  // namespace ldb::engine
