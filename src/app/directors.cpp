#include "app/directors.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/history.h"
#include "app/invitations.h"
#include "app/letters.h"
#include "base/text.h"
#include "store/jottings.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using protocol::Report;
using rules::Side;

Result<Address> address_of(Client& client, const std::string& alias_or_address) {
    const auto known = store::person_with_alias(client.database, alias_or_address);
    if (known && known->address.empty()) return Error{"a director can pair only people"};
    return Address::parse_typed(known ? known->address : alias_or_address);
}

std::string describe(const Report& report) {
    constexpr std::array kHow{"by bearing off", "when a double was passed", "by resignation",
                              "by forfeit"};
    const rules::Outcome& outcome = report.outcome;
    return fmt::format("{} beat {} {}: {}, {}", report.addresses[outcome.winner].text(),
                       report.addresses[other(outcome.winner)].text(),
                       kHow.at(static_cast<std::size_t>(outcome.ending)),
                       count_of(outcome.points, "point"), name_of(outcome.win));
}

bool agree(const Packet& one, const Packet& another) {
    const rules::Outcome& outcome = one.as<Report>()->outcome;
    // A forfeit has no packet of its own in the log, so a move may have crossed it.
    return outcome == another.as<Report>()->outcome &&
           (one->prev == another->prev || outcome.ending == rules::Ending::forfeited);
}

}  // namespace

Status propose_table(Client& client, const std::string& inviter, const std::string& invitee,
                     const protocol::Terms& terms) {
    if (Status ready = check_mail_settings(client.settings); !ready) return ready;
    if (Status valid = check_terms(terms); !valid) return valid;
    const auto first = address_of(client, inviter);
    const auto second = address_of(client, invitee);
    if (!first || !second) return first ? second.error() : first.error();
    if (*first == *second) return Error{"-remotestart needs two different players"};

    if (*first == client.settings.my_address) {
        return Error{"you need not ask yourself; invite them with -start"};
    }

    const std::string& name = client.settings.my_name;
    store::Transaction transaction{client.database};
    protocol::Body body{
        .content = protocol::Propose{terms, name, *second, client.now() + kInvitationLife},
        .time = client.now()};
    // The same pairing twice in one second is still two proposals.
    while (store::serial_of(client.database, Packet::sign(body, client.me).id().hex()) != 0) {
        ++body.time;
    }
    const Packet proposal = Packet::sign(body, client.me);
    store_packet(client, proposal, proposal.id().hex(), store::Standing::note);
    post_to(
        client, *first,
        {fmt::format("[ldb] {} asks you to play {}", name, second->text()),
         paragraph(fmt::format("{} asks you to invite {} to backgammon: {}. Nothing happens "
                               "until you agree. Run ldb to answer.",
                               name, second->text(), describe(terms))) +
             fmt::format("\nThe director's key fingerprint is {}.\n", fingerprint(client.me.key())),
         {proposal},
         Cause::user});
    transaction.commit();
    return {};
}

bool claim_proposal(Client& client, const protocol::Id& proposal) {
    return store::set_mark(client.database, "proposal " + proposal.hex());
}

std::optional<Table> receive_proposal(Client& client, const Packet& proposal) {
    const auto& content = *proposal.as<protocol::Propose>();
    if (proposal->key == client.me.key() || !has_room_for_pending(client, proposal)) {
        return std::nullopt;
    }
    store_packet(client, proposal, proposal.id().hex(), store::Standing::refused);
    if (content.expires <= client.now()) {
        client.warn(fmt::format("a proposal from the director {} was set aside: it has expired",
                                content.name));
        return std::nullopt;
    }
    if (!content.terms.start.empty() || !claim_proposal(client, proposal.id())) return std::nullopt;
    // Drawn up now and sent on consent, which may itself take as long as an invitation lasts.
    protocol::Invite invite{.terms = content.terms,
                            .expires = client.now() + 2 * kInvitationLife,
                            .proposal = proposal.id()};
    invite.terms.autodouble = client.settings.autodouble;
    std::string my_address = client.settings.my_address.text();
    if (const auto known = store::person_with_address(client.database, content.opponent.text())) {
        invite.invitee = protocol::Key::parse(known->key).value_or(protocol::Key{});
        if (!known->my_address.empty()) my_address = known->my_address;
    }
    auto table = draw_up_table(client, std::move(invite), {.my_address = my_address}, "");
    if (!table) {
        client.warn("a director's proposal was refused: " + table.error().message);
        return std::nullopt;
    }
    store_packet(client, proposal, table->row.id, store::Standing::note);
    table->notes.push_back(proposal);
    return std::move(*table);
}

void send_reports(Client& client, Table& table) {
    const protocol::State& state = table.state();
    if (state.terms.notify.empty() || !table.person || table.row.disputed) return;
    const std::vector<GameResult> results = results_of(table);
    for (int sent = table.row.reported; sent < std::ssize(results); ++sent) {
        const GameResult& result = results[static_cast<std::size_t>(sent)];
        // A packet that crossed the leaving may yet end that game, and is then reported too.
        if (result.outcome.ending != rules::Ending::forfeited) {
            table.row.reported = sent + 1;
        } else if (!store::set_mark(client.database,
                                    fmt::format("forfeit {} {}", table.row.id, sent))) {
            return;
        }
        const Report report{sent + 1,
                            result.outcome,
                            {state.seats.first.key, state.seats.second.key},
                            {state.seats.first.player.address, state.seats.second.player.address}};
        // With no time, a report made again after a restore is the same packet.
        const Packet packet = Packet::sign({.table = state.table,
                                            .seq = result.length,
                                            .prev = table.log.at(result.length - 1).id(),
                                            .content = report},
                                           client.me);
        post_to(client, state.terms.notify,
                {fmt::format("[ldb {}] Result of game {}", short_id(table.row.id), report.game),
                 paragraph(describe(report) + ". Run ldb -read to compare the players' reports."),
                 {packet}});
    }
}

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
    if (!is_genuine) return client.warn("a result was refused: it is not signed by either player");

    const std::string game = fmt::format("Table {}, game {}", short_id(table), report.game);
    const std::string& reporter = report.addresses[author].text();
    for (const Packet& counterpart : earlier) {
        if (counterpart.as<Report>()->keys != report.keys || counterpart->key == packet->key) {
            continue;
        }
        return client.pass_on(
            agree(packet, counterpart)
                ? fmt::format("{}: {} confirms the result; the two reports agree.", game, reporter)
                : fmt::format("{}: the two reports DISAGREE. {} says: {}.", game, reporter,
                              describe(report)));
    }
    client.pass_on(fmt::format("{}: {}. Reported by {}, key {}.", game, describe(report), reporter,
                               fingerprint(packet->key)));
}

}  // namespace ldb::app
