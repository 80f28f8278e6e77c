#include "app/table/mail_read.h"

#include <algorithm>

#include "app/memory/facts.h"
#include "app/notices/troubles.h"
#include "app/table/waits.h"
#include "mail/limits.h"
#include "store/agenda.h"
#include "store/sent.h"
#include "store/tables.h"

namespace ldb::app {
namespace {

using protocol::Time;

using facts::Opening;
using facts::UnreadMessage;

// So that most readings write nothing.
constexpr Time kGrainOfReading = 600;

Opening last_opening(const Client& client) {
    Opening opening = store::fact(client.database, facts::mail_opened());
    // One that is still to come was by a wrong clock.
    if (opening.time > client.now()) opening.time = 0;
    return opening;
}

Time last_reading(const Client& client) {
    const Time time = store::fact(client.database, facts::mail_read());
    return time <= client.now() ? time : 0;
}

std::vector<UnreadMessage> unread_messages(const Client& client,
                                           const std::vector<UnreadMessage>& before, Time time) {
    std::vector<UnreadMessage> unread;
    const std::vector<std::string> stuck = troubles(client.database, Trouble::stuck);
    for (const std::string& trouble : stuck) {
        const auto known = std::ranges::find(before, trouble, &UnreadMessage::trouble);
        // A list that is full may leave out a new one.
        const bool is_old = known != before.end() && stuck.size() < mail::kMostWarnings;
        unread.push_back({trouble, is_old ? known->first_seen : time});
    }
    // New mail can come to these at any time.
    for (std::string& trouble : troubles(client.database, Trouble::beside))
        unread.push_back({std::move(trouble), time});
    return unread;
}

}  // namespace

void note_mail_read(Client& client, Time time) {
    store::Database& database = client.database;
    const Opening before = last_opening(client);
    Opening opening{time, unread_messages(client, before.unread, time)};
    const bool has_news =
        opening.unread != before.unread || !store::clocks_due(database, client.now()).empty() ||
        store::has_event_work(database, client.now()) ||
        (time - before.time >= kGrainOfReading && store::has_running_clock(database));
    if (!has_news) return;
    store::Transaction transaction{database};
    store::set_fact(database, facts::mail_opened(), opening);
    note_no_mail(client, time);
    transaction.commit();
}

void note_mailbox_missing(Client& client) {
    Opening opening = last_opening(client);
    if (std::exchange(opening.time, 0) != 0)
        store::set_fact(client.database, facts::mail_opened(), opening);
}

void note_no_mail(Client& client, Time time) {
    // Nobody can say when a move came that is in a message which would not open.
    if (time - last_reading(client) >= kGrainOfReading &&
        store::has_running_clock(client.database) && last_opening(client).unread.empty()) {
        store::set_fact(client.database, facts::mail_read(), time);
    }
}

Time time_of_arrival(const Client& client, const Postmark& postmark, Time not_before) {
    if (const auto sure = postmark.sure_time(not_before)) return std::min(*sure, client.now());
    return postmark.stated == 0 ? client.now()
                                : std::clamp(postmark.stated, last_reading(client), client.now());
}

bool was_out_of_reach(const Client& client, Time came) {
    const Opening opening = last_opening(client);
    const bool was_missing =
        opening.time == 0 && store::has_fact(client.database, facts::mail_opened());
    return was_missing || std::ranges::any_of(opening.unread, [&](const UnreadMessage& message) {
               return message.first_seen >= came;
           });
}

protocol::NextStep next_step(const Client& client, const std::string& name,
                             protocol::AwaitedTurn turn) {
    const Opening opening = last_opening(client);
    protocol::MailRead mail{.opened_at = opening.time};
    for (const UnreadMessage& message : opening.unread)
        mail.unread_at = std::max(mail.unread_at, message.first_seen);
    if (mail.unread_at != 0) {
        // A short wait has no record, and a notice is not the turn's first letter.
        const Time left = store::first_sent(client.database, name);
        if (left < turn.sent_at + kShortestWait) turn.sent_at = std::max(turn.sent_at, left);
    }
    turn.delivery = delivery_of(client, name);
    return protocol::next_step(turn, mail, client.now());
}

std::string unread_mail(store::Database& database, protocol::NextStep::Hindrance hindrance) {
    using enum protocol::NextStep::Hindrance;
    if (hindrance != not_opened && hindrance != unread) return "";
    std::vector<std::string> reasons =
        troubles(database, hindrance == unread ? Trouble::beside : Trouble::reading);
    if (reasons.empty() && hindrance == unread) reasons = troubles(database, Trouble::stuck);
    return reasons.empty() ? "" : reasons.back();
}

}  // namespace ldb::app
