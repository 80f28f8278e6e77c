// The one way in for a reply in words, whether a guest's, an entrant's or the user's from their
// phone. It finds the seat, checks who wrote, and shows the user what was addressed to them.
#pragma once

#include <string>

#include "app/guest/reply.h"

namespace ldb::app {

enum class Uptake {
    taken,
    // The same for a club's guest, when it has been obeyed and has no words for the director.
    done_with,
    // Before, or it is none of ours.
    passed_over,
    // Its table is catching up, and may yet come to the turn that it answers.
    left_for_later,
};

// After `find_table_of`, and within the caller's transaction.
Uptake take_reply(Client& client, const std::string& id, const GuestReply& reply);

// For one whose codes fit no table, so that what a friend has written is not lost.
void show_stray_reply(Client& client, const GuestReply& reply);

// Whether it answers a mail that this game file has no record of.
bool answers_unknown_mail(const Client& client, const GuestReply& reply);

}  // namespace ldb::app
