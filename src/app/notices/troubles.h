// What is wrong with the user's mail at present. Unlike a notice, a trouble is shown until it has
// passed.
#pragma once

#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::app {

enum class Trouble {
    // A mailbox could not be read.
    reading,
    // Some of its messages could not.
    stuck,
    // The folder could not be written to.
    filing,
    // Mail waits, since the day's quota has been sent.
    quota,
    // The archive or the spam folder could not be read.
    beside,
};

// Error messages, in place of the last of that kind. Writes nothing if they are the same.
void set_troubles(store::Database& database, Trouble kind,
                  const std::vector<std::string>& messages);
std::vector<std::string> troubles(store::Database& database, Trouble kind);

}  // namespace ldb::app
