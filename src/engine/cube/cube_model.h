// What cubeless chances are worth with a cube, for a player about to roll: Janowski's estimate, and
// the corrections to it that the networks have learnt.
#pragma once

#include "engine/cube/stakes.h"
#include "engine/evaluation.h"

namespace ldb::engine {

// A place is an index into Equities::by_cube. The model must not outlive its stakes.
class CubeModel {
public:
    CubeModel(const Stakes& stakes, const Chances& mine);

    // Between the equity with a dead cube and that with one always turned exactly at the take
    // point. `life` is the weight of the second.
    [[nodiscard]] Equities janowski(double life) const;
    [[nodiscard]] double equity(std::size_t place, const CubeLife& life) const;
    [[nodiscard]] Equities equities(const CubeLife& life) const;
    // How much that equity rises with each of the corrections. It is linear in them.
    [[nodiscard]] CubeLife slopes(std::size_t place) const;

private:
    // A corner of the graph of equity against the chance of winning.
    struct Corner {
        double chance;
        double equity;
    };

    // With a perfect cube the equity is a straight line between the points where a player cashes,
    // and beyond them a line to the mean win or loss.
    struct Graph {
        Corner lost;
        Corner they_cash;
        Corner i_cash;
        Corner won;

        [[nodiscard]] double dead(double chance) const;
        [[nodiscard]] double live(double chance, std::optional<Who> owner) const;
    };

    static Corner corner_between(Corner low, Corner high, double equity);
    [[nodiscard]] std::optional<Who> owner_at(std::size_t place) const;
    [[nodiscard]] double janowski(std::size_t place, double life) const;
    [[nodiscard]] CubeTerms slopes(std::size_t place, Who player) const;

    const Stakes& stakes_;
    double chance_;
    // One for each rung.
    std::array<Graph, kRungs> graphs_;
};

}  // namespace ldb::engine
