// An event as plain facts: who plays, who has been paired, and who won. All else follows from them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/duration.h"
#include "base/result.h"

namespace ldb::club {

// The numbers of both enums are stored.
enum class Format { round_robin = 0, knockout = 1, ladder = 2 };

enum class Decision {
    played = 0,
    on_time = 1,
    // The loser left the table, or the event.
    forfeited = 2,
    // By the director.
    awarded = 3,
    // Played elsewhere, with the score that the director gives.
    recorded = 4,
};

inline constexpr int kUsualTablesAtOnce = 4;
// A member's ldb reports a turn that has waited this long, so that the director sees it.
inline constexpr std::int64_t kSlowTurn = 3 * kSecondsInDay;

// "roundrobin", "knockout" or "ladder", as options and JSON have them.
std::string_view name_of(Format format);
// In any case, and with or without a space or hyphen.
Result<Format> parse_format(std::string_view text);
// "round robin"
std::string_view describe(Format format);
int most_entrants(Format format);

// By mail or over the board, so that its score tells the story.
constexpr bool is_played_out(Decision decision) {
    return decision == Decision::played || decision == Decision::recorded;
}

struct Entrant {
    // From 1, in the order of their invitations. There may be gaps.
    int number = 0;
    std::string name;
    // From 1, the strongest first, with no gaps.
    int seed = 0;
    bool has_withdrawn = false;
};

struct Outcome {
    // An entrant's number, or 0 if both have withdrawn.
    int winner = 0;
    Decision decision = Decision::played;
    std::int64_t time = 0;
    // The loser has made a move at it.
    bool was_begun = false;
};

struct Pairing {
    // From 1. In a ladder every challenge has a round of its own.
    int round = 0;
    // Entrants' numbers. In a ladder the first is the challenger.
    int first = 0;
    int second = 0;
    int first_score = 0;
    int second_score = 0;
    std::optional<Outcome> outcome;
    // False for a table in play of which there is no sure news.
    bool has_score = true;
};

enum class Placing {
    // Every result counts, at its full score. An event that was over under this rule keeps it.
    by_all_results,
    // A match's score is cut at its length. In a round robin, the results of someone who has left
    // before playing half their tables count for nobody else.
    fair,
};

struct Event {
    Format format = Format::round_robin;
    // How many played from the start; 0 before it. Higher seeds joined later, which a knockout does
    // not allow.
    int field = 0;
    // The director has ended it as it stands.
    bool is_closed = false;
    // In order of seed.
    std::vector<Entrant> entrants;
    // In any order.
    std::vector<Pairing> pairings;
    Placing placing = Placing::fair;
    // In a round robin, how many tables a player has at once.
    int at_once = 1;
};

}  // namespace ldb::club
