// A table's packets from the invitation on, each known to be legal.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/result.h"
#include "protocol/packet.h"
#include "protocol/state.h"

namespace ldb::protocol {

struct Entry {
    Packet packet;
    Effect effect;
};

struct GameResult {
    rules::Outcome outcome;
    bool ends_match = false;
    // The length of the log once the game had ended.
    int length = 0;
};

// The start of a game, from which a long log can be taken up without its earlier packets.
struct Checkpoint {
    State state;
    std::vector<GameResult> results;
};

class Log {
public:
    static Result<Log> start(const Packet& invite);
    // `started` has only begun. `earlier` is called for the log up to the checkpoint, if an entry
    // from before it is ever wanted.
    static Log resume(const Log& started, Checkpoint checkpoint, std::function<Log()> earlier);

    // Changes nothing when it refuses.
    Status append(const Packet& packet);
    // The log as it was when it had `size` entries, at least one.
    [[nodiscard]] Log cut_to(int size) const;

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] int size() const { return state_.seq; }
    // How many entries it has at hand, and so copies.
    [[nodiscard]] int entries_held() const { return size() - base_.seq; }
    [[nodiscard]] const Entry& entry(int seq) const;
    [[nodiscard]] const Entry& last() const { return entry(size() - 1); }
    [[nodiscard]] const Packet& at(int seq) const { return entry(seq).packet; }
    [[nodiscard]] const Invite& invite() const { return std::get<Invite>(at(0)->content); }
    [[nodiscard]] const std::vector<GameResult>& results() const { return results_; }
    // Whether the packet's `seq` and `prev` name a moment of this log.
    [[nodiscard]] bool passes_through(const Packet& packet) const {
        return packet->seq >= 1 && packet->seq <= size() &&
               at(packet->seq - 1).id() == packet->prev;
    }
    // The start of the game before the present one, so that how that ended is at hand too. Nothing
    // in the first two games.
    [[nodiscard]] std::optional<Checkpoint> checkpoint() const;

private:
    struct Earlier {
        std::function<Log()> load;
        std::unique_ptr<Log> loaded;
    };

    Log(State state, const Packet& invite);
    [[nodiscard]] const Log& earlier() const;
    [[nodiscard]] std::vector<GameResult> results_before(const State& state) const;

    Entry invitation_;
    // Before the first of `entries_`.
    State base_;
    std::vector<Entry> entries_;
    std::shared_ptr<Earlier> earlier_;
    State state_;
    std::vector<GameResult> results_;
    std::optional<State> start_of_this_game_;
    std::optional<State> start_of_game_before_;
};

}  // namespace ldb::protocol
