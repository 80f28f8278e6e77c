#include "app/pairing_by_hand/ledger.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "store/packets.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using TableAndKeys = std::tuple<protocol::Id, protocol::Key, protocol::Key>;

MadeProposal follow_proposal(store::Database& database, const Packet& proposal) {
    MadeProposal made{proposal.id(), proposal->time, *proposal.as<protocol::Propose>()};
    for (store::PacketRow& row : packets_of(database, made.id.hex(), store::Standing::note)) {
        const Packet packet = stored_packet(std::move(row.bytes.bytes));
        if (const auto* cover = packet.as<protocol::ProposalDetails>()) {
            made.inviter = cover->inviter;
            made.say = cover->say;
        }
        const auto* fate = packet.as<protocol::ProposalOutcome>();
        if (fate != nullptr && (!made.fate || made.fate->kind < fate->kind)) {
            made.fate = *fate;
            made.inviters_key = packet->key;
        }
    }
    return made;
}

std::vector<MadeProposal> proposals_made(store::Database& database) {
    std::vector<MadeProposal> proposals;
    // One that has come from someone else is filed under the table that it made.
    for (store::PacketRow& row : store::notes_filed_alone(database)) {
        const Packet packet = stored_packet(std::move(row.bytes.bytes));
        if (packet.as<protocol::Propose>() != nullptr)
            proposals.push_back(follow_proposal(database, packet));
    }
    return proposals;
}

// In the order in which each was first reported.
std::vector<ReportedGame> games_reported(store::Database& database) {
    std::map<std::pair<std::string, int>, std::size_t> places;
    std::vector<std::vector<Packet>> files;
    for (store::PacketRow& row : store::reported_results(database)) {
        const auto [place, is_new] = places.try_emplace({row.table, row.seq}, files.size());
        if (is_new) files.emplace_back();
        files[place->second].push_back(stored_packet(std::move(row.bytes.bytes)));
    }
    std::vector<ReportedGame> games;
    for (const std::vector<Packet>& file : files) {
        for (ReportedGame& game : games_in(file)) games.push_back(std::move(game));
    }
    return games;
}

}  // namespace

Ledger read_ledger(store::Database& database) {
    const store::Transaction reading{database, store::Transaction::Purpose::read};
    Ledger ledger{.proposals = proposals_made(database)};
    std::map<TableAndKeys, std::size_t> places;
    for (ReportedGame& game : games_reported(database)) {
        const protocol::Id id = game.fullest().packet.table();
        const protocol::Report& report = game.fullest().report();
        const auto [place, is_new] =
            places.try_emplace({id, report.keys.first, report.keys.second}, ledger.tables.size());
        if (is_new) ledger.tables.push_back({id, report.keys, report.addresses});
        ledger.tables[place->second].games.push_back(std::move(game));
    }
    for (ReportedTable& table : ledger.tables) {
        std::ranges::sort(table.games, {},
                          [](const ReportedGame& game) { return game.fullest().report().game; });
    }
    for (const MadeProposal& made : ledger.proposals) {
        if (!made.fate) continue;
        const auto place = places.find({made.fate->table, made.inviters_key, made.fate->invitee});
        if (place != places.end()) ledger.tables[place->second].proposal = made.id;
    }
    return ledger;
}

}  // namespace ldb::app
