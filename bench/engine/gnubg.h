// GNU Backgammon, the engine's peer, run as a child process with a home folder of its own.
#pragma once

#include <sys/types.h>

#include <stdexcept>
#include <string>

#include "base/files.h"
#include "rules/board.h"
#include "rules/dice.h"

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

class Gnubg {
public:
    // Runs the commands, one to a line, on one thread.
    explicit Gnubg(const std::string& commands);
    Gnubg(const Gnubg&) = delete;
    Gnubg& operator=(const Gnubg&) = delete;
    // Ends it if it is still running.
    ~Gnubg();

    // Waits for it to finish.
    std::string output();

private:
    std::string home_;
    pid_t process_ = 0;
};

// Cubeless money play at 0 plies, asked for over a loopback socket.
class GnubgPlayer {
public:
    GnubgPlayer();

    // The board after its play.
    rules::Board play(const rules::Board& board, rules::Dice dice);

private:
    std::string ask(const std::string& line);

    std::uint16_t port_;
    Gnubg gnubg_;
    Descriptor socket_;
};

// Where temporary files go, as the start of a file name.
std::string scratch_name();

}  // namespace ldb::bench
