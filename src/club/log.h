// A club is the log of its director's records, and how it stands is a fold over their lines. The
// fold gives one state in whatever order the lines come, and however often. So a member can be
// sent just the lines that they lack, and a record that restates them all can stand for the past.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "club/lines.h"

namespace ldb::club {

// What people are to be told of a record.
struct News {
    // The numbers are stored.
    enum class Kind {
        // Of the event.
        standings = 0,
        ended = 1,
        names_changed = 2,
        // Of an entrant.
        invited = 10,
        entered = 11,
        too_late = 12,
        declined = 13,
        entered_twice = 14,
        withdrawn = 15,
        reinstated = 16,
        moved = 17,
        // Of a pairing.
        begun = 20,
        notice = 21,
        notice_lifted = 22,
        time_given = 23,
        decided = 24,
        corrected = 25,
        resumed = 26,
        struck = 27,
    };

    Kind kind = Kind::standings;
    int entrant = 0;
    PairingKey pairing;

    auto fields() { return std::tie(kind, entrant, pairing); }
    bool operator==(const News&) const = default;
};

// Some lines about one event.
struct Chapter {
    EventLine event;
    std::vector<EntrantLine> entrants;
    std::vector<PairingLine> pairings;
    std::vector<News> news;

    auto fields() { return std::tie(event, entrants, pairings, news); }
};

struct Record {
    // The id of the record that it follows; empty for the first.
    std::string prev;
    Revision revision = 0;
    std::int64_t time = 0;
    // It decides nothing, and has every line of the club.
    bool is_restatement = false;
    std::vector<MemberLine> members;
    std::vector<Chapter> chapters;
    // The tables of members who are forgotten.
    std::vector<std::string> erased_tables;

    auto fields() {
        return std::tie(prev, revision, time, is_restatement, members, chapters, erased_tables);
    }
};

struct EventState {
    EventLine event;
    std::map<int, EntrantLine> entrants;
    std::map<PairingKey, PairingLine> pairings;

    bool operator==(const EventState&) const = default;
};

// Of two lines about one thing the later stands. But a director whose game file was restored may
// have forgotten a start, a result or a correction, so these outrank any line without them.
bool supersedes(const MemberLine& line, const MemberLine& old);
bool supersedes(const EventLine& line, const EventLine& old);
bool supersedes(const EntrantLine& line, const EntrantLine& old);
bool supersedes(const PairingLine& line, const PairingLine& old);

// The fold. Returns the lines that have taken a place, with the event's own as it now stands. It
// reads only what the chapter is about, so the state need hold no more.
Chapter apply(EventState& state, const Chapter& chapter);

// For the standings and the pairing, with no names. `length` is that of a match, or 0.
Event facts_of(const EventState& state, Format format, int length);
// A gammon can take a score beyond the length of the match.
int counted_score(const EventLine& event, int length, int score);

}  // namespace ldb::club
