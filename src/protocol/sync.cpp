#include "protocol/sync.h"

#include <map>

namespace ldb::protocol {
namespace {

// The packets that have no place yet, by the packet each follows and then by arrival.
using Pool = std::multimap<Id, Packet>;

struct Branch {
    Packet packet;
    State after;
};

// Takes the packets that follow this state out of the pool, and returns the legal ones.
std::vector<Branch> take_branches(Pool& pool, const State& state, Settlement& settlement) {
    std::vector<Branch> branches;
    const auto [begin, end] = pool.equal_range(state.head);
    for (auto next = begin; next != end; ++next) {
        if (auto transition = apply(state, next->second)) {
            branches.push_back({next->second, std::move(transition->after)});
        } else {
            settlement.refused.push_back({next->second, transition.error().message});
        }
    }
    pool.erase(begin, end);
    return branches;
}

bool is_answered(const Pool& pool, const Branch& branch) {
    const auto [begin, end] = pool.equal_range(branch.packet.id());
    return std::any_of(begin, end, [&](const auto& next) {
        return static_cast<bool>(apply(branch.after, next.second));
    });
}

const Branch& choose(const std::vector<Branch>& branches, const Pool& pool, const Id& preferred,
                     Settlement& settlement) {
    if (branches.size() == 1) return branches.front();
    const auto answered = [&](const Branch& branch) { return is_answered(pool, branch); };
    settlement.disputed |= std::ranges::count_if(branches, answered) > 1;
    auto chosen = std::ranges::find_if(branches, answered);
    if (chosen == branches.end()) {
        chosen = std::ranges::find_if(
            branches, [&](const Branch& branch) { return branch.packet.id() == preferred; });
    }
    return chosen == branches.end() ? branches.front() : *chosen;
}

void set_aside(Branch branch, Pool& pool, Settlement& settlement) {
    std::vector<Branch> pending{std::move(branch)};
    while (!pending.empty()) {
        const Branch next = std::move(pending.back());
        pending.pop_back();
        settlement.rivals.push_back(next.packet);
        for (Branch& later : take_branches(pool, next.after, settlement)) {
            pending.push_back(std::move(later));
        }
    }
}

}  // namespace

Settlement settle(Log& log, const std::vector<Packet>& loose, rules::Side me,
                  const Id& their_head) {
    int fork = log.size();
    for (const Packet& packet : loose) {
        if (log.passes_through(packet)) fork = std::min(fork, packet->seq);
    }
    Pool pool;
    std::vector<Id> old_tail;
    for (int seq = fork; seq < log.size(); ++seq) {
        pool.emplace(log.at(seq)->prev, log.at(seq));
        old_tail.push_back(log.at(seq).id());
    }
    for (const Packet& packet : loose) pool.emplace(packet->prev, packet);
    if (fork < log.size()) log = log.cut_to(fork);

    Settlement settlement{.kept = fork};
    while (true) {
        const std::vector<Branch> branches = take_branches(pool, log.state(), settlement);
        if (branches.empty()) break;
        const Id preferred = log.state().writer() == me ? their_head : Id{};
        const Branch& chosen = choose(branches, pool, preferred, settlement);
        for (const Branch& branch : branches) {
            if (&branch != &chosen) set_aside(branch, pool, settlement);
        }
        if (!log.append(chosen.packet)) break;
    }
    for (const Id& id : old_tail) {
        if (settlement.kept == log.size() || log.at(settlement.kept).id() != id) break;
        ++settlement.kept;
    }
    for (const auto& [prev, packet] : pool) settlement.adrift.push_back(packet);
    return settlement;
}

}  // namespace ldb::protocol
