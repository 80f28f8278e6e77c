#include "app/table/client.h"

#include <ctime>
#include <span>

#include "app/table/shortcuts.h"
#include "base/format.h"
#include "store/packets.h"

namespace ldb::app {
namespace {

using protocol::Hash;
using protocol::Identity;
using protocol::Seed;

// Enough for the tables in play at one sitting; a daemon must not grow without end.
constexpr std::size_t kMostRemembered = 64;
constexpr int kMostEntriesHeld = 400;

[[noreturn]] void fail(const std::string& table, const std::string& reason) {
    throw store::Damaged{fmt::format("a packet of table {:.8} is wrong: {}", table, reason)};
}

protocol::Packet checked_packet(store::PacketRow& row) {
    protocol::Packet packet = stored_packet(std::move(row.bytes.bytes));
    if (packet.id().hex() != row.id) fail(row.table, "it has changed since it was stored");
    return packet;
}

void append_rows(protocol::Log& log, std::span<store::PacketRow> rows) {
    for (store::PacketRow& row : rows) {
        if (const Status appended = log.append(checked_packet(row)); !appended)
            fail(row.table, appended.error().message);
    }
}

protocol::Log read_log(store::Database& database, const std::string& table, int size) {
    auto rows = store::log_of(database, table, 0, size);
    if (rows.empty()) fail(table, "the invitation is missing");
    auto log = protocol::Log::start(checked_packet(rows[0]));
    if (!log) fail(table, log.error().message);
    append_rows(*log, std::span{rows}.subspan(1));
    return std::move(*log);
}

// As far as it can be had without reading many packets.
protocol::Log begin_log(store::Database& database, const Seed& seed, const std::string& table) {
    protocol::Log log = read_log(database, table, 2);
    auto checkpoint = find_checkpoint(database, seed, log.state());
    if (!checkpoint) return log;
    const auto head = store::find_packet(database, checkpoint->state.head.hex());
    if (!head || head->standing != store::Standing::in_log) return log;
    const int size = checkpoint->state.seq;
    return protocol::Log::resume(log, std::move(*checkpoint), [&database, table, size] {
        protocol::Log earlier = read_log(database, table, size);
        if (earlier.size() != size) fail(table, "it is missing");
        return earlier;
    });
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

Identity Client::proxy(const std::string& name) const {
    return Identity{Hash{"proxy"}.add(me.seed()).add_bytes(name).as<Seed>()};
}

void Client::tell(Notice notice) {
    const bool is_wanted = std::visit(
        []<class Kind>(const Kind& told) {
            if constexpr (requires { told.table.is_users; }) {
                return told.table.is_users || Kind::kWeight == Weight::warning;
            }
            return true;
        },
        notice);
    if (is_wanted) add_notice(database, std::move(notice));
}

const protocol::Chain& Client::chain(const Identity& owner, const protocol::Nonce& nonce,
                                     int length) {
    if (chains_.size() > kMostRemembered) chains_.clear();
    if (const auto known = chains_.find(nonce); known != chains_.end()) return known->second;
    auto kept = find_chain(database, owner, nonce, length);
    return chains_.emplace(nonce, kept ? std::move(*kept) : protocol::Chain{owner, nonce, length})
        .first->second;
}

void Client::keep_chain_if_walked(const Identity& owner, const protocol::Nonce& nonce) {
    if (const auto known = chains_.find(nonce); known != chains_.end())
        keep_chain(database, owner, nonce, known->second);
}

const protocol::Log& Client::log(const std::string& table) {
    if (logs_.size() > kMostRemembered) logs_.clear();
    auto known = logs_.find(table);
    const bool is_new = known == logs_.end();
    if (is_new) known = logs_.emplace(table, begin_log(database, me.seed(), table)).first;
    if (known->second.entries_held() > kMostEntriesHeld) {
        protocol::Log shorter = begin_log(database, me.seed(), table);
        if (shorter.size() > known->second.size() - kMostEntriesHeld)
            known->second = std::move(shorter);
    }
    auto rows = store::log_of(database, table, known->second.size() - 1);
    // A head vouches for all before it; without ours in its place, the log has been cut back.
    if (rows.empty() || rows[0].id != known->second.state().head.hex()) {
        logs_.erase(known);
        if (is_new) fail(table, "two have one place");
        return log(table);
    }
    append_rows(known->second, std::span{rows}.subspan(1));
    return known->second;
}

protocol::Packet stored_packet(std::string bytes) {
    auto packet = protocol::Packet::reread(std::move(bytes));
    if (!packet) throw store::Damaged{"a stored packet is wrong: " + packet.error().message};
    return std::move(*packet);
}

}  // namespace ldb::app
