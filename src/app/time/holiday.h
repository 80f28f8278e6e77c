// Going away, at every table at once.
#pragma once

#include <vector>

#include "app/table/table.h"
#include "words/game/refusal.h"

namespace ldb::app {

struct Absence {
    Mention table;
    // Less than was asked for where the year's allowance is used up, or why it is none at all.
    Result<protocol::Time, words::Refusal> granted;
};

struct Holiday {
    std::vector<Absence> clocks;
    int opponents = 0;
};

// Stops my clocks, and tells every opponent. A duration of 0 ends that.
Holiday go_away(Client& client, protocol::Time duration);

}  // namespace ldb::app
