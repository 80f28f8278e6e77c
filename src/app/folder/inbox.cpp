#include "app/folder/inbox.h"

#include <algorithm>

#include "app/memory/marks.h"
#include "base/format.h"
#include "base/text.h"
#include "store/packets.h"
#include "store/tables.h"

namespace ldb::app {
namespace {

bool is_finished_with(Client& client, std::string_view id) {
    using store::Standing;
    const auto packet = store::find_packet(client.database, std::string{id});
    // A director does not store the bulletins that come back.
    if (!packet)
        return store::has_mark(client.database,
                               marks::bulletin(protocol::Id::parse(id).value_or(protocol::Id{})));
    if (packet->standing == Standing::loose) return false;
    // An invitation that was set aside will never be answered, but a lost table may come back.
    if (packet->standing == Standing::orphan) return packet->id == packet->table;
    if (packet->scope == store::Scope::results) return true;
    const auto summary = store::find_summary(client.database, packet->table);
    if (!summary || summary->waiting != store::Waiting::me) return true;
    if (summary->person == 0) return false;
    return packet->standing != Standing::in_log ||
           !store::log_of(client.database, packet->table, packet->seq + 1, packet->seq + 2).empty();
}

}  // namespace

bool was_written_by_ldb(const mail::Message& message) {
    return !message.bounce && message.subject.starts_with("[ldb") && message.texts.size() == 1 &&
           contains(message.own_text, fmt::format("\n{}\n", kPacketsFollow));
}

std::vector<store::InboxRow> finished_mail(Client& client) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    std::vector<store::InboxRow> mails = store::inbox(client.database);
    std::erase_if(mails, [&](const store::InboxRow& mail) {
        return !std::ranges::all_of(split_words(mail.packets), [&](std::string_view id) {
            return is_finished_with(client, id);
        });
    });
    return mails;
}

}  // namespace ldb::app
