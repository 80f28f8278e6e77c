// An event as it would stand after the record that is being decided on.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "club/log.h"

namespace ldb::club {

// What the director knows of a pairing's table.
struct TableState {
    int first_score = 0;
    int second_score = 0;
    bool has_first_moved = false;
    bool has_second_moved = false;
    // If the players have ended it beyond doubt; else 0.
    int winner = 0;
    Decision decision = Decision::played;
    // The time of the latest note by which a player has left it, or 0.
    std::int64_t left_at = 0;
    // What each player must be given, if it is to go on now.
    std::int64_t time_to_resume = 0;
    // It was played at the director's, and is no longer there.
    bool is_lost = false;
};

// What a decision needs from outside the log.
struct Circumstances {
    Format format = Format::round_robin;
    int match_length = 0;
    std::int64_t now = 0;
    std::function<TableState(const PairingLine&)> table;
    // Whether a table can begin for them now.
    std::function<bool(const EntrantLine&)> is_available;
};

class Draft {
public:
    Draft(EventState state, Circumstances circumstances)
        : state_{std::move(state)}, circumstances_{std::move(circumstances)} {}

    [[nodiscard]] const EventState& state() const { return state_; }
    [[nodiscard]] const Circumstances& circumstances() const { return circumstances_; }
    [[nodiscard]] std::int64_t now() const { return circumstances_.now; }
    [[nodiscard]] Format format() const { return circumstances_.format; }
    [[nodiscard]] Event facts() const;

    // Copies, to be changed and put back. An entrant who is not known is blank.
    [[nodiscard]] EventLine event() const { return state_.event; }
    [[nodiscard]] EntrantLine entrant(int number) const;
    [[nodiscard]] PairingLine pairing(const PairingKey& key) const {
        return state_.pairings.at(key);
    }

    // The key itself, if the two have not been told to play it anew.
    [[nodiscard]] PairingKey latest_replay(PairingKey key) const;

    void put(const EventLine& line);
    void put(const EntrantLine& line, std::optional<News::Kind> news = {});
    void put(const PairingLine& line, std::optional<News::Kind> news = {});
    void tell(const News& news);

    [[nodiscard]] bool has_changes() const;
    [[nodiscard]] const std::vector<News>& news() const { return news_; }
    // The latest revision among the lines that the changes replace.
    [[nodiscard]] Revision latest_replaced() const;
    [[nodiscard]] Chapter changes(Revision revision) const;

private:
    EventState state_;
    Circumstances circumstances_;
    bool has_event_changed_ = false;
    std::set<int> changed_entrants_;
    std::set<PairingKey> changed_pairings_;
    std::vector<News> news_;
};

}  // namespace ldb::club
