// A sound player, for benchmarks that need matches of a real length.
#pragma once

#include "app/table/turn.h"
#include "engine/player/player.h"

namespace ldb {

inline rules::Command decision_in(const app::Turn& turn) {
    using rules::Verb;
    constexpr engine::Level kLevel = engine::Level::advanced;
    const rules::Position& position = turn.position;
    if (turn.allows(Verb::take))
        return {engine::takes_double(position, kLevel) ? Verb::take : Verb::pass};
    if (turn.allows(Verb::offer_double) && engine::offers_double(position, kLevel))
        return {Verb::offer_double};
    if (turn.allows(Verb::move))
        return rules::Command::to_play(engine::choose_play(position, kLevel));
    return {turn.verbs.front()};
}

}  // namespace ldb
