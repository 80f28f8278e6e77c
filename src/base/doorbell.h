// Lets a signal handler or another thread end a wait.
#pragma once

#include "base/files.h"

namespace ldb {

class Doorbell {
public:
    Doorbell();

    // Safe in a signal handler.
    void ring() const;
    // Whether it has rung since the last answer.
    bool answer();
    // For poll: readable from a ring until the answer.
    [[nodiscard]] int descriptor() const { return heard_.number(); }

private:
    Descriptor heard_;
    Descriptor rung_;
};

}  // namespace ldb
