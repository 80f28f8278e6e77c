// GNU Backgammon, the engine's peer, run as a child process with a home folder of its own.
#pragma once

#include <sys/types.h>

#include <stdexcept>
#include <string>

#include "base/files.h"
#include "engine/search/depth.h"
#include "rules/position.h"

namespace ldb::bench {

// A benchmark cannot go on without its input, so errors become exceptions.
template <class T>
T required(Result<T> result) {
    if (!result) throw std::runtime_error{result.error().message};
    return *std::move(result);
}

inline void require(const Status& status) {
    if (!status) throw std::runtime_error{status.error().message};
}

// On one thread, with no Jacoby rule and no beavers.
class Gnubg {
public:
    Gnubg();
    Gnubg(const Gnubg&) = delete;
    Gnubg& operator=(const Gnubg&) = delete;
    ~Gnubg();

    // Runs the commands, each ending in a newline, and returns what they print.
    std::string run(const std::string& commands);
    // Makes it the position that later commands are about.
    void set_position(const rules::Position& position);
    [[nodiscard]] double processor_seconds() const;

private:
    std::string home_;
    Descriptor input_;
    Descriptor terminal_;
    pid_t process_ = 0;
};

// The number that follows the last `label`.
double number_after(std::string_view output, std::string_view label);

struct CubeVerdict {
    bool doubles;
    bool takes;
};

// Its choices, as its hints give them.
class GnubgPlayer {
public:
    explicit GnubgPlayer(engine::Depth depth);

    // The board after its play.
    rules::Board play(const rules::Position& with_dice);
    CubeVerdict decide_cube(const rules::Position& position);

private:
    std::string hint(const rules::Position& position);

    Gnubg gnubg_;
};

// Where temporary files go, as the start of a file name.
std::string scratch_name();

}  // namespace ldb::bench
