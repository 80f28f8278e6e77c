#include "app/pairing_by_hand/results.h"

#include <algorithm>

#include "app/table/table.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using protocol::Report;
using rules::Side;

bool agree(const Packet& one, const Packet& another) {
    const Report& report = *one.as<Report>();
    const Report& other = *another.as<Report>();
    // A forfeit has no packet of its own in the log, so a move may have crossed it. And reports
    // before version 3 give a loss on time as one.
    const bool are_forfeits = report.outcome.is_forfeit() && other.outcome.is_forfeit();
    rules::Outcome outcome = report.outcome;
    if (are_forfeits) outcome.ending = other.outcome.ending;
    return outcome == other.outcome && report.addresses == other.addresses &&
           (one->prev == another->prev || are_forfeits);
}

void add_testimony(std::vector<ReportedGame>& games, const Testimony& testimony) {
    auto game = std::ranges::find_if(games, [&](const ReportedGame& known) {
        return known.fullest().report().keys == testimony.report().keys;
    });
    if (game == games.end()) game = games.emplace(game);
    std::optional<Testimony>& earlier = game->by[testimony.author()];
    // A game that a crossing move has ended stands, whichever of its two reports comes last.
    if (!earlier || earlier->report().outcome.is_forfeit() ||
        !testimony.report().outcome.is_forfeit())
        earlier = testimony;
}

void add_score(std::vector<ReportedGame>& games, const Packet& score) {
    for (ReportedGame& game : games) {
        for (const Side side : rules::kSides) {
            std::optional<Testimony>& testimony = game.by[side];
            if (testimony && testimony->packet.id() == score->prev)
                testimony->match = *score.as<protocol::MatchScore>();
        }
    }
}

// Apart from the table, so that a director who also plays does not take it for a note there.
void file_with(Client& client, const Packet& report, const Packet& packet,
               store::Standing standing) {
    store::add_packet(client.database, {packet.id().hex(),
                                        report.table().hex(),
                                        standing,
                                        report.as<Report>()->game,
                                        {packet.bytes()},
                                        store::Scope::results});
}

// All that has been filed about the same game.
std::vector<Packet> reports_like(Client& client, const Packet& report) {
    std::vector<Packet> packets;
    for (store::PacketRow& row : packets_of(client.database, report.table().hex(),
                                            store::Standing::note, store::Scope::results)) {
        if (row.seq == report.as<Report>()->game)
            packets.push_back(stored_packet(std::move(row.bytes.bytes)));
    }
    return packets;
}

}  // namespace

Side Testimony::author() const {
    return packet->key == report().keys.first ? Side::first : Side::second;
}

bool Testimony::ends_match() const {
    const rules::Outcome& outcome = report().outcome;
    return match && (outcome.is_forfeit() || match->score[outcome.winner] >= match->match_length);
}

const Testimony& ReportedGame::fullest() const {
    if (!by.first || !by.second) return by.first ? by.first.value() : by.second.value();
    return !by.first->match || by.second->ends_match() ? *by.second : *by.first;
}

Counterpart ReportedGame::agreement() const {
    if (!by.first || !by.second) return Counterpart::none;
    const bool scores_differ =
        by.first->match && by.second->match && by.first->match != by.second->match;
    return agree(by.first->packet, by.second->packet) && !scores_differ ? Counterpart::agrees
                                                                        : Counterpart::disagrees;
}

Counterpart ReportedGame::match_agreement() const {
    const bool have_both_scored = by.first && by.first->match && by.second && by.second->match;
    return have_both_scored || agreement() == Counterpart::disagrees ? agreement()
                                                                     : Counterpart::none;
}

std::vector<ReportedGame> games_in(std::span<const Packet> file) {
    std::vector<ReportedGame> games;
    for (const Packet& packet : file) {
        if (packet.as<Report>() != nullptr) add_testimony(games, {packet});
        if (packet.as<protocol::MatchScore>() != nullptr) add_score(games, packet);
    }
    return games;
}

void receive_report(Client& client, const Packet& packet) {
    const Report& report = *packet.as<Report>();
    const Side author = packet->key == report.keys.first ? Side::first : Side::second;
    std::vector<Packet> earlier = reports_like(client, packet);
    std::ranges::reverse(earlier);
    const bool is_genuine =
        packet->key == report.keys[author] && report.keys.first != report.keys.second;
    file_with(client, packet, packet,
              is_genuine ? store::Standing::note : store::Standing::refused);
    if (!is_genuine) return client.tell(notice::ResultRefused{});

    const auto theirs = std::ranges::find_if(earlier, [&](const Packet& another) {
        return another.as<Report>() != nullptr && another.as<Report>()->keys == report.keys &&
               another->key != packet->key;
    });
    client.tell(notice::ResultReported{packet.bytes(), theirs == earlier.end() ? Counterpart::none
                                                       : agree(packet, *theirs)
                                                           ? Counterpart::agrees
                                                           : Counterpart::disagrees});
}

void receive_score(Client& client, const Packet& packet) {
    const auto row = store::find_packet(client.database, packet->prev.hex());
    if (!row || row->standing != store::Standing::note) return;
    const Testimony testimony{stored_packet(row->bytes.bytes), *packet.as<protocol::MatchScore>()};
    if (testimony.packet.as<Report>() == nullptr || testimony.packet->key != packet->key) return;
    file_with(client, testimony.packet, packet, store::Standing::note);
    if (!testimony.ends_match()) return;
    for (const ReportedGame& game : games_in(reports_like(client, testimony.packet))) {
        const std::optional<Testimony>& counted = game.by[testimony.author()];
        if (counted && counted->packet.id() == packet->prev) {
            client.tell(notice::MatchReported{testimony.packet.bytes(), packet.bytes(),
                                              game.match_agreement()});
        }
    }
}

}  // namespace ldb::app
