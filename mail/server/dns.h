// Asks the name service where a domain's mail servers are.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace ldb::mail {

enum class RecordKind { mx = 15, srv = 33 };

struct ServerRecord {
    // Lower is better.
    int priority = 0;
    // Without a last dot, and so empty for a service that is not offered.
    std::string host;
    // Of an SRV record.
    int port = 0;
};

// Returns none when there is no answer.
using Resolver = std::function<std::vector<ServerRecord>(const std::string& name, RecordKind kind)>;

// The system's.
std::vector<ServerRecord> ask_dns(const std::string& name, RecordKind kind);
// Those of that kind in a DNS message (RFC 1035). One that is cut short has none.
std::vector<ServerRecord> records_in(std::string_view message, RecordKind kind);

}  // namespace ldb::mail
