// The link from a guest's mail to the page on which they play. The turn is all in its fragment,
// which no server sees. ldb-protocol(7) gives the form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "record/match.h"

namespace ldb::render {

struct LinkedTurn {
    std::string token;
    // The start of the table's id, and a number that rises with each turn there.
    std::string table;
    int seq = 0;
    std::string subject;
    std::string opponent;
    std::string headline;
    std::vector<std::string> news;
    std::vector<std::string> said;
    std::string how;
    std::string stakes;
    std::vector<std::string> verbs;
    rules::Win least_resignation = rules::Win::single;
    bool offers_asking = false;
    std::int64_t deadline = 0;
    std::optional<rules::Position> position;
    rules::Side reader = rules::Side::first;
    // The opponent's, if it led to this position.
    std::optional<record::Move> last_play;
};

// `site` has no slash at its end.
std::string link_to(const LinkedTurn& turn, const std::string& site);

}  // namespace ldb::render
