#include "app/pairing_by_hand/proposals.h"

#include <algorithm>

#include "app/memory/marks.h"
#include "app/outbox/queue.h"
#include "app/outbox/to_director.h"
#include "app/play/invitations.h"
#include "app/table/signing.h"
#include "base/format.h"

namespace ldb::app {
namespace {

using protocol::Packet;

Result<Address> address_of(Client& client, const std::string& alias_or_address) {
    const auto known = store::person_with_alias(client.database, alias_or_address);
    if (known && known->address.empty()) return Error{"a director can pair only people"};
    return Address::parse_typed(known ? known->address : alias_or_address);
}

// It is stored, in case the proposal is set aside now and offered again later.
std::optional<Packet> keep_cover(Client& client, const Packet& proposal,
                                 std::span<const Packet> came_with) {
    const auto covers_it = [&](const Packet& packet) {
        return packet.as<protocol::ProposalDetails>() != nullptr && packet->key == proposal->key &&
               packet->table == proposal.id() && packet->prev == proposal.id();
    };
    const std::string file = proposal.id().hex();
    if (const auto found = std::ranges::find_if(came_with, covers_it); found != came_with.end())
        store_packet(client, *found, file, store::Standing::refused);
    const std::vector<Packet> kept = stored_packets(client, file, store::Standing::refused);
    const auto found = std::ranges::find_if(kept, covers_it);
    return found == kept.end() ? std::nullopt : std::optional{*found};
}

// They go on as the invitation's comment, which any invitee can read, with or without ldb.
std::string words_passed_on(const std::string& director, const std::optional<Packet>& cover) {
    const std::string say = cover ? cover->as<protocol::ProposalDetails>()->say : "";
    return say.empty() ? "" : fmt::format("From the director {}: {}", director, say);
}

}  // namespace

Status propose_table(Client& client, const std::string& inviter, const std::string& invitee,
                     const protocol::Terms& terms, const std::string& say) {
    if (Status ready = check_mail_settings(client.settings); !ready) return ready;
    if (Status valid = check_terms(terms); !valid) return valid;
    const auto words = clean_text(say, protocol::kLongestCoverWords);
    if (!words) return words.error();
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
    const Packet cover = sign_about(
        client, proposal,
        protocol::ProposalDetails{*first, client.settings.my_address, client.new_nonce(), *words});
    store_packet(client, proposal, proposal.id().hex(), store::Standing::note);
    store_packet(client, cover, proposal.id().hex(), store::Standing::note);
    enqueue(client, *first, {purpose::Proposal{}, {proposal, cover}, Cause::user});
    transaction.commit();
    return {};
}

bool note_proposal_seen(Client& client, const protocol::Id& proposal) {
    return store::set_mark(client.database, marks::proposal_seen(proposal));
}

void settle_proposal(Client& client, const Packet& invite) {
    const protocol::Id& proposal = invite.as<protocol::Invite>()->proposal;
    if (proposal.empty() || invite->key != client.me.key() ||
        note_proposal_seen(client, proposal)) {
        return;
    }
    for (const store::Summary& pending : store::summaries_with(client.database, 0)) {
        if (pending.id != invite.id().hex() &&
            client.log(pending.id).invite().proposal == proposal) {
            store::remove_table(client.database, pending.id);
        }
    }
}

std::optional<Table> receive_proposal(Client& client, const Packet& proposal,
                                      std::span<const Packet> came_with) {
    const auto& content = *proposal.as<protocol::Propose>();
    if (proposal->key == client.me.key() || !has_room_for_pending(client, proposal, content.name)) {
        return std::nullopt;
    }
    store_packet(client, proposal, proposal.id().hex(), store::Standing::refused);
    const auto cover = keep_cover(client, proposal, came_with);
    if (content.expires <= client.now()) {
        client.tell(notice::ProposalExpired{content.name});
        return std::nullopt;
    }
    if (!content.terms.start.empty() || content.terms.event ||
        !note_proposal_seen(client, proposal.id()))
        return std::nullopt;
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
    auto table = draw_up_table(client, std::move(invite), {.my_address = my_address},
                               words_passed_on(content.name, cover));
    if (!table) {
        client.tell(notice::ProposalRefused{table.error().message});
        return std::nullopt;
    }
    store_packet(client, proposal, table->row.id, store::Standing::note);
    table->notes.push_back(proposal);
    if (cover) {
        store_packet(client, *cover, table->row.id, store::Standing::note);
        table->notes.push_back(*cover);
    }
    return std::move(*table);
}

void receive_fate(Client& client, const Packet& packet) {
    const std::string file = packet.table().hex();
    const std::vector<Packet> kept = stored_packets(client, file, store::Standing::note);
    const auto proposal = std::ranges::find(kept, packet.table(), &Packet::id);
    const auto cover = std::ranges::find(kept, packet->prev, &Packet::id);
    if (proposal == kept.end() || proposal->as<protocol::Propose>() == nullptr ||
        cover == kept.end() || cover->as<protocol::ProposalDetails>() == nullptr)
        return;
    // The first key to answer is the inviter's, and has one word of each kind.
    const bool is_barred = std::ranges::any_of(kept, [&](const Packet& earlier) {
        const auto* fate = earlier.as<protocol::ProposalOutcome>();
        return fate != nullptr && (earlier->key != packet->key ||
                                   fate->kind == packet.as<protocol::ProposalOutcome>()->kind);
    });
    if (is_barred) return;
    store_packet(client, packet, file, store::Standing::note);
    client.tell(notice::OutcomeReported{packet.bytes(),
                                        cover->as<protocol::ProposalDetails>()->inviter.text(),
                                        proposal->as<protocol::Propose>()->opponent.text()});
}

}  // namespace ldb::app
