// A match being replayed, and how one moment of it is drawn.
#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "record/match.h"
#include "study/opinion.h"
#include "tui/terminal/canvas.h"

namespace ldb::tui {

// Both count from 0. Move -1 is the start of the game.
struct Place {
    int game = 0;
    int move = -1;

    auto operator<=>(const Place&) const = default;
};

using study::Opinion;

struct Replay {
    std::string title;
    // Has at least one game.
    record::Match match;
    rules::BySide<char> letters{'r', 'w'};
    // Whose home is at the bottom.
    rules::Side near = rules::Side::first;
    std::map<Place, std::string> notes;
    std::map<Place, std::string> private_notes;
    // What is wrong in the file there.
    std::map<Place, std::string> problems;
    std::map<Place, Opinion> opinions;
    std::set<Place> marks;
    // The one player whose blunders are looked for, if not both.
    std::optional<rules::Side> studied;

    [[nodiscard]] const record::Game& game_at(Place place) const;
    // Null at the start of a game.
    [[nodiscard]] const record::Move* move_at(Place place) const;
    [[nodiscard]] rules::Position position_at(Place place) const;
    // What the player of that move had to decide: for a missed double, as it was before the roll.
    [[nodiscard]] rules::Position decision_at(Place place) const;
    // What happened there, a paragraph to a line.
    [[nodiscard]] std::string story_at(Place place) const;
};

// A move is shown as made, or as the question that its player faced.
enum class Showing { move, question };

// Everything but the last line.
void draw_replay(Canvas& canvas, const Replay& replay, Place place, Showing showing);

}  // namespace ldb::tui
