// The ratings, over all the events that the user directs.
#pragma once

#include <map>
#include <string>

#include "app/club/event.h"
#include "club/ratings.h"

namespace ldb::app {

inline constexpr double kHundredths = 100;

class Ratings {
public:
    explicit Ratings(Client& client);
    // Of the member whom they have been merged into, if any.
    [[nodiscard]] club::Rating of(const std::string& member) const;

private:
    std::map<std::string, club::Rating> ratings_;
    std::map<std::string, std::string> merged_;
};

// Brings the ratings that members are told up to the log.
void rerate(Client& client, const StoredEvent& event);

}  // namespace ldb::app
