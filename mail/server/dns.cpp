#include "mail/server/dns.h"

#include <arpa/nameser.h>
#include <netinet/in.h>
#include <resolv.h>

#include <algorithm>
#include <array>
#include <optional>

namespace ldb::mail {
namespace {

std::optional<ServerRecord> server_in(const ns_msg& message, const ns_rr& record, RecordKind kind) {
    // Between its priority and its port, an SRV record has a weight, which shares the load.
    constexpr int kPortAt = 2 * NS_INT16SZ;
    const int host_at = kind == RecordKind::srv ? kPortAt + NS_INT16SZ : NS_INT16SZ;
    std::array<char, NS_MAXDNAME> host{};
    if (ns_rr_rdlen(record) <= host_at ||
        dn_expand(ns_msg_base(message), ns_msg_end(message), ns_rr_rdata(record) + host_at,
                  host.data(), static_cast<int>(host.size())) < 0) {
        return std::nullopt;
    }
    const auto number = [&](int at) {
        return static_cast<int>(ns_get16(ns_rr_rdata(record) + at));
    };
    return ServerRecord{.priority = number(0),
                        .host = host.data(),
                        .port = kind == RecordKind::srv ? number(kPortAt) : 0};
}

}  // namespace

std::vector<ServerRecord> ask_dns(const std::string& name, RecordKind kind) {
    std::string answer(NS_MAXMSG, '\0');
    const int size =
        res_query(name.c_str(), ns_c_in, static_cast<int>(kind),
                  reinterpret_cast<unsigned char*>(answer.data()), static_cast<int>(answer.size()));
    return records_in(answer.substr(0, static_cast<std::size_t>(std::max(size, 0))), kind);
}

std::vector<ServerRecord> records_in(std::string_view message, RecordKind kind) {
    ns_msg parsed{};
    if (ns_initparse(reinterpret_cast<const unsigned char*>(message.data()),
                     static_cast<int>(message.size()), &parsed) != 0) {
        return {};
    }
    std::vector<ServerRecord> records;
    ns_rr record{};
    for (int index = 0; ns_parserr(&parsed, ns_s_an, index, &record) == 0; ++index) {
        if (record.type != static_cast<int>(kind)) continue;
        if (auto server = server_in(parsed, record, kind)) records.push_back(*std::move(server));
    }
    return records;
}

}  // namespace ldb::mail
