// Every table that a round robin or a knockout calls for, whether or not it has begun.
#pragma once

#include <optional>
#include <vector>

#include "club/event.h"
#include "club/roster.h"

namespace ldb::club {

struct Fixture {
    // In a knockout a seat is empty until an earlier table has filled it.
    std::optional<Player> first;
    std::optional<Player> second;
    // The first goes through without playing, if there is one.
    bool is_bye = false;
    // The roster's, once they have been paired.
    const Meeting* meeting = nullptr;

    [[nodiscard]] bool is_over() const {
        return is_bye || (meeting != nullptr && meeting->is_over());
    }
    [[nodiscard]] std::optional<Player> winner() const {
        if (is_bye) return first;
        return meeting != nullptr ? meeting->winner : std::nullopt;
    }
};

using Round = std::vector<Fixture>;

// Empty for a ladder, and before the start. A knockout's rounds are in the bracket's order: the
// winners of fixtures 2n and 2n + 1 meet in fixture n of the next.
std::vector<Round> schedule_of(Format format, const Roster& roster);

}  // namespace ldb::club
