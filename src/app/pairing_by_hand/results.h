// The results that players report to a director.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/table/client.h"

namespace ldb::app {

// One player's account of a game.
struct Testimony {
    protocol::Packet packet;
    // Nothing outside a match, or if no score came with it.
    std::optional<protocol::MatchScore> match;

    [[nodiscard]] const protocol::Report& report() const { return *packet.as<protocol::Report>(); }
    [[nodiscard]] rules::Side author() const;
    // In favour of whoever won the game.
    [[nodiscard]] bool ends_match() const;
};

// At least one of the players has reported it.
struct ReportedGame {
    rules::BySide<std::optional<Testimony>> by;

    // The one that says most.
    [[nodiscard]] const Testimony& fullest() const;
    [[nodiscard]] Counterpart agreement() const;
    // As to the score of the match, which only one of them may have given.
    [[nodiscard]] Counterpart match_agreement() const;
};

// From the packets of one file, in their order of arrival. Anyone can report a table with a key of
// their own in it, so there is a game for each pair of keys.
std::vector<ReportedGame> games_in(std::span<const protocol::Packet> file);

// Tells the user of a result, and whether it agrees with the other player's.
void receive_report(Client& client, const protocol::Packet& packet);
// The same for the end of a match. A score counts only from the author of a stored result.
void receive_score(Client& client, const protocol::Packet& packet);

}  // namespace ldb::app
