#include "app/club/evidence.h"

#include <algorithm>
#include <array>
#include <map>

#include "app/club/event_tables.h"
#include "app/club/late_answers.h"
#include "app/memory/marks.h"
#include "app/table/ending.h"
#include "app/table/waits.h"
#include "base/text.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using rules::Side;
using store::Standing;

// When the signer's opponent last said that they had it as their head; 0 if they never did.
protocol::Time vouched_at(const Packet& tip, const std::vector<Packet>& packets) {
    protocol::Time latest = 0;
    for (const Packet& note : packets) {
        if (is_note(note->content) && note->prev == tip.id() && note->key != tip->key)
            latest = std::max(latest, note->time + 1);
    }
    return latest;
}

// A player can sign two packets for one place, but only the opponent can carry either further. So
// the longest branch is the one that both have played on, and of two as long it is the one that the
// opponent has.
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
    std::vector<const Packet*> tips{&*invite};
    for (std::vector states{log->state()}; !states.empty();) {
        const protocol::State state = std::move(states.back());
        states.pop_back();
        for (auto [next, end] = after.equal_range(state.head); next != end; ++next) {
            const Packet& packet = *next->second;
            auto transition = apply(state, packet);
            if (!transition) continue;
            legal[packet.id()] = &packet;
            if (packet->seq > (*tips.front())->seq) tips.clear();
            if (tips.empty() || packet->seq == (*tips.front())->seq) tips.push_back(&packet);
            states.push_back(std::move(transition->after));
        }
    }
    const Packet* tip =
        std::ranges::max(tips, {}, [&](const Packet* one) { return vouched_at(*one, packets); });
    std::vector<const Packet*> branch;
    for (; tip != nullptr && (*tip)->seq > 0; tip = legal[(*tip)->prev]) branch.push_back(tip);
    std::ranges::reverse(branch);
    for (const Packet* packet : branch) std::ignore = log->append(*packet);
    return std::move(*log);
}

// An inviter may sign a second invitation, but the opponent takes up only one: the one that has
// gone further, or else that the inviter has called off.
std::pair<int, bool> weight_of_table(Client& client, const std::string& table) {
    const std::vector<Packet> packets = stored_packets(client, table, Standing::note);
    const auto log = longest_log(packets);
    return {log ? log->size() : 0, std::ranges::any_of(packets, [](const Packet& packet) {
                return packet.as<protocol::Quit>() != nullptr;
            })};
}

// Each player's moves, notes and farewells are counted apart, so that none can crowd out another.
std::pair<std::string, int> allowance_for(const Packet& packet) {
    return {packet->key.hex(), packet.as<protocol::Quit>() != nullptr ? 2
                               : is_note(packet->content)             ? 1
                                                                      : 0};
}

bool is_for_my_pairing(Client& client, const Packet& packet) {
    const auto* invite = packet.as<protocol::Invite>();
    if (invite == nullptr || invite->terms.event.director != client.me.key()) return false;
    const auto event = load_event(client, invite->terms.event.id().hex());
    const auto pairing = store::find_pairing(client.database, invite->proposal.hex());
    return event && event->is_mine() && pairing && fits_pairing(client, *event, *pairing, packet) &&
           !entrant_of(client, *event, entrant_at(*pairing, Side::first)).is_held_by_director();
}

void keep_report(Client& client, const std::string& table, const std::vector<Packet>& packets,
                 const Postmarks& postmarks) {
    PairingRow pairing =
        store::find_pairing(
            client.database,
            store::marked(client.database, marks::pairing_of_reported(table)).value_or(""))
            .value();
    const std::array players{
        store::find_entrant(client.database, pairing.event, pairing.first).value().key,
        store::find_entrant(client.database, pairing.event, pairing.second).value().key};
    std::map<std::pair<std::string, int>, int> counts;
    for (const Packet& kept : stored_packets(client, table, Standing::note))
        ++counts[allowance_for(kept)];
    std::optional<Postmark> of_awaited;
    for (const Packet& packet : packets) {
        if (std::ranges::count(players, packet->key.hex()) == 0 ||
            ++counts[allowance_for(packet)] > kMostReportedPackets)
            continue;
        store_packet(client, packet, table, Standing::note);
        const Postmark postmark = postmark_of(postmarks, packet);
        // Another computer, or a rebuilt one, may read it long after it came.
        const protocol::Time came =
            std::min(postmark.sure_time(pairing.began).value_or(client.now()), client.now());
        if (packet->time > came)
            store::set_mark(client.database, marks::first_reported(packet.id()), came);
        if (!is_note(packet->content) && packet->seq == pairing.notice_length)
            of_awaited = postmark;
        pairing.watch.heard_at = std::max(pairing.watch.heard_at, came);
        store::put_on_agenda(client.database, Subject::pairing, pairing.id);
    }
    if (pairing.is_open() && pairing.table_id() != table &&
        weight_of_table(client, table) > weight_of_table(client, pairing.table_id()))
        pairing.watch.table = table;
    store::put_watch(client.database, pairing);
    if (of_awaited && pairing.decision == club::Decision::on_time &&
        Evidence{client, pairing}.length() > pairing.notice_length)
        review_ruling(client, pairing, *of_awaited);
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
    notes_ = stored_packets(client, pairing.table_id(), Standing::note);
    log_ = longest_log(notes_);
    std::erase_if(notes_, [](const Packet& packet) { return !is_note(packet->content); });
    std::ranges::stable_sort(notes_, {}, [](const Packet& note) { return note->time; });
    if (!log_ || length() < 2 || !log_->state().terms.clock) return;
    const auto first_seen = [&client](const Packet& packet) {
        const auto time = store::marked(client.database, marks::first_reported(packet.id()));
        return time <= packet->time ? time : std::nullopt;
    };
    const auto waits = [&](int length) {
        return waits_in(client, app::name_of_turn(pairing.id, length));
    };
    const protocol::Timeline timeline{.log = *log_,
                                      .notes = notes_,
                                      .observed = first_seen,
                                      .waits = waits,
                                      .now = client.now(),
                                      .directions = directions_in(pairing),
                                      .role = protocol::Timeline::Role::distant_director};
    clock_ = read_clock(brought_up_to_date({.since = pairing.began}, timeline), timeline);
}

Side Evidence::awaited() const {
    if (table_ && table_->has_gap) return table_->them();
    return length() % 2 == 0 ? Side::first : Side::second;
}

std::string Evidence::name_of_turn() const {
    return app::name_of_turn(pairing_.id, length());
}

protocol::AwaitedTurn Evidence::awaited_turn(const protocol::Terms& terms) const {
    // Nobody can move at these, so they are for the director to award.
    const bool is_stuck =
        table_ && (table_->row.disputed || closure_of(client_, *table_) != Closure::open);
    if (clock_) return {clock_->began, is_stuck ? 0 : clock_->deadline, clock_->claim_from};
    const protocol::Pauses waits = protocol::merged(waits_in(client_, name_of_turn()));
    const protocol::Time time = terms.clock.reserve + pairing_.extra_time;
    return {end_of_run(pairing_.began, 0, waits),
            !terms.clock || is_stuck ? 0 : end_of_run(pairing_.began, time, waits),
            directions_in(pairing_).end_of_notice(notice_period(terms.clock), length(), waits)};
}

protocol::Time Evidence::longest_time(const protocol::Terms& terms) const {
    return std::max(
        {terms.clock.reserve, clock_ ? clock_->left.first : 0, clock_ ? clock_->left.second : 0});
}

std::optional<PairingResult> Evidence::result() const {
    if (!log_) return std::nullopt;
    const protocol::State& state = log_->state();
    if (const auto& outcome = log_->last().effect.outcome;
        outcome && state.phase == protocol::Phase::over && !state.out_of_rolls) {
        // The winner could have signed this long after refusing the same resignation.
        const bool may_be_afterthought =
            !table_ && log_->last().packet.as<protocol::Agree>() != nullptr;
        const bool has_loser_seen_it = std::ranges::any_of(notes_, [&](const Packet& note) {
            return note->prev == state.head &&
                   state.side_of(note->key) == rules::other(outcome->winner);
        });
        return PairingResult{outcome->winner, club::Decision::played,
                             !may_be_afterthought || has_loser_seen_it};
    }
    for (const Packet& note : notes_) {
        const auto author = state.side_of(note->key);
        if (author && note.as<protocol::Quit>() != nullptr && note->time > pairing_.pardoned_until)
            return PairingResult{other(*author), club::Decision::forfeited};
    }
    return std::nullopt;
}

rules::Score Evidence::score() const {
    return log_ ? log_->state().position.score : rules::Score{};
}

protocol::Time Evidence::turn_began() const {
    if (table_) return table_->row.since;
    if (clock_) return clock_->began;
    // With no clock a move has no time, but the first report that had it does.
    for (const Packet& note : notes_) {
        if (note->seq == length()) return std::min(note->time, client_.now());
    }
    return pairing_.began;
}

// The time since it was stopped is nobody's, and whoever was late gets as long as a notice gives.
protocol::Time Evidence::time_to_resume(const protocol::Terms& terms) const {
    if (!terms.clock || pairing_.began == 0) return 0;
    const protocol::Time now = client_.now();
    const protocol::Time deadline = clock_ ? clock_->deadline : awaited_turn(terms).deadline;
    const protocol::Time stopped = std::max(pairing_.struck_at, pairing_.decided_at);
    const protocol::Time shortfall =
        deadline == 0 ? 0 : now + notice_period(terms.clock) - deadline;
    return std::max({protocol::Time{0}, now - stopped, shortfall});
}

club::TableState Evidence::state(const StoredEvent& event) const {
    const Side first = pairing_.second_invites ? Side::second : Side::first;
    club::TableState state{score()[first], score()[other(first)], has_played(first),
                           has_played(other(first))};
    if (const auto ended = result(); ended && ended->is_sure) {
        state.winner = entrant_at(pairing_, ended->winner);
        state.decision = ended->decision;
    }
    state.left_at = pairing_.pardoned_until;
    for (const Packet& note : notes_) {
        if (note.as<protocol::Quit>() != nullptr)
            state.left_at = std::max(state.left_at, note->time);
    }
    state.time_to_resume = time_to_resume(event.terms);
    state.is_lost =
        pairing_.began != 0 && !table_ &&
        entrant_of(client_, event, entrant_at(pairing_, Side::first)).is_held_by_director();
    return state;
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

void take_reports(Client& client, std::vector<Packet>& packets, const Postmarks& postmarks) {
    for (const Packet& packet : packets) {
        if (is_for_my_pairing(client, packet))
            store::set_mark(client.database, marks::pairing_of_reported(packet.id().hex()),
                            packet.as<protocol::Invite>()->proposal.hex());
    }
    std::map<std::string, std::vector<Packet>> reports;
    std::erase_if(packets, [&](const Packet& packet) {
        const std::string table = packet.table().hex();
        if (!reports.contains(table) &&
            !store::has_mark(client.database, marks::pairing_of_reported(table)))
            return false;
        reports[table].push_back(packet);
        return true;
    });
    for (const auto& [table, theirs] : reports) keep_report(client, table, theirs, postmarks);
}

}  // namespace ldb::app
