// Dice that neither player can choose: each commits to a hash chain, and a roll is the hash of
// one link from each.
#pragma once

#include <string>
#include <vector>

#include "protocol/crypto.h"
#include "rules/dice.h"
#include "rules/side.h"

namespace ldb::protocol {

// Link `index - 1`, from link `index`.
Link previous_link(const Key& key, const Nonce& nonce, int index, const Link& link);

// One player's links for one table. Making it walks the whole chain, which its waypoints save.
class Chain {
public:
    Chain(const Identity& owner, const Nonce& nonce, int length);
    // From an earlier chain of the same owner, nonce and length.
    Chain(const Key& key, const Nonce& nonce, int length, std::string waypoints);

    // Link 0 is the anchor.
    [[nodiscard]] Link link(int index) const;
    // As secret as the seed.
    [[nodiscard]] const std::string& waypoints() const { return waypoints_; }

private:
    Key key_;
    Nonce nonce_;
    int length_;
    // Every so many links, counted down from the last.
    std::string waypoints_;
    // The links from the waypoint that was last used, as far down as they have been asked for.
    mutable int waypoint_in_use_ = -1;
    mutable std::vector<Link> stretch_;
};

// Nothing that a player can vary goes into a roll, or there would be something to try out.
rules::Dice roll_of(const Id& table, int index, const rules::BySide<Link>& links);

struct Opening {
    rules::Side winner;
    rules::Dice dice;
    int ties;
};
Opening opening_of(const Id& table, int index, const rules::BySide<Link>& links);

}  // namespace ldb::protocol
