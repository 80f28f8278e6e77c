// Two players at one table, as most stories begin.
#pragma once

#include <string>

#include "app/table/ending.h"
#include "sim/world.h"
#include "support/catch.h"

namespace ldb::sim {

inline const protocol::Terms kMatch{.rules = {.match_length = 5, .crawford = true},
                                    .chain_length = 600};
inline const protocol::Terms kLongMatch{.rules = {.match_length = 99}, .chain_length = 100};

struct Friends {
    explicit Friends(unsigned seed = 1) : world{seed} {}

    std::string begin(const protocol::Terms& terms, int length) {
        id = ann.invite(bob, terms);
        world.play(id, length);
        return id;
    }
    Player& mover() { return ann.turn(id).is_mine ? ann : bob; }
    Player& waiter() { return ann.turn(id).is_mine ? bob : ann; }
    app::Closure closure(Player& player) { return closure_of(player.client(), player.table(id)); }
    void move(Player& player) {
        for (const int length = player.table(id).log.size();
             player.table(id).log.size() == length;) {
            REQUIRE(player.say(id, world.choose_command(player.turn(id))));
        }
    }

    World world;
    Player& ann = world.add("ann");
    Player& bob = world.add("bob");
    std::string id;
};

}  // namespace ldb::sim
