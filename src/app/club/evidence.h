// What a director knows of a pairing's table: all of one that is played here, and of any other the
// signed packets that its players have reported.
#pragma once

#include <optional>
#include <vector>

#include "app/club/event.h"
#include "app/table/mail_read.h"
#include "club/draft.h"

namespace ldb::app {

// The moves, and the notes, that are kept from each player of a table that is played elsewhere.
inline constexpr int kMostReportedPackets = 10'000;

struct PairingResult {
    rules::Side winner = rules::Side::first;
    club::Decision decision = club::Decision::played;
    // False while the loser might still show that the game went on.
    bool is_sure = true;
};

class Evidence {
public:
    Evidence(Client& client, const PairingRow& pairing);

    // If it is played here.
    [[nodiscard]] const std::optional<Table>& table() const { return table_; }
    // Of the log; 0 with no invitation.
    [[nodiscard]] int length() const { return log_ ? log_->size() : 0; }
    // For whom play waits.
    [[nodiscard]] rules::Side awaited() const;
    [[nodiscard]] std::string name_of_turn() const;
    // By the director's account. With a deadline of 0 their time never runs out.
    [[nodiscard]] protocol::AwaitedTurn awaited_turn(const protocol::Terms& terms) const;
    // The most time that either player has.
    [[nodiscard]] protocol::Time longest_time(const protocol::Terms& terms) const;
    // If the players have ended it.
    [[nodiscard]] std::optional<PairingResult> result() const;
    [[nodiscard]] rules::Score score() const;
    // When the present turn began, as far as is known.
    [[nodiscard]] protocol::Time turn_began() const;
    // Nothing before the invitation is known.
    [[nodiscard]] const std::optional<protocol::Log>& log() const { return log_; }
    [[nodiscard]] club::TableState state(const StoredEvent& event) const;
    // The log from there on, and the notes that bear on the result.
    [[nodiscard]] std::vector<protocol::Packet> packets_from(int seq) const;

private:
    [[nodiscard]] bool has_played(rules::Side side) const;
    [[nodiscard]] protocol::Time time_to_resume(const protocol::Terms& terms) const;

    Client& client_;
    const PairingRow& pairing_;
    std::optional<Table> table_;
    std::optional<protocol::Log> log_;
    std::vector<protocol::Packet> notes_;
    std::optional<protocol::ClockReading> clock_;
};

// Takes out of `packets`, and keeps, those of tables that are played elsewhere in my events.
void take_reports(Client& client, std::vector<protocol::Packet>& packets,
                  const Postmarks& postmarks);

}  // namespace ldb::app
