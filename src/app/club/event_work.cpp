#include "app/club/event_work.h"

#include "app/club/bulletins.h"
#include "app/club/entrant_replies.h"
#include "app/club/entries.h"
#include "app/club/membership.h"
#include "app/club/to_entrants.h"
#include "app/club/upgrades.h"
#include "app/guest/conversation.h"
#include "app/outbox/to_guest.h"

namespace ldb::app {
namespace {

void follow_table(Client& client, Table table) {
    const bool is_members_entry = table.is_entry() && table.me() == rules::Side::second;
    if (auto joined = is_members_entry ? join_event(client, table) : std::nullopt)
        take_early_bulletins(client, *joined);
    auto event = load_event(client, table.terms().event.id().hex());
    if (!event) return;
    if (is_members_entry && !event->is_mine()) return announce_upgrade(client, *event);
    if (event->is_mine() && table.is_entry()) return follow_entry(client, *event, table);
    if (!table.pairing) return;
    if (!event->is_mine()) {
        // It may have come from another computer.
        table.pairing->table = table.row.id;
        return report_table(client, *event, *table.pairing, Reporting::if_news);
    }
    // Whoever wants the mail to end wants it of the whole event.
    for (const rules::Side side : rules::kSides) {
        if (table.seats[side].plays_by_reply() && has_guest_stopped(client, table, side))
            withdraw_entrant(client, *event, entrant_at(*table.pairing, side), Farewell::silent);
    }
    if (table.pairing->is_open()) store::wake_pairing(client.database, table.pairing->id);
}

void attend_to_pairing(Client& client, const std::string& id, Mailbox mailbox) {
    PairingRow pairing = store::find_pairing(client.database, id).value();
    StoredEvent event = load_event(client, pairing.event).value();
    event.is_mine() ? referee(client, event, pairing, mailbox)
                    : report_table(client, event, pairing, Reporting::if_unanswered);
}

void attend_to_event(Client& client, const std::string& id) {
    StoredEvent event = load_event(client, id).value();
    if (!event.is_mine()) return remind_director(client, event);
    event.row.due = 0;
    store::put_event(client.database, event.row);
    post_to_all(client, event, EventOccasion::standings);
}

// One result can begin a table, which can end at once by a forfeit, and so on.
void follow_changes(Client& client, Mailbox mailbox) {
    while (store::has_event_work(client.database, store::kAtOnce)) {
        for (const std::string& id : store::take_tables_for_events(client.database))
            follow_table(client, load_table(client, id));
        for (const std::string& id : store::pairings_due(client.database, store::kAtOnce))
            attend_to_pairing(client, id, mailbox);
    }
}

}  // namespace

void take_event_packets(Client& client, std::vector<protocol::Packet>& packets,
                        const Postmarks& postmarks) {
    take_bulletins(client, packets);
    note_upgrades(client, packets);
    take_reports(client, packets, postmarks);
}

std::optional<Effect> take_event_reply(Client& client, Table& table, rules::Side side,
                                       const GuestReply& reply) {
    auto event =
        table.terms().event ? load_event(client, table.terms().event.id().hex()) : std::nullopt;
    if (table.is_entry()) {
        const auto entrant = entrant_at_entry(client, table);
        if (!event || !entrant) return Effect::none;
        const Effect effect = take_entrant_reply(client, *event, entrant->number, reply);
        // Their next reply may be in the same reading.
        run_events(client, Mailbox::unread);
        return effect;
    }
    if (!event || !table.pairing || !table.seats[side].plays_by_reply()) return std::nullopt;
    const int number = entrant_at(*table.pairing, side);
    if (is_for_director(reply)) return take_entrant_reply(client, *event, number, reply);
    const bool was_in_time = reply.words.is_move() &&
                             answers_present_turn(client, table, side, reply) &&
                             review_ruling(client, *table.pairing, number, reply.postmark);
    // The table's own clock is stopped as at any guest's table.
    const bool is_away = note_holiday_in(client, *event, number, reply);
    const store::Asking asking = table.guests[side].asking;
    const Effect effect = take_guest_reply(client, table, side, reply);
    if (table.guests[side].asking != asking)
        set_asking_in_event(client, *event, number, table.guests[side].asking);
    return was_in_time || is_away ? Effect::acted : effect;
}

void run_events(Client& client, Mailbox mailbox) {
    const protocol::Time until = mailbox == Mailbox::read ? client.now() : store::kAtOnce;
    if (!store::has_event_work(client.database, until)) return;
    store::Transaction transaction{client.database};
    follow_changes(client, mailbox);
    for (const std::string& id : store::pairings_due(client.database, until))
        attend_to_pairing(client, id, mailbox);
    for (const std::string& id : store::events_due(client.database, until))
        attend_to_event(client, id);
    follow_changes(client, mailbox);
    transaction.commit();
}

}  // namespace ldb::app
