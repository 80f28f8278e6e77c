#include "app/invitations.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/actions.h"
#include "app/catch_up.h"
#include "app/people.h"
#include "app/practice.h"
#include "app/upkeep.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using rules::Side;
using store::Opponent;
using store::Standing;

protocol::Player new_player(Client& client, const protocol::Identity& identity, std::string name,
                            const std::string& address, int chain_length) {
    // Fresh every time: an old invitation, replayed, must not reuse a chain that has been seen.
    const protocol::Nonce nonce = client.new_nonce();
    const auto parsed = Address::parse(address);
    return {std::move(name), parsed ? *parsed : *Address::parse("nobody"), nonce,
            client.chain(identity, nonce, chain_length).link(0)};
}

// The first address used with someone is the one they go on seeing.
std::string my_address_for(Client& client, store::Person& person, const Address& chosen) {
    if (person.my_address.empty() && !person.address.empty()) {
        person.my_address = (chosen.empty() ? client.settings.my_address : chosen).text();
        store::put_person(client.database, person);
    }
    return chosen.empty() ? person.my_address : chosen.text();
}

Status approve(Client& client, Table& table) {
    if (Status ready = check_mail_settings(client.settings); !ready) return ready;
    if (table.me() == Side::first) {
        auto person = approve_person(client, table.opponent_address().text());
        if (!person) return person.error();
        table.person = std::move(*person);
    } else {
        const protocol::Seat& inviter = table.state().seats.first;
        table.person = approve_player(client, inviter.key, inviter.player);
    }
    table.row.person = table.person->id;
    table.row.my_address = my_address_for(client, *table.person, {});
    table.row.wake_at = 0;
    if (table.me() == Side::first) return {};
    // A known key may write from elsewhere, and may have moved while the invitation waited.
    note_new_address(client, table, table.state().seats.first.player.address,
                     table.log.invite().expires - kInvitationLife);
    for (const Packet& note : table.notes) {
        const auto* moved = note.as<protocol::NewAddress>();
        if (moved != nullptr && table.author_of(note) == table.them()) {
            note_new_address(client, table, moved->address, note->time);
        }
    }
    return {};
}

bool is_covered_by_settings(Client& client, const Table& table) {
    if (!check_mail_settings(client.settings)) return false;
    if (const Packet* proposal = table.proposal()) {
        return std::ranges::count(client.settings.directors, fingerprint((*proposal)->key)) > 0;
    }
    if (client.settings.accept != Trust::known) return client.settings.accept == Trust::all;
    // Knowing the inviter is no consent to mailing a third party, or to starting behind.
    return table.terms().notify.empty() && table.terms().score == rules::Score{} &&
           store::person_with_key(client.database, table.state().seats.first.key.hex());
}

Status check_invitation(const Client& client, const Invitation& invitation) {
    if (invitation.kind == Opponent::computer) {
        if (invitation.terms.notify.empty()) return {};
        return Error{"-notify is for games between people"};
    }
    if (!invitation.terms.start.empty()) {
        return Error{"only a game against the computer can start from a position"};
    }
    if (invitation.kind == Opponent::guest && invitation.terms.strict) {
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
    if (!content.invitee.empty() && content.invitee != client.me.key()) {
        return "it is for another key than yours. If yours is new, invite them instead, and "
               "give them your fingerprint for ldb -trust";
    }
    if (content.expires <= client.now()) return "it has expired";
    return std::nullopt;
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
    const bool is_computer = invitation.kind == Opponent::computer;
    store::Transaction transaction{client.database};
    auto person =
        is_computer ? computer_person(client) : approve_person(client, invitation.opponent);
    if (!person) return person.error();

    protocol::Invite invite{.terms = invitation.terms, .expires = client.now() + kInvitationLife};
    if (invitation.kind == Opponent::by_mail) {
        invite.invitee = protocol::Key::parse(person->key).value_or(protocol::Key{});
    }
    auto table =
        draw_up_table(client, std::move(invite),
                      {.opponent = invitation.kind,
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
    conclude(client, *table, Witness::user);
    transaction.commit();
    return table->row.id;
}

Result<Table> draw_up_table(Client& client, protocol::Invite invite, store::TableRow row,
                            const std::string& say) {
    if (const Status valid = check_terms(invite.terms); !valid) return valid.error();
    const std::string& name = client.settings.my_name;
    invite.player = new_player(client, client.me, name.empty() ? "Player" : name, row.my_address,
                               invite.terms.chain_length);
    const protocol::Remarks remarks{.say = say, .program = client.is_program};
    return create_table(client,
                        Packet::sign({.content = std::move(invite), .remarks = remarks}, client.me),
                        std::move(row));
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
        client.warn_once(
            "unknown " + id,
            fmt::format("an invitation from {} was set aside: {}",
                        invite.as<protocol::Invite>()->player.address.text(), *objection));
        return std::nullopt;
    }
    // Strangers who fill the list must not shut out a friend.
    const bool is_known = store::person_with_key(client.database, invite->key.hex()).has_value();
    if (!is_known && !has_room_for_pending(client, invite)) return std::nullopt;
    return *create_table(client, invite, {.side = 1});
}

bool has_room_for_pending(Client& client, const Packet& packet) {
    if (store::count_pending(client.database) < kMostPending) return true;
    client.warn_once("pending " + packet->key.hex(),
                     fmt::format("an invitation was ignored because the limit of {} is waiting; "
                                 "decline some, and ask the sender to resend",
                                 kMostPending));
    return false;
}

void ask_or_accept(Client& client, Table& table) {
    if (closure_of(client, table) != Closure::open) return;
    const std::string& say = table.log.at(0)->remarks.say;
    const std::string greeting = say.empty() ? "" : "\nThey say: " + say;
    if (is_covered_by_settings(client, table) &&
        accept_invitation(client, table, table.me(),
                          {{.program = client.is_program}, Cause::program})) {
        return client.announce(fmt::format("{}: accepted for you: {}{}", mention(table),
                                           describe(table.terms()), greeting));
    }
    client.announce(fmt::format("{}{}\nTo answer, run ldb, or: ldb -game {} -do accept",
                                join(describe_pending(client, table), "\n"), greeting,
                                short_id(table.row.id)));
}

Status accept_invitation(Client& client, Table& table, Side side, Acceptance acceptance) {
    if (!table.person) {
        if (Status approved = approve(client, table); !approved) return approved;
    }
    if (table.has_gap) {
        // This game file has forgotten an earlier acceptance, which the opponent still has.
        resend(client, table, acceptance.cause);
        return {};
    }
    if (table.log.size() > 1) return {};
    if (side == Side::second) {
        const bool is_mine = side == table.me();
        protocol::Accept accept{
            new_player(
                client, identity_at(client, table, side),
                is_mine ? client.settings.my_name
                        : std::string{first_bytes(table.person->name, protocol::kLongestName)},
                is_mine ? table.row.my_address : table.person->address, table.terms().chain_length),
            is_mine ? client.settings.autodouble : table.terms().autodouble,
            acceptance.dice == DiceWish::strict};
        Status added =
            append_packet(client, table, std::move(accept), std::move(acceptance.remarks));
        if (!added) return added;
    }
    post_move(client, table, acceptance.cause);
    return {};
}

std::vector<std::string> describe_pending(Client& client, const Table& table) {
    const std::string terms = describe(table.terms());
    if (const Packet* proposal = table.proposal()) {
        return {
            fmt::format("The director {} asks you to invite {}: {}.",
                        proposal->as<protocol::Propose>()->name, table.opponent_address().text(),
                        terms),
            fmt::format("The director's key fingerprint is {}.", fingerprint((*proposal)->key))};
    }
    const protocol::Seat& inviter = table.state().seats.first;
    const bool is_known = store::person_with_key(client.database, inviter.key.hex()).has_value();
    std::vector<std::string> lines{
        fmt::format("{} <{}>{} invites you: {}.", inviter.player.name,
                    inviter.player.address.text(), inviter.is_program ? ", a program," : "", terms),
        fmt::format("Their key fingerprint is {}, which is {}.", fingerprint(inviter.key),
                    is_known ? "one you know" : "new to you")};
    if (std::string warning = key_warning(client, table); !warning.empty()) {
        lines.push_back(std::move(warning));
    }
    return lines;
}

}  // namespace ldb::app
