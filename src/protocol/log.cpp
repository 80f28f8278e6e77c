#include "protocol/log.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace ldb::protocol {

Log::Log(State state, const Packet& invite)
    : invitation_{invite, {rules::Side::first, state.position}},
      base_{state},
      state_{std::move(state)} {}

Result<Log> Log::start(const Packet& invite) {
    auto state = start_table(invite);
    if (!state) return state.error();
    return Log{std::move(*state), invite};
}

Log Log::resume(const Log& started, Checkpoint checkpoint, std::function<Log()> earlier) {
    Log log = started;
    log.entries_.clear();
    log.start_of_this_game_ = log.base_ = log.state_ = std::move(checkpoint.state);
    log.results_ = std::move(checkpoint.results);
    log.earlier_ = std::make_shared<Earlier>();
    log.earlier_->load = std::move(earlier);
    return log;
}

Status Log::append(const Packet& packet) {
    auto transition = apply(state_, packet);
    if (!transition) return transition.error();
    state_ = std::move(transition->after);
    const Effect& effect = transition->effect;
    entries_.push_back({packet, effect});
    if (!effect.outcome) return {};
    results_.push_back({*effect.outcome, effect.ends_match, size()});
    if (state_.phase == Phase::opening)
        start_of_game_before_ = std::exchange(start_of_this_game_, state_);
    return {};
}

Log Log::cut_to(int size) const {
    if (size < base_.seq) return earlier().cut_to(size);
    Log shorter = *this;
    shorter.entries_.clear();
    shorter.state_ = base_;
    shorter.results_ = results_before(base_);
    shorter.start_of_game_before_.reset();
    shorter.start_of_this_game_ = earlier_ ? std::optional{base_} : std::nullopt;
    for (int seq = base_.seq; seq < size; ++seq) {
        [[maybe_unused]] const Status appended = shorter.append(at(seq));
        assert(appended);
    }
    return shorter;
}

const Entry& Log::entry(int seq) const {
    if (seq == 0) return invitation_;
    if (seq < base_.seq && earlier_) return earlier().entry(seq);
    return entries_.at(static_cast<std::size_t>(seq - base_.seq));
}

std::optional<Checkpoint> Log::checkpoint() const {
    if (!start_of_game_before_) return std::nullopt;
    return Checkpoint{*start_of_game_before_, results_before(*start_of_game_before_)};
}

const Log& Log::earlier() const {
    if (!earlier_->loaded) earlier_->loaded = std::make_unique<Log>(earlier_->load());
    return *earlier_->loaded;
}

std::vector<GameResult> Log::results_before(const State& state) const {
    return {results_.begin(),
            std::ranges::upper_bound(results_, state.seq, {}, &GameResult::length)};
}

}  // namespace ldb::protocol
