// PureTD's network for money games with the Jacoby rule, as an opponent that does not look ahead.
// Its weights are not part of ldb.
#pragma once

#include <string>
#include <vector>

#include "bench/engine/gnubg.h"

namespace ldb::bench {

class PureTdPlayer {
public:
    explicit PureTdPlayer(const std::string& weights_path);

    // The board after its play.
    [[nodiscard]] rules::Board play(const rules::Position& with_dice) const;
    [[nodiscard]] CubeVerdict decide_cube(const rules::Position& position) const;

private:
    struct Layer {
        // A row for each input, so that an input that is zero costs nothing.
        std::vector<std::vector<float>> rows;
        std::vector<float> bias;
    };
    enum class Moment { may_double, rolling };

    // For the player on roll, in units of the cube.
    [[nodiscard]] float equity(const rules::Position& position, Moment moment) const;

    std::vector<Layer> layers_;
};

}  // namespace ldb::bench
