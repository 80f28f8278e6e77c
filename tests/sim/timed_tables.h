// What the tests of clocks share.
#pragma once

#include "session/tables/overview.h"
#include "sim/friends.h"

namespace ldb::sim {

inline const protocol::Terms kTimed{
    .rules = {.match_length = 99}, .chain_length = 200, .clock = {10 * app::kDay, app::kDay}};

inline app::Listed listed(Player& player, const std::string& id) {
    return session::Overview{player.client()}.table(id).value();
}

inline app::Standings::Row record_of(Player& player) {
    return session::Overview{player.client()}.standings().total;
}

}  // namespace ldb::sim
