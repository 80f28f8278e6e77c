// The limits on how often ldb answers, warns or sends, and the one counter for them all.
#pragma once

#include <string>
#include <string_view>

#include "app/table/client.h"

namespace ldb::app {

// So many in any stretch of that length. The name is stored.
struct RateLimit {
    std::string_view name;
    int most = 0;
    protocol::Time period = 0;
};

// Mails that another ldb can draw from this one at a table.
inline constexpr RateLimit kAnswersToLdb{"answers to an ldb", 6, kHour};
// Answers to replies that made no move. The second is counted afresh after each move.
inline constexpr RateLimit kAnswersToGuest{"answers to a guest", 10, kHour};
inline constexpr RateLimit kAnswersInTurn{"answers in a turn", 20, 365 * kDay};
// Mails that one entrant can draw from the director, by asking.
inline constexpr RateLimit kAnswersToEntrant{"answers to an entrant", 20, kDay};
// What the links on a club's front page can cause, whose sender may be forged.
inline constexpr RateLimit kGamesForSender{"games for a sender", 3, kDay};
inline constexpr RateLimit kGamesForAll{"games for all", 100, kDay};
inline constexpr RateLimit kJoinsOfSender{"joins of a sender", 1, 7 * kDay};
inline constexpr RateLimit kJoinsOfAll{"joins of all", 20, kDay};
inline constexpr RateLimit kDailyWarning{"daily warning", 1, kDay};

constexpr RateLimit daily_mail(int most) {
    return {"mail", most, kDay};
}

// What one subject, such as a table, has left of a limit. Changes are within the caller's
// transaction.
class Allowance {
public:
    Allowance(const Client& client, RateLimit limit, std::string subject = "")
        : client_{client}, limit_{limit}, subject_{std::move(subject)} {}

    [[nodiscard]] int used() const;
    [[nodiscard]] bool is_spent() const { return used() >= limit_.most; }
    // When the earliest use stops counting.
    [[nodiscard]] protocol::Time eases_at() const;

    void count_use() const;
    // False, with nothing counted, if it is spent.
    [[nodiscard]] bool take() const;
    void renew() const;

private:
    const Client& client_;
    RateLimit limit_;
    std::string subject_;
};

}  // namespace ldb::app
