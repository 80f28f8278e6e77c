// Whoever is forwarded a guest's mail has its code. So a reply from another address is held, until
// the guest has said that it was theirs.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/guest/reply.h"
#include "app/table/table.h"

namespace ldb::app {

// What the two buttons of the question write.
inline constexpr std::string_view kThatWasMe = "that was me";
inline constexpr std::string_view kThatWasNotMe = "that was not me";
// For one seat.
inline constexpr int kMostQuestionsADay = 5;
inline constexpr protocol::Time kLifeOfHeldReply = 60 * kDay;

struct HeldReply {
    std::string id;
    // Of the question, which only the guest's own mailbox gets.
    std::string token;
    protocol::Time held_at = 0;
    GuestReply reply;
};

// The oldest first.
std::vector<HeldReply> held_replies(const Client& client, const Table& table, rules::Side side);

// Asks the guest about it, unless the same has been asked for that turn. False if it is not held,
// since the guest has said that this sender is someone else, or has been asked enough today.
bool hold_reply(Client& client, const Table& table, rules::Side side, GuestReply reply);

struct Confirmation {
    bool is_guest = false;
    GuestReply held;
};
// If the reply answers such a question, from whatever address, records that and frees what was
// held.
std::optional<Confirmation> take_confirmation(Client& client, const Table& table, rules::Side side,
                                              const GuestReply& reply);
// The question is the guest's newest mail, so their move may come in reply to it.
GuestReply as_answer_to_turn(const Client& client, const Table& table, rules::Side side,
                             GuestReply reply);
// Whether it has the words for that, though the question may be settled.
bool is_worded_as_confirmation(const GuestReply& reply);

}  // namespace ldb::app
