// The one policy for a player who may be late, followed by a waiting player and by a director.
//
// A player's time runs only while they could move. Nobody loses on time unless the notice reached
// the mail system and did not come back, and every mail that could hold their answer has been read.
#pragma once

#include <optional>

#include "protocol/terms.h"

namespace ldb::protocol {

// Of the mail that gives a player their turn, or their notice.
enum class Delivery { gone, unsent, returned };

struct MailRead {
    // When every mailbox was last opened; 0 while one cannot be.
    Time opened_at = 0;
    // By when the latest message that could not be read had come; 0 if all could.
    Time unread_at = 0;
};

// What is known of the turn that a table waits for. The times allow for every pause.
struct AwaitedTurn {
    Time sent_at = 0;
    Time deadline = 0;
    // Of a notice that is in force.
    std::optional<Time> notice_ends;
    Delivery delivery = Delivery::gone;
};

struct NextStep {
    enum class Kind { wait, give_notice, rule };
    // Why it waits, if not just for the time to pass.
    enum class Hindrance { none, unsent, returned, not_opened, unread };

    Kind kind = Kind::wait;
    Hindrance hindrance = Hindrance::none;
    Time at = 0;
};

NextStep next_step(const AwaitedTurn& turn, const MailRead& mail, Time now);

}  // namespace ldb::protocol
