// How far the mail has been read: what that says of when a message came, and of whether anyone can
// be late.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "app/table/client.h"
#include "protocol/lateness.h"

namespace ldb::app {

// For a reading that began then and opened every mailbox. What it could not read is among the
// troubles.
void note_mail_read(Client& client, protocol::Time time);
void note_mailbox_missing(Client& client);
// Between readings: no mail had come by then.
void note_no_mail(Client& client, protocol::Time time);

struct Postmark {
    // The latest time that the sender states, and the mailbox's own. Either may be 0.
    protocol::Time stated = 0;
    protocol::Time arrived = 0;

    // The mailbox's, unless its clock must be wrong, since the mail cannot be older than that.
    [[nodiscard]] std::optional<protocol::Time> sure_time(protocol::Time not_before) const {
        return arrived != 0 && arrived >= not_before ? std::optional{arrived} : std::nullopt;
    }
    auto fields() { return std::tie(stated, arrived); }
};
using Postmarks = std::map<protocol::Id, Postmark>;
inline Postmark postmark_of(const Postmarks& postmarks, const protocol::Packet& packet) {
    const auto found = postmarks.find(packet.id());
    return found == postmarks.end() ? Postmark{} : found->second;
}

// From when a packet or a guest's reply counts. The sender's word holds only back to the last
// reading that did not have it.
protocol::Time time_of_arrival(const Client& client, const Postmark& postmark,
                               protocol::Time not_before);

// During a reading: whether the one before it failed to get at mail that came then.
bool was_out_of_reach(const Client& client, protocol::Time came);

// The policy's word on the turn of that name.
protocol::NextStep next_step(const Client& client, const std::string& name,
                             protocol::AwaitedTurn turn);
// Why a step that is due must wait, as an error message. Empty if the next reading will do.
std::string unread_mail(store::Database& database, protocol::NextStep::Hindrance hindrance);

}  // namespace ldb::app
