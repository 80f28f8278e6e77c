#include "app/club/results.h"

#include <algorithm>

#include "app/table/table.h"
#include "base/format.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using protocol::Report;
using rules::Side;

bool agree(const Packet& one, const Packet& another) {
    const rules::Outcome& outcome = one.as<Report>()->outcome;
    // A forfeit has no packet of its own in the log, so a move may have crossed it.
    return outcome == another.as<Report>()->outcome &&
           (one->prev == another->prev || outcome.ending == rules::Ending::forfeited);
}

}  // namespace

void receive_report(Client& client, const Packet& packet) {
    const Report& report = *packet.as<Report>();
    const std::string table = packet.table().hex();
    // Filed apart, so that a director who also plays does not take it for a note of the table.
    const std::string file = fmt::format("results {} {}", table, report.game);
    const Side author = packet->key == report.keys.first ? Side::first : Side::second;
    std::vector<Packet> earlier = stored_packets(client, file, store::Standing::note);
    std::ranges::reverse(earlier);
    const bool is_genuine =
        packet->key == report.keys[author] && report.keys.first != report.keys.second;
    store_packet(client, packet, file,
                 is_genuine ? store::Standing::note : store::Standing::refused);
    if (!is_genuine) return client.tell(notice::ResultRefused{});

    const auto theirs = std::ranges::find_if(earlier, [&](const Packet& another) {
        return another.as<Report>()->keys == report.keys && another->key != packet->key;
    });
    client.tell(notice::ResultReported{packet.bytes(), theirs == earlier.end() ? Counterpart::none
                                                       : agree(packet, *theirs)
                                                           ? Counterpart::agrees
                                                           : Counterpart::disagrees});
}

}  // namespace ldb::app
