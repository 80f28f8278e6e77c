#include "app/club/proposals.h"

#include "app/outbox/queue.h"
#include "app/play/invitations.h"
#include "app/table/versions.h"
#include "store/facts.h"

namespace ldb::app {
namespace {

using protocol::Packet;

Result<Address> address_of(Client& client, const std::string& alias_or_address) {
    const auto known = store::person_with_alias(client.database, alias_or_address);
    if (known && known->address.empty()) return Error{"a director can pair only people"};
    return Address::parse_typed(known ? known->address : alias_or_address);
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

    for (const Address& player : {*first, *second}) {
        const auto known = store::person_with_address(client.database, player.text());
        const auto key = protocol::Key::parse(known ? known->key : "").value_or(protocol::Key{});
        if (Status reads = check_can_read(client, key, player.text(), terms); !reads) return reads;
    }

    const std::string& name = client.settings.my_name;
    store::Transaction transaction{client.database};
    protocol::Body body{
        .content = protocol::Propose{terms, name, *second, client.now() + kInvitationLife},
        .time = client.now(),
        .version = version_for(terms)};
    // The same pairing twice in one second is still two proposals.
    while (store::serial_of(client.database, Packet::sign(body, client.me).id().hex()) != 0) {
        ++body.time;
    }
    const Packet proposal = Packet::sign(body, client.me);
    store_packet(client, proposal, proposal.id().hex(), store::Standing::note);
    enqueue(client, *first, {purpose::Proposal{}, {proposal}, Cause::user});
    transaction.commit();
    return {};
}

bool claim_proposal(Client& client, const protocol::Id& proposal) {
    return store::set_mark(client.database, "proposal " + proposal.hex());
}

void settle_proposal(Client& client, const Packet& invite) {
    const protocol::Id& proposal = invite.as<protocol::Invite>()->proposal;
    if (proposal.empty() || invite->key != client.me.key() || claim_proposal(client, proposal)) {
        return;
    }
    for (const store::Summary& pending : store::summaries_with(client.database, 0)) {
        if (pending.id != invite.id().hex() &&
            client.log(pending.id).invite().proposal == proposal) {
            store::remove_table(client.database, pending.id);
        }
    }
}

std::optional<Table> receive_proposal(Client& client, const Packet& proposal) {
    const auto& content = *proposal.as<protocol::Propose>();
    if (proposal->key == client.me.key() || !has_room_for_pending(client, proposal, content.name)) {
        return std::nullopt;
    }
    store_packet(client, proposal, proposal.id().hex(), store::Standing::refused);
    if (content.expires <= client.now()) {
        client.tell(notice::ProposalExpired{content.name});
        return std::nullopt;
    }
    if (!content.terms.start.empty() || content.terms.event ||
        !claim_proposal(client, proposal.id()))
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
    auto table = draw_up_table(client, std::move(invite), {.my_address = my_address}, "");
    if (!table) {
        client.tell(notice::ProposalRefused{table.error().message});
        return std::nullopt;
    }
    store_packet(client, proposal, table->row.id, store::Standing::note);
    table->notes.push_back(proposal);
    return std::move(*table);
}

}  // namespace ldb::app
