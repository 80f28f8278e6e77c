#include "app/table/table.h"

#include <algorithm>
#include <utility>

#include "app/memory/facts.h"
#include "app/memory/marks.h"
#include "app/table/waits.h"
#include "base/format.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using rules::Side;
using store::Standing;

void take_seats(const Client& client, Table& table) {
    for (const Side side : rules::kSides) table.guests[side] = {.side = static_cast<int>(side)};
    for (store::SeatRow& seat : store::seats_of(client.database, table.row.id))
        table.guests[seat.side == 0 ? Side::first : Side::second] = std::move(seat);
    table.seats[table.them()] = seat_of(table.row.opponent);
    const bool engine_plays_for_me = client.is_program && !table.is_practice();
    table.seats[table.me()] =
        table.guests[table.me()].person != 0
            ? kGuestSeat
            : Seat{Holder::this_ldb, engine_plays_for_me ? Source::engine : Source::user};
}

void find_entrants(const Client& client, Table& table) {
    store::Database& database = client.database;
    table.is_clubs = table.terms().event.director == client.me.key();
    table.pairing = store::find_pairing(database, table.log.invite().proposal.hex());
    for (const Side side : rules::kSides) {
        const auto entrant = table.pairing ? store::find_entrant(database, table.pairing->event,
                                                                 entrant_at(*table.pairing, side))
                             : side == Side::second
                                 ? store::entrant_with_entry(database, table.row.id)
                                 : std::nullopt;
        if (entrant) table.entrants[side] = {entrant->name, entrant->returns};
    }
}

Table seat_players(const Client& client, store::TableRow row, protocol::Log log) {
    Table table{.row = std::move(row), .log = std::move(log)};
    take_seats(client, table);
    table.person = store::find_person(client.database, table.row.person);
    if (table.terms().event) find_entrants(client, table);
    table.has_plain_acceptance =
        table.log.size() == 1 &&
        store::has_mark(client.database, marks::accepted_in_words(table.row.id));
    table.my_key = identity_at(client, table, table.me()).key();
    return table;
}

void put_notes_in_order(Table& table) {
    std::ranges::sort(table.notes, {}, [](const Packet& note) {
        return std::pair{note->time, note.id()};
    });
}

}  // namespace

Bookmark Table::bookmark() const {
    return {row.id, log.size(), state().head.hex(), static_cast<int>(notes.size()), row.rolled};
}

std::string Table::name_of_clock() const {
    return terms().event && !is_entry() ? log.invite().proposal.hex() : row.id;
}

std::string Table::name_of_turn(int length) const {
    return app::name_of_turn(name_of_clock(), length);
}

void Table::add_note_in_order(Packet note) {
    notes.push_back(std::move(note));
    put_notes_in_order(*this);
}

store::Asking Table::asking_of(Side side) const {
    using enum store::Asking;
    if (guests[side].asking != usual) return guests[side].asking;
    // A guest is asked as their invitation said. The user has not been told of any other way.
    return seats[side].plays_by_reply() && state().version >= 3 ? when_close : always;
}

std::optional<Side> Table::author_of(const Packet& note) const {
    if (note.as<protocol::Propose>() != nullptr || note.as<protocol::ProposalDetails>() != nullptr)
        return std::nullopt;
    if (const auto side = state().side_of(note->key)) return side;
    if (state().seats.second.key.empty() && note.as<protocol::Quit>() != nullptr) {
        return Side::second;
    }
    return std::nullopt;
}

const Packet* Table::quit_of(Side side) const {
    const auto found = std::ranges::find_if(notes, [&](const Packet& note) {
        return note.as<protocol::Quit>() != nullptr && author_of(note) == side &&
               !(pairing && pairing->pardoned_until != 0 && note->time <= pairing->pardoned_until);
    });
    return found == notes.end() ? nullptr : &*found;
}

const Packet* Table::my_abandonment() const {
    // The last, since an earlier one was only typed, and the opponent has it as a message.
    const auto found = std::find_if(notes.rbegin(), notes.rend(), [&](const Packet& note) {
        return is_abandonment(note.body()) && note->seq == row.abandoned_at &&
               author_of(note) == me();
    });
    return found == notes.rend() ? nullptr : &*found;
}

const Packet* Table::proposal() const {
    const auto found = std::ranges::find(notes, log.invite().proposal, &Packet::id);
    return found == notes.end() || found->as<protocol::Propose>() == nullptr ? nullptr : &*found;
}

const Packet* Table::cover() const {
    const auto found = std::ranges::find_if(
        notes, [](const Packet& note) { return note.as<protocol::ProposalDetails>() != nullptr; });
    return found == notes.end() || proposal() == nullptr ? nullptr : &*found;
}

std::string Table::name_of(Side side) const {
    if (!entrants[side].name.empty()) return entrants[side].name;
    if (side == them() && person && !person->name.empty()) return person->name;
    const protocol::Player& player = state().seats[side].player;
    if (!player.name.empty()) return player.name;
    return side == them() ? opponent_address().text() : player.address.text();
}

Address Table::opponent_address() const {
    if (person) {
        const auto address = Address::parse(person->address);
        return address ? *address : Address{};
    }
    if (const Packet* proposed = proposal()) return proposed->as<protocol::Propose>()->opponent;
    return state().seats[them()].player.address;
}

char Table::letter_of(Side side) const {
    return terms().colors.at(side == Side::first ? 0 : 1);
}

protocol::Time Table::expires() const {
    // A stranger's far-off date must not hold a place among the pending for ever.
    return person ? log.invite().expires
                  : std::min(log.invite().expires, row.created + kInvitationLife);
}

std::string short_id(const std::string& id) {
    return id.substr(0, 8);
}

Mention mention(const Table& table) {
    return {table.row.id, table.person ? table.person->alias : table.opponent_address().text(),
            table.is_users()};
}

bool is_timed_by_another(const Client& client, const Table& table) {
    return table.terms().event && table.terms().event.director != client.me.key();
}

protocol::Timeline timeline_of(const Client& client, const Table& table) {
    using Role = protocol::Timeline::Role;
    const auto observed = [&database = client.database](const Packet& packet) {
        return store::marked(database, marks::observed(packet.id()));
    };
    const auto waits = [&client, &table](int length) {
        return waits_in(client, table.name_of_turn(length));
    };
    return {.log = table.log,
            .notes = table.notes,
            .me = table.me(),
            .observed = observed,
            .waits = waits,
            .now = client.now(),
            .directions = table.pairing ? directions_in(*table.pairing) : protocol::Directions{},
            .role = is_timed_by_another(client, table) ? Role::member : Role::keeper};
}

void observe(Client& client, const std::string& table, const Packet& packet, protocol::Time time) {
    store::set_mark(client.database, table, marks::observed(packet.id()), time);
}

void retime(const Client& client, Table& table) {
    store::TableRow& row = table.row;
    const protocol::Timeline timeline = timeline_of(client, table);
    const protocol::Account account = brought_up_to_date(
        {row.counted, row.since, {row.balance1, row.balance2}, row.my_last_deadline}, timeline);
    row.counted = account.length;
    row.since = account.since;
    row.balance1 = account.balance.first;
    row.balance2 = account.balance.second;
    row.my_last_deadline = account.my_last_deadline;
    table.clock.reset();
    if (table.terms().clock && table.log.size() > 1 && !table.is_entry())
        table.clock = read_clock(account, timeline);
}

Table load_table(Client& client, const std::string& id) {
    auto row = store::find_table(client.database, id);
    if (!row) throw store::Damaged{fmt::format("table {} is missing", short_id(id))};
    Table table = seat_players(client, std::move(*row), client.log(id));
    table.notes = stored_packets(client, id, Standing::note);
    put_notes_in_order(table);
    table.has_gap = std::ranges::any_of(stored_packets(client, id, Standing::loose),
                                        [](const Packet& p) { return !is_note(p->content); });
    const protocol::Key& their_key = table.state().seats[table.them()].key;
    table.is_their_key_replaced =
        table.person &&
        store::has_fact(client.database, facts::replacement(table.person->id, their_key.hex()));
    retime(client, table);
    return table;
}

Table read_table(Client& client, const std::string& id) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    return load_table(client, id);
}

std::optional<Table> load_table_at(Client& client, const Bookmark& at) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    if (!store::find_table(client.database, at.table)) return std::nullopt;
    Table table = load_table(client, at.table);
    if (at.length < 1 || at.length > table.log.size() ||
        table.log.at(at.length - 1).id().hex() != at.head) {
        return std::nullopt;
    }
    if (at.length < table.log.size()) table.log = table.log.cut_to(at.length);
    if (at.notes >= 0 && at.notes < std::ssize(table.notes)) {
        table.notes = stored_packets(client, at.table, Standing::note);
        table.notes.erase(table.notes.begin() + at.notes, table.notes.end());
        put_notes_in_order(table);
    }
    table.row.rolled = at.rolled;
    retime(client, table);
    return table;
}

Result<Table> create_table(Client& client, const Packet& invite, store::TableRow row,
                           std::int64_t my_guest) {
    auto log = protocol::Log::start(invite);
    if (!log) return log.error();
    row.id = invite.id().hex();
    row.created = client.now();
    store_packet(client, invite, row.id, Standing::in_log);
    for (const store::PacketRow& early : packets_of(client.database, row.id, Standing::orphan)) {
        store::set_standing(client.database, early.id, Standing::loose);
    }
    store::put_table(client.database, row);
    if (my_guest != 0) store::put_seat(client.database, {row.id, row.side, my_guest});
    return seat_players(client, std::move(row), std::move(*log));
}

void store_table(Client& client, const Table& table) {
    store::put_table(client.database, table.row);
    for (const Side side : rules::kSides) {
        store::SeatRow seat = table.guests[side];
        // Most tables have no use for one.
        if (seat.table.empty() && seat.told == 0 && !table.is_mailed(side)) continue;
        seat.table = table.row.id;
        if (side == table.them()) seat.person = table.row.person;
        store::put_seat(client.database, seat);
    }
}

void store_packet(Client& client, const Packet& packet, const std::string& table, Standing standing,
                  store::Scope scope) {
    store::add_packet(client.database,
                      {packet.id().hex(), table, standing, packet->seq, {packet.bytes()}, scope});
}

std::vector<Packet> stored_packets(Client& client, const std::string& table, Standing standing,
                                   store::Scope scope) {
    std::vector<Packet> packets;
    for (store::PacketRow& row : store::packets_of(client.database, table, standing, scope)) {
        packets.push_back(stored_packet(std::move(row.bytes.bytes)));
    }
    return packets;
}

bool is_copied(const Client& client, const Table& table) {
    return table.is_clubs ? client.folder.has_value()
                          : !client.settings.folder.empty() && !table.is_practice();
}

void want_copy(Client& client, const Table& table) {
    if (is_copied(client, table)) store::want_copy(client.database, table.row.id);
}

protocol::Identity identity_at(const Client& client, const Table& table, Side side) {
    if (side == table.me())
        return table.seats[side].plays_by_reply() ? client.proxy(table.log.invite().player.name)
                                                  : client.me;
    return table.seats[side].plays_by_reply() ? client.guest(table.state().table)
                                              : client.computer();
}

}  // namespace ldb::app
