#include "app/club/late_answers.h"

#include <algorithm>

#include "app/guest/conversation.h"
#include "app/memory/marks.h"
#include "store/fields.h"
#include "store/folder.h"

namespace ldb::app {

void note_ruling(Client& client, const PairingRow& pairing, protocol::Time notice_ended) {
    store::set_mark(client.database, marks::notice_ended(pairing.id, pairing.corrections),
                    notice_ended);
}

bool review_ruling(Client& client, const PairingRow& pairing, const Postmark& postmark,
                   const GuestReply* reply) {
    if (pairing.winner == 0 || pairing.struck_at != 0 ||
        pairing.decision != club::Decision::on_time)
        return false;
    const StoredEvent event = load_event(client, pairing.event).value();
    const protocol::Time ended = std::min(
        store::marked(client.database, marks::notice_ended(pairing.id, pairing.corrections))
            .value_or(pairing.decided_at),
        pairing.decided_at);
    if (!event.is_mine() || postmark.sure_time(pairing.began).value_or(ended) >= ended)
        return false;
    const auto mark = marks::answered_in_time(pairing.id, pairing.corrections);
    GuestReply kept = reply == nullptr ? GuestReply{} : *reply;
    // It is the reply's own mark that must not come without this one.
    const std::string carrier =
        reply == nullptr ? carrier_for(client, event, pairing.first) : pairing.table_id();
    store::set_mark(client.database, carrier, mark,
                    seal(client.me.seed(), mark.name, store::bytes_of(kept)));
    if (client.folder) store::want_copy(client.database, carrier);
    store::put_on_agenda(client.database, Subject::pairing, pairing.id);
    return true;
}

bool was_answered_in_time(Client& client, const PairingRow& pairing) {
    return pairing.decision == club::Decision::on_time &&
           store::has_mark(client.database,
                           marks::answered_in_time(pairing.id, pairing.corrections));
}

void take_late_answer(Client& client, Table& table) {
    const PairingRow& pairing = table.pairing.value();
    const auto mark = marks::answered_in_time(pairing.id, pairing.corrections - 1);
    const auto bytes =
        unseal(client.me.seed(), mark.name, store::marked(client.database, mark).value_or(""));
    auto reply = store::value_in<GuestReply>(bytes.value_or(""));
    const rules::Side side = table.state().writer();
    if (!answers_present_turn(client, table, side, reply)) return;
    reply.words = understand(reply.lines);
    take_guest_reply(client, table, side, reply);
}

}  // namespace ldb::app
