// An event's facts with whatever contradicts itself left out. They may come from another computer,
// so the rest of the library reads them only through this.
#pragma once

#include <cstddef>
#include <optional>
#include <unordered_map>
#include <vector>

#include "club/event.h"

namespace ldb::club {

// An entrant's place in the order of seeds, from 0.
using Player = std::size_t;

// A pairing of two different entrants.
struct Meeting {
    // Its place among the event's pairings.
    std::size_t index = 0;
    int round = 0;
    Player first = 0;
    Player second = 0;
    int first_score = 0;
    int second_score = 0;
    // One of the two.
    std::optional<Player> winner;
    std::int64_t time = 0;
    // It is over, and nobody's win.
    bool is_void = false;
    bool was_played = false;
    bool has_score = true;

    [[nodiscard]] bool is_over() const { return winner || is_void; }
    [[nodiscard]] Player other_than(Player player) const {
        return player == first ? second : first;
    }
};

// It refers to the event, which must outlive it.
class Roster {
public:
    explicit Roster(const Event& event);

    [[nodiscard]] std::size_t size() const { return entrants_.size(); }
    [[nodiscard]] const Entrant& operator[](Player player) const { return *entrants_[player]; }
    [[nodiscard]] std::optional<Player> find(int number) const;
    // How many played from the start, and how many can be paired now. Both are 0 before the start.
    [[nodiscard]] std::size_t field() const { return field_; }
    [[nodiscard]] std::size_t playing() const { return playing_; }
    // By round, then by seed.
    [[nodiscard]] const std::vector<Meeting>& meetings() const { return meetings_; }

private:
    std::vector<const Entrant*> entrants_;
    std::unordered_map<int, Player> players_;
    std::size_t field_ = 0;
    std::size_t playing_ = 0;
    std::vector<Meeting> meetings_;
};

}  // namespace ldb::club
