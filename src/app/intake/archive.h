// Finds the packets in what an opponent has sent to rebuild lost tables from.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "protocol/packet.h"

namespace ldb::app {

// Whether a packet belongs in a dump.
bool is_history(const protocol::Packet& packet);

// From a dump or a game file, bare or inside a mail. Every signature is checked.
Result<std::vector<protocol::Packet>> read_archive(const std::string& path);

}  // namespace ldb::app
