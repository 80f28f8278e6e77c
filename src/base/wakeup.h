// Lets a signal handler or another thread end a wait.
#pragma once

#include "base/pipe.h"

namespace ldb {

class Wakeup {
public:
    Wakeup();

    // Safe in a signal handler.
    void signal() const;
    // Whether it has been signalled since it was last cleared.
    bool clear();
    // For poll: readable from a signal until it is cleared.
    [[nodiscard]] int descriptor() const { return pipe_.reading.number(); }

private:
    Pipe pipe_;
};

}  // namespace ldb
