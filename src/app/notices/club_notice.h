// The kinds of notice that are about events and directors. notice.h has the rest, and the rules.
#pragma once

#include <string>
#include <string_view>
#include <tuple>

#include "club/pairing.h"
#include "store/notices.h"

namespace ldb::app {

using store::Weight;

// The other player's report of the same game.
enum class Counterpart { none = 0, agrees = 1, disagrees = 2 };

namespace notice {

// Events.

// The numbers are stored. Each is about `name`, and those marked about `other` too.
enum class EventNews {
    entered = 0,
    entered_as_guest = 1,
    declined = 2,
    too_late = 3,
    withdrawn = 4,
    started = 5,
    // All marked.
    paired = 6,
    won = 7,
    won_on_time = 8,
    won_by_forfeit = 9,
    was_awarded = 10,
    given_time = 11,
    // With no name if nobody has won.
    over = 12,
    entered_twice = 13,
    forgotten = 14,
    // Marked.
    both_withdrew = 15,
    asked_to_upgrade = 16,
    reinstated = 17,
    plays_as_guest = 18,
    // Both marked.
    resumed = 19,
    struck = 20,
};
struct AboutEvent {
    static constexpr std::string_view kName = "about event";
    static constexpr Weight kWeight = Weight::news;
    std::string event;
    EventNews news = EventNews::entered;
    std::string name;
    std::string other;
    // "5-3", of a result that the director has recorded.
    std::string score;
    auto fields() { return std::tie(event, news, name, other, score); }
};
struct ChallengeRefused {
    static constexpr std::string_view kName = "challenge refused";
    static constexpr Weight kWeight = Weight::message;
    std::string event;
    club::Obstacle obstacle = club::Obstacle::none;
    std::string name;
    auto fields() { return std::tie(event, obstacle, name); }
};
// With no `folder` setting, ldb has begun to keep the club in one of that name.
struct ClubFolderMade {
    static constexpr std::string_view kName = "club folder made";
    static constexpr Weight kWeight = Weight::message;
    std::string folder;
    auto fields() { return std::tie(folder); }
};

// By the link on the club's front page. Both are a stranger's word.
struct WantsToJoin {
    static constexpr std::string_view kName = "wants to join";
    static constexpr Weight kWeight = Weight::message;
    std::string sender;
    std::string name;
    auto fields() { return std::tie(sender, name); }
};

// What the director must decide. The numbers are stored.
enum class EventMatter {
    // With the address of the ldb that has accepted.
    accepted_elsewhere = 0,
    // Both with the id of the table that they lost on time.
    answer_came_in_time = 1,
    ruling_undone = 2,
};
struct ForDirector {
    static constexpr std::string_view kName = "for director";
    static constexpr Weight kWeight = Weight::warning;
    std::string event;
    EventMatter matter = EventMatter::accepted_elsewhere;
    std::string name;
    std::string detail;
    auto fields() { return std::tie(event, matter, name, detail); }
};

// Directors.

struct ProposalExpired {
    static constexpr std::string_view kName = "proposal expired";
    static constexpr Weight kWeight = Weight::warning;
    std::string director;
    auto fields() { return std::tie(director); }
};
struct ProposalRefused {
    static constexpr std::string_view kName = "proposal refused";
    static constexpr Weight kWeight = Weight::warning;
    std::string reason;
    auto fields() { return std::tie(reason); }
};
struct ResultReported {
    static constexpr std::string_view kName = "result reported";
    static constexpr Weight kWeight = Weight::message;
    std::string packet;
    Counterpart counterpart = Counterpart::none;
    auto fields() { return std::tie(packet, counterpart); }
};
struct MatchReported {
    static constexpr std::string_view kName = "match reported";
    static constexpr Weight kWeight = Weight::message;
    std::string report;
    std::string score;
    Counterpart counterpart = Counterpart::none;
    auto fields() { return std::tie(report, score, counterpart); }
};
struct OutcomeReported {
    static constexpr std::string_view kName = "fate reported";
    static constexpr Weight kWeight = Weight::message;
    std::string packet;
    std::string inviter;
    std::string invitee;
    auto fields() { return std::tie(packet, inviter, invitee); }
};
struct ResultRefused {
    static constexpr std::string_view kName = "result refused";
    static constexpr Weight kWeight = Weight::warning;
};

}  // namespace notice

}  // namespace ldb::app
