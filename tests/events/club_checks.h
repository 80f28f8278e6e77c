// What the stories of events share.
#pragma once

#include <algorithm>
#include <string>

#include "club/pairing.h"
#include "club/standings.h"
#include "sim/club.h"
#include "support/catch.h"
#include "words/game/standings.h"

namespace ldb::sim {

inline const protocol::Terms kTimedGame{.clock = {5 * app::kDay, app::kDay / 2}};
inline const protocol::Terms kTimedMatch{.rules = {.match_length = 3, .crawford = true},
                                         .clock = kTimedGame.clock};

inline std::string name_of_entrant(const club::EventView& view, int number) {
    const auto found = std::ranges::find(view.event.entrants, number, &club::Entrant::number);
    return found == view.event.entrants.end() ? "" : found->name;
}

// Of the first table: "m1 on time", or "open".
inline std::string first_result(const club::EventView& view) {
    const auto& outcome = view.event.pairings.at(0).outcome;
    if (!outcome) return "open";
    return std::string{trim(name_of_entrant(view, outcome->winner) + ' ' +
                            std::string{words::describe(outcome->decision)})};
}

// Two members at one table, which has had its first moves.
struct Duel : Club {
    explicit Duel(const protocol::Terms& terms = kTimedGame) : Club{1, 2, 0} {
        begin(club::Format::knockout, terms);
        deliver();
        id = view().table_ids.at(0);
        while (member(1).table(id).log.size() < 6) {
            move(mover());
            deliver();
        }
    }

    Player& mover() { return member(member(1).turn(id).is_mine ? 1 : 2); }
    Player& waiter() { return member(member(1).turn(id).is_mine ? 2 : 1); }
    void move(Player& player) {
        while (player.turn(id).is_mine) {
            REQUIRE(player.say(id, world.plain_command(player.turn(id))));
            if (stage(player) == app::Stage::dice_asked_for) deliver();
        }
    }
    app::Stage stage(Player& player) {
        return situation_of(player.client(), player.table(id), player.turn(id)).stage;
    }

    std::string id;
};

}  // namespace ldb::sim
