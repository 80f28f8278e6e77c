// Counts the mail of the last 24 hours against the `quota` setting.
#pragma once

#include <map>

#include "app/table/client.h"

namespace ldb::app {

enum class Urgency { move, can_wait };

class Quota {
public:
    explicit Quota(Client& client);

    // A fifth is kept for moves.
    [[nodiscard]] bool allows(Urgency urgency) const;
    // When the earliest mail stops counting.
    [[nodiscard]] protocol::Time eases_at() const;
    // Within the caller's transaction.
    void count_mail();

private:
    Client& client_;
    // By the end of the ten minutes in which they went.
    std::map<protocol::Time, int> sent_;
};

}  // namespace ldb::app
