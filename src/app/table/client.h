// One player's ldb, as every operation on a table sees it. It touches no file but its
// database and no network, so a simulation can run several in one process.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/config/settings.h"
#include "app/notices/journal.h"
#include "protocol/chain.h"
#include "protocol/log.h"
#include "store/outbox.h"
#include "store/sqlite.h"

namespace ldb::club {
struct Digest;
}

namespace ldb::app {

inline constexpr protocol::Time kHour = kSecondsInHour;
inline constexpr protocol::Time kDay = kSecondsInDay;

struct Surroundings {
    std::function<protocol::Time()> now;
    std::function<std::array<char, 32>()> random;

    static Surroundings real();
};

// The mail folder in which a director's computers agree on the club's log. Neither function may be
// called within a transaction.
struct ClubFolder {
    // Copies what is due, and then adds the record with that id.
    std::function<Status(const std::string& id, const std::string& record)> write;
    // Takes in all that is new there.
    std::function<Status()> read;
};

class Client {
public:
    Client(Settings given, store::Database& opened, const protocol::Seed& seed,
           Surroundings surroundings);

    [[nodiscard]] protocol::Time now() const { return surroundings_.now(); }
    [[nodiscard]] protocol::Nonce new_nonce() const { return {surroundings_.random()}; }

    // The seats that this ldb fills for others. Their keys follow from the user's seed.
    [[nodiscard]] protocol::Identity computer() const;
    [[nodiscard]] protocol::Identity guest(const protocol::Id& table) const;
    // By their name, so that an opponent's ldb knows them again at the next table.
    [[nodiscard]] protocol::Identity proxy(const std::string& name) const;

    // Both are remembered, and stay valid until the next call.
    const protocol::Chain& chain(const protocol::Identity& owner, const protocol::Nonce& nonce,
                                 int length);
    void keep_chain_if_walked(const protocol::Identity& owner, const protocol::Nonce& nonce);
    // Throws store::Damaged if the stored packets do not make a log.
    const protocol::Log& log(const std::string& table);

    // Of a table that is held for others, only a warning is kept.
    void tell(Notice notice);
    void tell_once(const std::string& cause, Notice notice) {
        add_notice_once(database, cause, std::move(notice));
    }

    Settings settings;
    store::Database& database;
    const protocol::Identity me;
    // The engine takes the user's turns at tables played by mail.
    bool is_program = false;
    // Cuts short the engine's thinking. Its turn is then taken by a later run.
    engine::StopRequest stop_request;
    // Nothing with a mailbox that cannot have one. A record then counts at once.
    std::optional<ClubFolder> folder;
    // The event that was last worded for an entrant, and the state of things that it is good for.
    std::shared_ptr<const club::Digest> digest;
    std::string digest_is_of;

    // For the caller to act on after the commit, and to clear.
    std::set<std::string> changed_tables;
    std::set<std::string> newly_waiting;
    // Letters that have gone, but could not be taken out of the outbox.
    std::vector<store::Letter> sent_letters;

private:
    Surroundings surroundings_;
    std::map<protocol::Nonce, protocol::Chain> chains_;
    std::map<std::string, protocol::Log> logs_;
};

// A packet from our own database. Throws store::Damaged.
protocol::Packet stored_packet(std::string bytes);

}  // namespace ldb::app
