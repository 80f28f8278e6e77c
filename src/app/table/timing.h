// How long a turn has waited and what time is left, as lists, screens and mails show it.
#pragma once

#include <optional>

#include "app/table/table.h"
#include "rules/command.h"

namespace ldb::app {

struct Timing {
    struct Clocks {
        // Of the running clock, or of a notice that ends before it.
        protocol::Time deadline = 0;
        protocol::Time mine = 0;
        protocol::Time theirs = 0;
        // Of the player whose turn it is; 0 unless they are away.
        protocol::Time away_until = 0;
    };

    protocol::Time now = 0;
    // When the present turn began.
    protocol::Time since = 0;
    bool is_open = false;
    bool is_my_turn = false;
    // The opponent's clock stands, since their turn has come back undelivered.
    bool is_unreachable = false;
    // Only while they run.
    std::optional<Clocks> clocks;
    // From when the waiting player may claim the table or, with no clock or nobody to hear a
    // notice, I may abandon it. For a claim against me, until when I may undo it.
    std::optional<protocol::Time> may_end_at;

    [[nodiscard]] bool may_end_now() const {
        return may_end_at && now >= *may_end_at && !is_my_turn;
    }
    [[nodiscard]] rules::Verb ending() const {
        return clocks && !is_unreachable ? rules::Verb::claim : rules::Verb::abandon;
    }
    [[nodiscard]] bool is_my_last_chance() const { return is_my_turn && clocks && may_end_at; }
};

// A guest's words are no packets, and break a silence all the same.
void note_word_from_guest(Client& client, const Table& table);

// With no clock a move states no time, so its coming is kept if it has lain unread.
void note_late_reading(Client& client, const Table& table, const protocol::Packet& move,
                       protocol::Time came);

Timing timing_of(const Client& client, const Table& table);
// The same from a summary, however old.
enum class TurnMail { gone, held_up };
Timing timing_of(const store::Summary& summary, protocol::Time now, TurnMail mail);
void store_timing(const Timing& timing, store::Summary& summary);

}  // namespace ldb::app
