#include "words/letters/subject.h"

#include "app/table/table.h"
#include "base/format.h"
#include "words/notices/event_words.h"

namespace ldb::words {

std::string subject_of_table(app::Client& client, const std::string& table) {
    std::string subject = fmt::format("[ldb {}] Backgammon", app::short_id(table));
    const auto row = store::find_packet(client.database, table);
    if (!row) return subject;
    const protocol::Packet first = app::stored_packet(row->bytes.bytes);
    const auto* invite = first.as<protocol::Invite>();
    if (invite != nullptr && invite->terms.event) {
        const std::string& event = invite->terms.event.name;
        return invite->terms.event.is_entry ? subject_of_event(event)
                                            : fmt::format("{}, {}", subject, event);
    }
    const int length = invite == nullptr ? 0 : invite->terms.rules.match_length;
    return length == 0 ? subject : fmt::format("{}, {}-point match", subject, length);
}

}  // namespace ldb::words
