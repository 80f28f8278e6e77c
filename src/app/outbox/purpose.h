// Why a letter is sent. With its packets, that is all that words/letters needs to write it.
// store/fields.h says what may change in a kind once it is released. A `sender` is my name.
#pragma once

#include <string>
#include <string_view>
#include <tuple>
#include <variant>

#include "app/notices/bookmark.h"
#include "club/pairing.h"
#include "words/game/refusal.h"

namespace ldb::app {

// For a mail to a guest. The numbers are stored.
enum class Occasion {
    turn = 0,
    reminder = 1,
    help = 2,
    series_ends = 3,
    autoroll_on = 4,
    autoroll_off = 5,
    // A letter of format 3 or before has its refusal in the text.
    refusal = 6,
    // These two have a text: the host's words, and the host's address.
    message = 7,
    new_address = 8,
    turns_lost = 9,
    final_notice = 10,
    claimed = 11,
    // A holiday or an extension.
    clock_changed = 12,
    // The second step of choosing a play. Its text is the shortlist's number.
    shortlist = 13,
    will_ask = 14,
    rematch_passed_on = 15,
    // Its text is the id of the reply that is held.
    who_wrote = 16,
    accepted_too_late = 17,
    asked_when_close = 18,
    // They have asked for their turns, and have none at any table.
    nothing_waits = 30,
    earlier_turn = 31,
};

// For a mail about an event. The numbers are stored.
enum class EventOccasion {
    invitation = 0,
    entered = 1,
    too_late = 2,
    withdrawn = 3,
    standings = 4,
    // These two have a text: the director's words, and the name that an obstacle is about. A
    // refusal of format 3 has no obstacle, and is all in its text.
    message = 5,
    refusal = 6,
    // The rest go only between ldbs.
    pairing = 7,
    question = 8,
    final_notice = 9,
    more_time = 10,
    result = 11,
    to_director = 12,
    // For guests too: that theirs has been noted.
    holiday = 13,
    upgrade = 14,
    // Only for guests: about the question "roll or double?".
    wish_noted = 15,
    // For guests too. The text of a correction is the pairing's id.
    corrected = 16,
    reinstated = 17,
    // To the ldb of someone who has entered in words.
    plays_as_guest = 18,
    // Both only for guests. The first is as at a table.
    nothing_waits = 30,
    help = 31,
};

namespace purpose {

// The last packet of the log, which may be the invitation.
struct Move {
    static constexpr std::string_view kName = "move";
    Bookmark at;
    auto fields() { return std::tie(at); }
};
struct MoveAgain {
    static constexpr std::string_view kName = "move again";
    Bookmark at;
    auto fields() { return std::tie(at); }
};
struct AskForMoves {
    static constexpr std::string_view kName = "ask for moves";
    std::string sender;
    auto fields() { return std::tie(sender); }
};
struct CatchUp {
    static constexpr std::string_view kName = "catch up";
};
struct Farewell {
    static constexpr std::string_view kName = "farewell";
    std::string sender;
    bool declines = false;
    auto fields() { return std::tie(sender, declines); }
};
struct Chat {
    static constexpr std::string_view kName = "chat";
    std::string sender;
    auto fields() { return std::tie(sender); }
};
struct Broadcast {
    static constexpr std::string_view kName = "broadcast";
    std::string sender;
    auto fields() { return std::tie(sender); }
};
struct NewAddress {
    static constexpr std::string_view kName = "new address";
    std::string sender;
    std::string address;
    auto fields() { return std::tie(sender, address); }
};
// Its first packet is the note.
struct AboutTime {
    static constexpr std::string_view kName = "about time";
    Bookmark at;
    auto fields() { return std::tie(at); }
};
struct Proposal {
    static constexpr std::string_view kName = "proposal";
};
struct Report {
    static constexpr std::string_view kName = "report";
};
struct ProposalOutcome {
    static constexpr std::string_view kName = "fate";
    std::string inviter;
    std::string invitee;
    auto fields() { return std::tie(inviter, invitee); }
};
// It tells what has happened from `first_seq` on.
struct ToGuest {
    static constexpr std::string_view kName = "to guest";
    Bookmark at;
    Occasion occasion = Occasion::turn;
    int first_seq = 0;
    std::string text;
    // It goes to the seat called mine, and not to the one opposite.
    bool is_for_my_seat = false;
    words::Refusal refusal;
    auto fields() { return std::tie(at, occasion, first_seq, text, is_for_my_seat, refusal); }
};
// With packets, between the director and a member's ldb.
struct OfEvent {
    static constexpr std::string_view kName = "of event";
    std::string event;
    EventOccasion occasion = EventOccasion::standings;
    std::string text;
    // The number of the entrant whom it is for, or 0.
    int reader = 0;
    club::Obstacle obstacle = club::Obstacle::none;
    auto fields() { return std::tie(event, occasion, text, reader, obstacle); }
};
// For a person to read and answer. An invitation has its packet too.
struct ToEntrant : OfEvent {
    static constexpr std::string_view kName = "to entrant";
};
// From a game file of format 1, which stored the letter itself, packets and all.
struct Worded {
    static constexpr std::string_view kName = "worded";
    std::string subject;
    std::string text;
    std::string html;
    auto fields() { return std::tie(subject, text, html); }
};

using Any =
    std::variant<Move, MoveAgain, AskForMoves, CatchUp, Farewell, Chat, Broadcast, NewAddress,
                 AboutTime, Proposal, Report, ProposalOutcome, ToGuest, OfEvent, ToEntrant, Worded>;

}  // namespace purpose

using Purpose = purpose::Any;

}  // namespace ldb::app
