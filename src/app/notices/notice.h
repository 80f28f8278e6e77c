// Typed events that the user is to be told of. session/notice_words puts them into words, and
// store/fields.h says what may change in a kind once it is released. A `reason` is an error
// message.
#pragma once

#include <string>
#include <string_view>
#include <tuple>
#include <variant>

#include "app/notices/bookmark.h"
#include "app/notices/club_notice.h"
#include "store/notices.h"

namespace ldb::app {

using store::Weight;

struct Mention {
    std::string id;
    // Their alias, or a stranger's address.
    std::string opponent;
    // The user plays there. It is not stored.
    bool is_users = true;
    auto fields() { return std::tie(id, opponent); }
};

// What the user's people say about someone who invites them.
struct Acquaintance {
    bool has_known_key = false;
    // The alias of a person who has that address and another key.
    std::string address_owner;
    auto fields() { return std::tie(has_known_key, address_owner); }
};

namespace notice {

// Tables.

// Packets have come, from `first_seq` on.
struct Played {
    static constexpr std::string_view kName = "played";
    static constexpr Weight kWeight = Weight::news;
    Mention table;
    Bookmark at;
    int first_seq = 0;
    bool has_quit = false;
    auto fields() { return std::tie(table, at, first_seq, has_quit); }
};
struct InvitationWaits {
    static constexpr std::string_view kName = "invitation waits";
    static constexpr Weight kWeight = Weight::news;
    Bookmark at;
    Acquaintance inviter;
    auto fields() { return std::tie(at, inviter); }
};
struct AcceptedForYou {
    static constexpr std::string_view kName = "accepted for you";
    static constexpr Weight kWeight = Weight::news;
    Mention table;
    Bookmark at;
    auto fields() { return std::tie(table, at); }
};
struct Reminded {
    static constexpr std::string_view kName = "reminded";
    static constexpr Weight kWeight = Weight::news;
    Mention table;
    auto fields() { return std::tie(table); }
};
struct InvitationExpired {
    static constexpr std::string_view kName = "invitation expired";
    static constexpr Weight kWeight = Weight::news;
    Mention table;
    auto fields() { return std::tie(table); }
};
struct Said {
    static constexpr std::string_view kName = "said";
    static constexpr Weight kWeight = Weight::message;
    std::string speaker;
    std::string text;
    // None for what is said about an event.
    Mention table;
    auto fields() { return std::tie(speaker, text, table); }
};
struct AddressAnnounced {
    static constexpr std::string_view kName = "address announced";
    static constexpr Weight kWeight = Weight::message;
    std::string alias;
    std::string address;
    std::string old_address;
    auto fields() { return std::tie(alias, address, old_address); }
};
struct ClosedWithOldKey {
    static constexpr std::string_view kName = "closed with old key";
    static constexpr Weight kWeight = Weight::message;
    Mention table;
    auto fields() { return std::tie(table); }
};
struct PacketRefused {
    static constexpr std::string_view kName = "packet refused";
    static constexpr Weight kWeight = Weight::warning;
    Mention table;
    std::string kind;
    std::string reason;
    auto fields() { return std::tie(table, kind, reason); }
};
struct Forked {
    static constexpr std::string_view kName = "forked";
    static constexpr Weight kWeight = Weight::warning;
    Mention table;
    auto fields() { return std::tie(table); }
};
struct Disputed {
    static constexpr std::string_view kName = "disputed";
    static constexpr Weight kWeight = Weight::warning;
    Mention table;
    auto fields() { return std::tie(table); }
};
struct TableFull {
    static constexpr std::string_view kName = "table full";
    static constexpr Weight kWeight = Weight::warning;
    std::string id;
    int limit = 0;
    auto fields() { return std::tie(id, limit); }
};
struct UnknownTable {
    static constexpr std::string_view kName = "unknown table";
    static constexpr Weight kWeight = Weight::warning;
    std::string id;
    auto fields() { return std::tie(id); }
};
struct InvitationSetAside {
    static constexpr std::string_view kName = "invitation set aside";
    static constexpr Weight kWeight = Weight::warning;
    std::string sender;
    std::string reason;
    auto fields() { return std::tie(sender, reason); }
};
struct TooManyPending {
    static constexpr std::string_view kName = "too many pending";
    static constexpr Weight kWeight = Weight::warning;
    int limit = 0;
    std::string sender;
    auto fields() { return std::tie(limit, sender); }
};
struct OrphansDropped {
    static constexpr std::string_view kName = "orphans dropped";
    static constexpr Weight kWeight = Weight::warning;
    int limit = 0;
    auto fields() { return std::tie(limit); }
};

// Clocks.

// The numbers are stored. Those marked have a time, in seconds.
enum class ClockNews {
    // Marked: what I have left.
    my_time_is_short = 0,
    notice_sent = 1,
    // Marked: until they can claim.
    notice_received = 2,
    // Marked: until it is final.
    they_claim = 3,
    my_claim_undone = 4,
    their_claim_undone = 5,
    lost_on_time = 6,
    // Marked: how long my move may still take to undo their claim.
    contested = 7,
    // Both marked.
    they_are_away = 8,
    they_gave_time = 9,
    they_abandoned = 10,
    move_came_too_late = 11,
    // Marked: until the director rules.
    directors_notice = 12,
    they_abandoned_early = 13,
};
struct AboutTime {
    static constexpr std::string_view kName = "about time";
    static constexpr Weight kWeight = Weight::message;
    Mention table;
    ClockNews news = ClockNews::my_time_is_short;
    std::int64_t seconds = 0;
    auto fields() { return std::tie(table, news, seconds); }
};

// A notice or a ruling is due, and the answer could be in mail that cannot be read.
struct NoRuling {
    static constexpr std::string_view kName = "no ruling";
    static constexpr Weight kWeight = Weight::warning;
    std::string table;
    std::string late;
    // Empty unless the user directs it.
    std::string event;
    std::string reason;
    auto fields() { return std::tie(table, late, event, reason); }
};

// Guests.

struct GuestPlayed {
    static constexpr std::string_view kName = "guest played";
    static constexpr Weight kWeight = Weight::news;
    Mention table;
    Bookmark at;
    int first_seq = 0;
    std::string comment;
    auto fields() { return std::tie(table, at, first_seq, comment); }
};
struct GuestWrote {
    static constexpr std::string_view kName = "guest wrote";
    static constexpr Weight kWeight = Weight::message;
    Mention table;
    std::string text;
    bool needs_to_accept = false;
    auto fields() { return std::tie(table, text, needs_to_accept); }
};
// From someone who is known, with the code of a table that is not.
struct ReplyWithoutTable {
    static constexpr std::string_view kName = "reply without table";
    static constexpr Weight kWeight = Weight::warning;
    std::string writer;
    std::string text;
    auto fields() { return std::tie(writer, text); }
};
// A reply with the code of that guest's mail, from another address.
struct StrangerWrote {
    static constexpr std::string_view kName = "stranger wrote";
    static constexpr Weight kWeight = Weight::message;
    Mention table;
    std::string sender;
    std::string text;
    // It would have done something, and the guest is asked whether it was theirs.
    bool is_held = false;
    auto fields() { return std::tie(table, sender, text, is_held); }
};
struct SenderAnswered {
    static constexpr std::string_view kName = "sender answered";
    static constexpr Weight kWeight = Weight::message;
    Mention table;
    std::string sender;
    bool is_guest = false;
    auto fields() { return std::tie(table, sender, is_guest); }
};
struct GuestAcceptedLate {
    static constexpr std::string_view kName = "guest accepted late";
    static constexpr Weight kWeight = Weight::message;
    Mention table;
    bool had_declined = false;
    auto fields() { return std::tie(table, had_declined); }
};
struct GuestStopped {
    static constexpr std::string_view kName = "guest stopped";
    static constexpr Weight kWeight = Weight::message;
    Mention table;
    auto fields() { return std::tie(table); }
};
struct GuestEndsSeries {
    static constexpr std::string_view kName = "guest ends series";
    static constexpr Weight kWeight = Weight::message;
    Mention table;
    auto fields() { return std::tie(table); }
};
struct GuestWantsRematch {
    static constexpr std::string_view kName = "guest wants rematch";
    static constexpr Weight kWeight = Weight::message;
    Mention table;
    bool is_granted = false;
    auto fields() { return std::tie(table, is_granted); }
};
// The guest has answered a mail of which this game file knows nothing.
struct GuestTurnsLost {
    static constexpr std::string_view kName = "guest turns lost";
    static constexpr Weight kWeight = Weight::warning;
    Mention table;
    auto fields() { return std::tie(table); }
};

// Someone has replied in words to an invitation that was for their ldb.
struct AnsweredInWords {
    static constexpr std::string_view kName = "answered in words";
    static constexpr Weight kWeight = Weight::message;
    Mention table;
    std::string text;
    bool accepts = false;
    auto fields() { return std::tie(table, text, accepts); }
};

// Mail and files.

struct PacketUnreadable {
    static constexpr std::string_view kName = "packet unreadable";
    static constexpr Weight kWeight = Weight::warning;
    std::string sender;
    std::string reason;
    auto fields() { return std::tie(sender, reason); }
};
struct MailSkipped {
    static constexpr std::string_view kName = "mail skipped";
    static constexpr Weight kWeight = Weight::warning;
    std::string reason;
    auto fields() { return std::tie(reason); }
};
struct FoundInSpam {
    static constexpr std::string_view kName = "found in spam";
    static constexpr Weight kWeight = Weight::warning;
    std::string sender;
    auto fields() { return std::tie(sender); }
};
struct TakenFromFolder {
    static constexpr std::string_view kName = "taken from folder";
    static constexpr Weight kWeight = Weight::news;
    int tables = 0;
    auto fields() { return std::tie(tables); }
};
// The folder had lost its copies, and gets them all again.
struct FolderRefilled {
    static constexpr std::string_view kName = "folder refilled";
    static constexpr Weight kWeight = Weight::warning;
    std::string folder;
    auto fields() { return std::tie(folder); }
};
struct ClockWentBack {
    static constexpr std::string_view kName = "clock went back";
    static constexpr Weight kWeight = Weight::warning;
    int days = 0;
    auto fields() { return std::tie(days); }
};
// With no id in `table` when it is not known whose mail it was.
struct Bounced {
    static constexpr std::string_view kName = "bounced";
    static constexpr Weight kWeight = Weight::warning;
    Mention table;
    std::string reason;
    std::string address;
    bool goes_again = false;
    // Of a turn: its table's event if the user directs it, and whether its clock stands.
    std::string event;
    bool stops_clock = false;
    auto fields() { return std::tie(table, reason, address, goes_again, event, stops_clock); }
};
struct MailRefused {
    static constexpr std::string_view kName = "mail refused";
    static constexpr Weight kWeight = Weight::warning;
    std::string recipient;
    std::string reason;
    auto fields() { return std::tie(recipient, reason); }
};
struct KeyChanged {
    static constexpr std::string_view kName = "key changed";
    static constexpr Weight kWeight = Weight::warning;
    std::string fingerprint;
    auto fields() { return std::tie(fingerprint); }
};
struct GameFileLost {
    static constexpr std::string_view kName = "game file lost";
    static constexpr Weight kWeight = Weight::warning;
};
struct BackupSetAside {
    static constexpr std::string_view kName = "backup set aside";
    static constexpr Weight kWeight = Weight::warning;
    std::string path;
    auto fields() { return std::tie(path); }
};
struct NoticesDropped {
    static constexpr std::string_view kName = "notices dropped";
    static constexpr Weight kWeight = Weight::warning;
    int count = 0;
    int limit = 0;
    auto fields() { return std::tie(count, limit); }
};
// From a game file of format 1, which stored the sentence and its own weight.
struct Worded {
    static constexpr std::string_view kName = "worded";
    static constexpr Weight kWeight = Weight::message;
    std::string text;
    auto fields() { return std::tie(text); }
};

using Any =
    std::variant<Played, AboutTime, AboutEvent, AnsweredInWords, InvitationWaits, AcceptedForYou,
                 Reminded, InvitationExpired, Said, AddressAnnounced, ClosedWithOldKey,
                 PacketRefused, Forked, Disputed, TableFull, UnknownTable, InvitationSetAside,
                 TooManyPending, OrphansDropped, GuestPlayed, GuestWrote, GuestAcceptedLate,
                 GuestStopped, GuestEndsSeries, GuestWantsRematch, GuestTurnsLost, FoundInSpam,
                 TakenFromFolder, ClockWentBack, ProposalExpired, ProposalRefused, ResultReported,
                 ResultRefused, PacketUnreadable, MailSkipped, Bounced, MailRefused, KeyChanged,
                 GameFileLost, BackupSetAside, NoticesDropped, Worded, MatchReported,
                 OutcomeReported, FolderRefilled, NoRuling, StrangerWrote, SenderAnswered,
                 ForDirector, ReplyWithoutTable, ChallengeRefused, ClubFolderMade, WantsToJoin>;

}  // namespace notice

using Notice = notice::Any;

}  // namespace ldb::app
