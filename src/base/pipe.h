// Pipes, made with the calls that every Unix has.
#pragma once

#include <mutex>

#include "base/files.h"

namespace ldb {

// Reading never blocks, and no command inherits either end.
struct Pipe {
    Descriptor reading;
    Descriptor writing;
};
Result<Pipe> open_pipe();

// Hold it while starting a command. A new pipe can be inherited until its ends have been marked,
// which takes a second call.
std::unique_lock<std::mutex> hold_back_new_pipes();

// Without waiting. False for -1.
bool is_readable(int descriptor);

}  // namespace ldb
