// The words of a mail to a guest, in plain text and in HTML.
#pragma once

#include <string>
#include <string_view>

#include "app/table.h"
#include "app/turn.h"
#include "store/outbox.h"

namespace ldb::app {

// The first line of every such mail.
inline constexpr std::string_view kGuestBanner = "Long Distance Backgammon by mail";

struct GuestLetter {
    // Said first: why a reply made no move, or that this is a reminder.
    std::string opening;
    // The mail tells what has happened from this entry on.
    int first_seq = 0;
    // In place of what the host has said with their moves.
    std::string message;
    bool with_help = false;
    std::string token;
};

// `turn` is the guest's.
store::Letter write_guest_letter(const Table& table, const Turn& turn, const GuestLetter& letter);

}  // namespace ldb::app
