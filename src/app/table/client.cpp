#include "app/table/client.h"

#include <ctime>

#include "base/format.h"
#include "store/packets.h"

namespace ldb::app {
namespace {

using protocol::Hash;
using protocol::Identity;
using protocol::Seed;

// Enough for the tables in play at one sitting; a daemon must not grow without end.
constexpr std::size_t kMostRemembered = 64;

[[noreturn]] void fail(const std::string& table, const std::string& reason) {
    throw store::Damaged{fmt::format("a packet of table {:.8} is wrong: {}", table, reason)};
}

protocol::Packet checked_packet(store::PacketRow& row) {
    protocol::Packet packet = stored_packet(std::move(row.bytes.bytes));
    if (packet.id().hex() != row.id) fail(row.table, "it has changed since it was stored");
    return packet;
}

}  // namespace

Surroundings Surroundings::real() {
    return {[] { return protocol::Time{std::time(nullptr)}; }, protocol::random_bytes};
}

Client::Client(Settings given, store::Database& opened, const Seed& seed, Surroundings surroundings)
    : settings{std::move(given)},
      database{opened},
      me{seed},
      surroundings_{std::move(surroundings)} {}

Identity Client::computer() const {
    return Identity{Hash{"computer"}.add(me.seed()).as<Seed>()};
}

Identity Client::guest(const protocol::Id& table) const {
    return Identity{Hash{"guest"}.add(me.seed()).add(table).as<Seed>()};
}

const protocol::Chain& Client::chain(const Identity& owner, const protocol::Nonce& nonce,
                                     int length) {
    if (chains_.size() > kMostRemembered) chains_.clear();
    return chains_.try_emplace(nonce, owner, nonce, length).first->second;
}

const protocol::Log& Client::log(const std::string& table) {
    if (logs_.size() > kMostRemembered) logs_.clear();
    auto known = logs_.find(table);
    auto rows = store::log_of(database, table, known == logs_.end() ? 0 : known->second.size() - 1);
    // A head vouches for all before it; without ours in its place, the log has been cut back.
    if (known != logs_.end() && (rows.empty() || rows[0].id != known->second.state().head.hex())) {
        logs_.erase(known);
        return log(table);
    }
    if (known == logs_.end()) {
        if (rows.empty()) fail(table, "the invitation is missing");
        auto started = protocol::Log::start(checked_packet(rows[0]));
        if (!started) fail(table, started.error().message);
        known = logs_.emplace(table, std::move(*started)).first;
    }
    for (std::size_t i = 1; i < rows.size(); ++i) {
        const Status appended = known->second.append(checked_packet(rows[i]));
        if (!appended) fail(table, appended.error().message);
    }
    return known->second;
}

protocol::Packet stored_packet(std::string bytes) {
    auto packet = protocol::Packet::reread(std::move(bytes));
    if (!packet) throw store::Damaged{"a stored packet is wrong: " + packet.error().message};
    return std::move(*packet);
}

}  // namespace ldb::app
