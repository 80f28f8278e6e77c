#include "app/table/shortcuts.h"

#include "app/memory/facts.h"
#include "store/fields.h"

namespace ldb::app {
namespace {

using protocol::Checkpoint;
using protocol::Seed;
using protocol::State;

std::optional<std::string> sealed_fact(store::Database& database, const Seed& seed,
                                       const store::Fact<std::string>& fact) {
    return unseal(seed, fact.name, store::fact(database, fact));
}

void set_sealed_fact(store::Database& database, const Seed& seed,
                     const store::Fact<std::string>& fact, const std::string& bytes) {
    store::set_fact(database, fact, seal(seed, fact.name, bytes));
}

// Visits all in which the start of a game differs from the start of the table.
void each_change(State& state, auto each) {
    each(state.seq);
    each(state.roll);
    each(state.is_last);
    each(state.position.crawford);
    for (const rules::Side side : {rules::Side::first, rules::Side::second}) {
        each(state.position.score[side]);
        each(state.seats[side].revealed);
        each(state.seats[side].is_program);
        if (state.version >= 3) each(state.seats[side].gives_up_double);
    }
}

void each_member(protocol::GameResult& result, auto each) {
    each(result.outcome.winner);
    each(result.outcome.ending);
    each(result.outcome.win);
    each(result.outcome.points);
    each(result.ends_match);
    each(result.length);
}

std::string bytes_of_checkpoint(Checkpoint checkpoint) {
    State& state = checkpoint.state;
    std::string bytes;
    for (const std::string_view hash :
         {state.head.bytes(), state.seats.first.link.bytes(), state.seats.second.link.bytes()}) {
        store::write_field(bytes, std::string{hash});
    }
    const auto write = [&](auto& member) { store::write_field(bytes, store::bytes_of(member)); };
    each_change(state, write);
    for (protocol::GameResult& result : checkpoint.results) each_member(result, write);
    return bytes;
}

}  // namespace

std::optional<Checkpoint> find_checkpoint(store::Database& database, const Seed& seed,
                                          const State& accepted) {
    const auto bytes = sealed_fact(database, seed, facts::checkpoint(accepted.table));
    if (!bytes) return std::nullopt;
    std::string_view left = *bytes;
    Checkpoint checkpoint{.state = accepted};
    State& state = checkpoint.state;
    state.phase = protocol::Phase::opening;
    state.position = {.rules = accepted.position.rules, .board = opening_board(accepted.terms)};
    state.head = protocol::Id::from(store::take_field(left)).value();
    state.seats.first.link = protocol::Link::from(store::take_field(left)).value();
    state.seats.second.link = protocol::Link::from(store::take_field(left)).value();
    const auto read = [&](auto& member) { store::read_bytes(store::take_field(left), member); };
    each_change(state, read);
    while (!left.empty()) each_member(checkpoint.results.emplace_back(), read);
    return checkpoint;
}

void keep_checkpoint(store::Database& database, const Seed& seed, const protocol::Log& log) {
    auto checkpoint = log.checkpoint();
    if (!checkpoint) return;
    set_sealed_fact(database, seed, facts::checkpoint(log.state().table),
                    bytes_of_checkpoint(std::move(*checkpoint)));
}

std::optional<protocol::Chain> find_chain(store::Database& database,
                                          const protocol::Identity& owner,
                                          const protocol::Nonce& nonce, int length) {
    auto waypoints = sealed_fact(database, owner.seed(), facts::chain(nonce));
    if (!waypoints) return std::nullopt;
    return protocol::Chain{owner.key(), nonce, length, std::move(*waypoints)};
}

void keep_chain(store::Database& database, const protocol::Identity& owner,
                const protocol::Nonce& nonce, const protocol::Chain& chain) {
    set_sealed_fact(database, owner.seed(), facts::chain(nonce), chain.waypoints());
}

void drop_shortcuts(store::Database& database, const State& state) {
    for (const auto& fact :
         {facts::checkpoint(state.table), facts::chain(state.seats.first.player.nonce),
          facts::chain(state.seats.second.player.nonce)}) {
        store::forget_fact(database, fact);
    }
}

}  // namespace ldb::app
