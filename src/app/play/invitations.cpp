#include "app/play/invitations.h"

#include <algorithm>

#include "app/memory/marks.h"
#include "app/outbox/to_opponent.h"
#include "app/play/acceptance.h"
#include "app/play/engine_turns.h"
#include "app/play/practice.h"
#include "app/table/ending.h"
#include "app/table/people.h"
#include "app/table/signing.h"
#include "base/text.h"
#include "club/event.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using rules::Side;
using store::Standing;

bool is_listed_director(const Client& client, const protocol::Key& key) {
    return std::ranges::count(client.settings.directors, fingerprint(key)) > 0;
}

bool is_covered_by_settings(Client& client, const Table& table) {
    if (!check_mail_settings(client.settings)) return false;
    if (const Packet* proposal = table.proposal()) {
        return is_listed_director(client, (*proposal)->key);
    }
    // Entering the event was consent to its pairings.
    if (table.pairing) return true;
    if (client.settings.accept != Trust::known) return client.settings.accept == Trust::all;
    // Knowing the inviter is no consent to mailing a third party, to starting behind, or to a clock
    // that runs while the user knows nothing of it.
    return !table.terms().clock && !table.is_entry() && table.terms().notify.empty() &&
           table.terms().score == rules::Score{} &&
           store::person_with_key(client.database, table.state().seats.first.key.hex());
}

Status check_invitation(const Client& client, const Invitation& invitation) {
    if (invitation.seat.is_engine()) {
        if (invitation.terms.clock) return Error{"a clock is for games between people"};
        if (invitation.terms.notify.empty()) return {};
        return Error{"-notify is for games between people"};
    }
    if (!invitation.terms.start.empty()) {
        return Error{"only a game against the computer can start from a position"};
    }
    if (invitation.seat.plays_by_reply() && invitation.terms.strict) {
        return Error{"a guest's dice are rolled by your ldb, so -strict would promise nothing"};
    }
    return check_mail_settings(client.settings);
}

std::optional<std::string> objection_to(const Client& client, const Packet& invite) {
    const auto& content = *invite.as<protocol::Invite>();
    if (const auto started = protocol::start_table(invite); !started) {
        return started.error().message;
    }
    if (!content.terms.start.empty()) return "it starts from a set position";
    if (const protocol::EventTerms& event = content.terms.event) {
        if (event.director != invite->key || !content.proposal.empty())
            return "it is not signed by the event's director";
        if (!club::parse_format(event.format))
            return "its event is of a kind that needs a newer ldb";
    }
    if (!content.invitee.empty() && content.invitee != client.me.key()) {
        return "it is for another key than yours. If yours is new, invite them instead, and "
               "give them your fingerprint for ldb -trust";
    }
    if (content.expires <= client.now()) return "it has expired";
    return std::nullopt;
}

bool has_place_kept(Client& client, const Packet& packet) {
    if (store::person_with_key(client.database, packet->key.hex()) ||
        is_listed_director(client, packet->key)) {
        return true;
    }
    const auto* invite = packet.as<protocol::Invite>();
    if (invite == nullptr ||
        !store::person_with_address(client.database, invite->player.address.text())) {
        return false;
    }
    const auto is_theirs = [&](const store::Summary& pending) {
        return pending.waiting == store::Waiting::me &&
               equals_any_case(client.log(pending.id).invite().player.address.text(),
                               invite->player.address.text());
    };
    return std::ranges::count_if(store::summaries_with(client.database, 0), is_theirs) <
           kPendingKeptForEach;
}

void hand_over_proposal(Client& client, const Table& old, Table& redrawn) {
    for (const Packet* packet : {old.proposal(), old.cover()}) {
        if (packet == nullptr) continue;
        store_packet(client, *packet, redrawn.row.id, Standing::note);
        redrawn.notes.push_back(*packet);
    }
}

}  // namespace

protocol::Terms default_terms(const Settings& settings) {
    return {.autodouble = settings.autodouble,
            .colors = settings.colors,
            .direction = settings.direction};
}

Result<std::string> start_table(Client& client, const Invitation& invitation) {
    if (const Status valid = check_invitation(client, invitation); !valid) return valid.error();
    const auto say = clean_text(invitation.say, protocol::kLongestComment);
    if (!say) return say.error();
    const bool is_computer = invitation.seat.is_engine();
    store::Transaction transaction{client.database};
    auto person =
        is_computer ? computer_person(client) : approve_person(client, invitation.opponent);
    if (!person) return person.error();

    protocol::Invite invite{.terms = invitation.terms, .expires = client.now() + kInvitationLife};
    if (invitation.seat.exchanges_packets()) {
        invite.invitee = protocol::Key::parse(person->key).value_or(protocol::Key{});
    }
    auto table =
        draw_up_table(client, std::move(invite),
                      {.opponent = stored_as(invitation.seat),
                       .person = person->id,
                       .my_address = my_address_for(client, *person, invitation.my_address),
                       .level = static_cast<int>(invitation.level)},
                      *say);
    if (!table) return table.error();
    if (!invitation.title.empty()) {
        if (const Status named = set_title(client, *table, invitation.title); !named) {
            return named.error();
        }
    }
    post_move(client, *table, Cause::user);
    if (is_computer) {
        const Status accepted =
            accept_invitation(client, *table, Side::second, {{.program = true}});
        if (!accepted) return accepted.error();
    }
    conclude(client, *table, SeenBy::user);
    transaction.commit();
    play_engine_turns(client, *table, SeenBy::user);
    return table->row.id;
}

Result<Table> draw_up_table(Client& client, protocol::Invite invite, store::TableRow row,
                            const std::string& say) {
    if (const Status valid = check_terms(invite.terms); !valid) return valid.error();
    const protocol::Time time = invite.terms.clock ? client.now() : 0;
    const std::string& name = client.settings.my_name;
    invite.player = new_player(client, client.me, name.empty() ? "Player" : name, row.my_address,
                               invite.terms.chain_length);
    const protocol::Remarks remarks{.say = say, .program = client.is_program};
    return create_table(
        client,
        Packet::sign({.content = std::move(invite), .remarks = remarks, .time = time}, client.me),
        std::move(row));
}

Result<Table> redraw_as_strict(Client& client, const Table& proposed) {
    protocol::Invite invite = proposed.log.invite();
    invite.terms.strict = true;
    auto table =
        draw_up_table(client, std::move(invite), proposed.row, proposed.log.at(0)->remarks.say);
    if (!table) return table;
    hand_over_proposal(client, proposed, *table);
    store::remove_table(client.database, proposed.row.id);
    store::set_mark(client.database, marks::redrawn(proposed.row.id), table->row.id);
    return table;
}

Result<Table> carry_on_with_guest(Client& client, Table table) {
    if (!table.log.invite().invitee.empty()) {
        protocol::Invite invite = table.log.invite();
        invite.invitee = {};
        auto redrawn = draw_up_table(client, std::move(invite), table.row, "");
        if (!redrawn) return redrawn;
        hand_over_proposal(client, table, *redrawn);
        store::remove_letters(client.database, table.row.id);
        store::remove_table(client.database, table.row.id);
        store::set_mark(client.database, marks::redrawn(table.row.id), redrawn->row.id);
        table = std::move(*redrawn);
    }
    store::remove_letters(client.database, table.row.id);
    table.row.opponent = stored_as(kGuestSeat);
    table.seats[table.them()] = kGuestSeat;
    table.guests[table.them()].told = 1;
    table.has_plain_acceptance = false;
    if (Status seated = accept_invitation(client, table, table.them(), {}); !seated)
        return seated.error();
    return table;
}

std::optional<Table> receive_invitation(Client& client, const Packet& invite) {
    const std::string id = invite.id().hex();
    // Mine, or already played on: this is a table that was lost here, and not a new one.
    const auto is_later = [](const store::PacketRow& row) { return row.seq > 1; };
    if (invite->key == client.me.key() ||
        std::ranges::any_of(store::packets_of(client.database, id, Standing::orphan), is_later)) {
        store_packet(client, invite, id, Standing::orphan);
        return std::nullopt;
    }
    if (const auto objection = objection_to(client, invite)) {
        store_packet(client, invite, id, Standing::orphan);
        client.tell_once("unknown " + id,
                         notice::InvitationSetAside{
                             invite.as<protocol::Invite>()->player.address.text(), *objection});
        return std::nullopt;
    }
    if (!has_room_for_pending(client, invite,
                              invite.as<protocol::Invite>()->player.address.text())) {
        return std::nullopt;
    }
    return *create_table(client, invite, {.side = 1});
}

bool has_room_for_pending(Client& client, const Packet& packet, const std::string& sender) {
    if (store::count_pending(client.database) < kMostPending || has_place_kept(client, packet)) {
        return true;
    }
    client.tell_once("pending " + packet->key.hex(), notice::TooManyPending{kMostPending, sender});
    return false;
}

void ask_or_accept(Client& client, Table& table) {
    if (closure_of(client, table) != Closure::open) return;
    if (is_covered_by_settings(client, table) &&
        accept_invitation(client, table, table.me(),
                          {{.program = client.is_program}, Cause::program})) {
        return client.tell(notice::AcceptedForYou{mention(table), table.bookmark()});
    }
    ask_user(client, table);
}

void ask_user(Client& client, const Table& table) {
    if (closure_of(client, table) != Closure::open) return;
    client.tell(
        notice::InvitationWaits{table.bookmark(), acquaintance_with_inviter(client, table)});
}

}  // namespace ldb::app
