// A knockout's bracket, and each player's way through it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "club/event_rows.h"
#include "club/schedule.h"

namespace ldb::render {

// It refers to the event and its table_rows, which must outlive it. Other formats have an empty
// one.
class Bracket {
public:
    Bracket(const club::Event& event, std::span<const club::TableRow> tables);
    // Its fixtures point into its own roster.
    Bracket(const Bracket&) = delete;
    Bracket& operator=(const Bracket&) = delete;

    [[nodiscard]] std::string html() const;
    // CSS that folds it for a window in which the rounds cannot stand side by side.
    [[nodiscard]] std::string style() const;
    // Their tables so far, and while they are in, whom they may meet up to the final.
    [[nodiscard]] std::string way_html(int entrant) const;
    // A note of who has a bye in that round, counted from 1. Empty if nobody has.
    [[nodiscard]] std::string byes_html(int round) const;

private:
    struct Spot {
        // Both from 0.
        std::size_t round = 0;
        std::size_t index = 0;
    };

    [[nodiscard]] const club::Fixture& at(Spot spot) const;
    [[nodiscard]] const club::TableRow* table_at(Spot spot) const;
    [[nodiscard]] std::string name_of(std::size_t round) const;
    // Those who have won there, or still can.
    [[nodiscard]] std::vector<club::Player> contenders(Spot spot) const;
    [[nodiscard]] std::string contenders_html(Spot spot, std::size_t most_named) const;
    [[nodiscard]] std::string link_html(club::Player player) const;
    [[nodiscard]] std::string side_html(Spot spot, std::size_t side) const;
    [[nodiscard]] std::string slot_html(Spot spot) const;

    const club::Event& event_;
    std::span<const club::TableRow> tables_;
    club::Roster roster_;
    std::vector<club::Round> rounds_;
};

}  // namespace ldb::render
