#include "app/club/evidence.h"

#include <algorithm>
#include <map>

#include "app/club/event_tables.h"
#include "store/facts.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using rules::Side;
using store::Standing;

// Its value is the id of the pairing.
std::string reported_mark(const std::string& table) {
    return "reported table " + table;
}

// A player can sign two packets for one place, but only the opponent can carry either further. So
// the longest branch is the one that both have played on.
std::optional<protocol::Log> longest_log(const std::vector<Packet>& packets) {
    const auto invite =
        std::ranges::find_if(packets, [](const Packet& packet) { return packet->table.empty(); });
    if (invite == packets.end()) return std::nullopt;
    auto log = protocol::Log::start(*invite);
    if (!log) return std::nullopt;
    std::multimap<protocol::Id, const Packet*> after;
    for (const Packet& packet : packets) {
        if (!is_note(packet->content)) after.emplace(packet->prev, &packet);
    }
    std::map<protocol::Id, const Packet*> legal;
    const Packet* tip = &*invite;
    for (std::vector states{log->state()}; !states.empty();) {
        const protocol::State state = std::move(states.back());
        states.pop_back();
        for (auto [next, end] = after.equal_range(state.head); next != end; ++next) {
            const Packet& packet = *next->second;
            auto transition = apply(state, packet);
            if (!transition) continue;
            legal[packet.id()] = &packet;
            if (packet->seq > (*tip)->seq) tip = &packet;
            states.push_back(std::move(transition->after));
        }
    }
    std::vector<const Packet*> branch;
    for (; tip != nullptr && (*tip)->seq > 0; tip = legal[(*tip)->prev]) branch.push_back(tip);
    for (auto packet = branch.rbegin(); packet != branch.rend(); ++packet)
        std::ignore = log->append(**packet);
    return std::move(*log);
}

int length_reported(Client& client, const std::string& table) {
    const auto log = longest_log(stored_packets(client, table, Standing::note));
    return log ? log->size() : 0;
}

bool is_for_my_pairing(Client& client, const Packet& packet) {
    const auto* invite = packet.as<protocol::Invite>();
    if (invite == nullptr || invite->terms.event.director != client.me.key()) return false;
    const auto event = load_event(client, invite->terms.event.id().hex());
    const auto pairing = store::find_pairing(client.database, invite->proposal.hex());
    return event && event->is_mine() && pairing && fits_pairing(client, *event, *pairing, packet) &&
           !is_held_here(*event, entrant_of(client, *event, entrant_at(*pairing, Side::first)));
}

void keep_report(Client& client, const std::string& table, const std::vector<Packet>& packets) {
    PairingRow pairing =
        store::find_pairing(client.database, store::marked(client.database, reported_mark(table)))
            .value();
    std::map<std::string, int> room;
    for (const int number : {pairing.first, pairing.second})
        room[store::find_entrant(client.database, pairing.event, number).value().key] =
            kMostReportedPackets;
    for (const Packet& kept : stored_packets(client, table, Standing::note))
        --room[kept->key.hex()];
    for (const Packet& packet : packets) {
        if (room[packet->key.hex()]-- <= 0) continue;
        store_packet(client, packet, table, Standing::note);
        pairing.heard_at = client.now();
        pairing.due = store::kAtOnce;
    }
    // An inviter may sign a second invitation, but the opponent accepts only one.
    if (pairing.winner == 0 && pairing.table != table &&
        length_reported(client, table) > length_reported(client, pairing.table)) {
        pairing.table = table;
        Event event = load_event(client, pairing.event).value();
        return revise(client, event, pairing);
    }
    store::put_pairing(client.database, pairing);
}

}  // namespace

Evidence::Evidence(Client& client, const PairingRow& pairing)
    : client_{client}, pairing_{pairing}, table_{table_of_pairing(client, pairing)} {
    if (table_) {
        log_ = table_->log;
        notes_ = table_->notes;
        clock_ = table_->clock;
        return;
    }
    notes_ = stored_packets(client, pairing.table, Standing::note);
    log_ = longest_log(notes_);
    std::erase_if(notes_, [](const Packet& packet) { return !is_note(packet->content); });
    std::ranges::stable_sort(notes_, {}, [](const Packet& note) { return note->time; });
    if (!log_ || length() < 2 || !log_->state().terms.clock) return;
    const protocol::Timeline timeline{*log_,        notes_,
                                      Side::first,  [](const Packet&) { return std::nullopt; },
                                      client.now(), directions_in(pairing)};
    clock_ = read_clock(brought_up_to_date({.since = pairing.began}, timeline), timeline);
}

Side Evidence::awaited() const {
    if (table_ && table_->has_gap) return table_->them();
    return length() % 2 == 0 ? Side::first : Side::second;
}

protocol::Time Evidence::deadline(const protocol::Terms& terms) const {
    // Nobody can move at these, so they are for the director to award.
    const bool is_stuck =
        table_ && (table_->row.disputed || closure_of(client_, *table_) != Closure::open);
    if (!terms.clock || is_stuck) return 0;
    return clock_ ? clock_->deadline : pairing_.began + terms.clock.reserve + pairing_.extra_time;
}

protocol::Time Evidence::end_of_notice() const {
    return std::max(pairing_.notice_ends, clock_ ? clock_->claim_from.value_or(0) : 0);
}

protocol::Time Evidence::longest_time(const protocol::Terms& terms) const {
    return std::max(
        {terms.clock.reserve, clock_ ? clock_->left.first : 0, clock_ ? clock_->left.second : 0});
}

std::optional<Verdict> Evidence::verdict() const {
    if (!log_) return std::nullopt;
    const protocol::State& state = log_->state();
    if (const auto& outcome = log_->last().event.outcome;
        outcome && state.phase == protocol::Phase::over && !state.out_of_rolls) {
        // The winner could have signed this long after refusing the same resignation.
        const bool may_be_afterthought =
            !table_ && log_->last().packet.as<protocol::Agree>() != nullptr;
        const bool has_loser_seen_it = std::ranges::any_of(notes_, [&](const Packet& note) {
            return note->prev == state.head && state.side_of(note->key) == other(outcome->winner);
        });
        return Verdict{outcome->winner, club::Decision::played,
                       !may_be_afterthought || has_loser_seen_it};
    }
    for (const Packet& note : notes_) {
        const auto author = state.side_of(note->key);
        if (author && note.as<protocol::Quit>() != nullptr)
            return Verdict{other(*author), club::Decision::forfeited};
    }
    return std::nullopt;
}

rules::Score Evidence::score() const {
    return log_ ? log_->state().position.score : rules::Score{};
}

bool Evidence::has_played(Side side) const {
    for (int seq = side == Side::first ? 2 : 3; log_ && seq < length(); seq += 2) {
        if (!is_automatic(log_->at(seq)->content)) return true;
    }
    return false;
}

std::vector<Packet> Evidence::packets_from(int seq) const {
    std::vector<Packet> packets;
    for (seq = std::max(seq, 0); log_ && seq < length(); ++seq) packets.push_back(log_->at(seq));
    std::ranges::copy_if(notes_, std::back_inserter(packets), bears_on_result);
    return packets;
}

void take_reports(Client& client, std::vector<Packet>& packets) {
    for (const Packet& packet : packets) {
        if (is_for_my_pairing(client, packet))
            store::set_mark(client.database, reported_mark(packet.id().hex()),
                            packet.as<protocol::Invite>()->proposal.hex());
    }
    std::map<std::string, std::vector<Packet>> reports;
    std::erase_if(packets, [&](const Packet& packet) {
        const std::string table = packet.table().hex();
        if (!reports.contains(table) &&
            store::marked(client.database, reported_mark(table)).empty())
            return false;
        reports[table].push_back(packet);
        return true;
    });
    for (const auto& [table, theirs] : reports) keep_report(client, table, theirs);
}

}  // namespace ldb::app
