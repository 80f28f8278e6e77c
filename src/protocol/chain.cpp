#include "protocol/chain.h"

#include <cassert>
#include <utility>

namespace ldb::protocol {
namespace {

constexpr int kWaypointSpacing = 1024;

class DieStream {
public:
    DieStream(const Id& table, int index, const rules::BySide<Link>& links)
        : start_{Hash{"roll"}.add(table).add(index).add(links.first).add(links.second)} {}

    int next() {
        // 252 is the largest multiple of six in a byte; beyond it the low faces would be favoured.
        constexpr int kFairBytes = 252;
        while (true) {
            const std::size_t at = used_++ % block_.data.size();
            if (at == 0) block_ = Hash{start_}.add(blocks_++).as<Id>();
            const int byte = static_cast<unsigned char>(block_.data[at]);
            if (byte < kFairBytes) return byte % 6 + 1;
        }
    }

private:
    Hash start_;
    Id block_;
    int blocks_ = 0;
    std::size_t used_ = 0;
};

}  // namespace

Link previous_link(const Key& key, const Nonce& nonce, int index, const Link& link) {
    return Hash{"link"}.add(key).add(nonce).add(index).add(link).as<Link>();
}

Chain::Chain(const Identity& owner, const Nonce& nonce, int length)
    : key_{owner.key()}, nonce_{nonce}, length_{length} {
    auto link = Hash{"chain"}.add(owner.seed()).add(nonce).as<Link>();
    for (int index = length; index >= 0; --index) {
        if ((length - index) % kWaypointSpacing == 0) waypoints_ += link.bytes();
        link = previous_link(key_, nonce_, index, link);
    }
}

Chain::Chain(const Key& key, const Nonce& nonce, int length, std::string waypoints)
    : key_{key}, nonce_{nonce}, length_{length}, waypoints_{std::move(waypoints)} {}

Link Chain::link(int index) const {
    assert(index >= 0 && index <= length_);
    const int waypoint = (length_ - index) / kWaypointSpacing;
    if (std::exchange(waypoint_in_use_, waypoint) != waypoint) {
        const std::size_t start = static_cast<std::size_t>(waypoint) * sizeof(Link);
        stretch_ = {Link::from(waypoints_.substr(start, sizeof(Link))).value()};
    }
    const int top = length_ - waypoint * kWaypointSpacing;
    for (int at = top + 1 - static_cast<int>(stretch_.size()); at > index; --at) {
        stretch_.push_back(previous_link(key_, nonce_, at, stretch_.back()));
    }
    return stretch_[static_cast<std::size_t>(top - index)];
}

rules::Dice roll_of(const Id& table, int index, const rules::BySide<Link>& links) {
    DieStream stream{table, index, links};
    const int one = stream.next();
    return rules::Dice::from(one, stream.next()).value();
}

Opening opening_of(const Id& table, int index, const rules::BySide<Link>& links) {
    DieStream stream{table, index, links};
    for (int ties = 0;; ++ties) {
        const int first = stream.next();
        const int second = stream.next();
        if (first == second) continue;
        return {first > second ? rules::Side::first : rules::Side::second,
                rules::Dice::from(first, second).value(), ties};
    }
}

}  // namespace ldb::protocol
