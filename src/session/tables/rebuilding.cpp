#include "session/tables/rebuilding.h"

#include "app/intake/reconstruct.h"
#include "app/play/engine_turns.h"
#include "session/tables/reports.h"

namespace ldb::session {

Result<std::string> preview_rebuilding(app::Client& client,
                                       const std::vector<protocol::Packet>& packets) {
    const store::Transaction never_committed{client.database};
    const auto changed = reconstruct(client, packets);
    if (!changed) return changed.error();
    std::string text;
    for (const std::string& id : *changed) {
        text += describe_table(client, id) + '\n';
    }
    client.changed_tables.clear();
    return text;
}

Result<Rebuilt> rebuild(app::Client& client, const std::vector<protocol::Packet>& packets) {
    store::Transaction transaction{client.database};
    const auto changed = reconstruct(client, packets);
    if (!changed) return changed.error();
    transaction.commit();
    resume_computer(client);
    std::vector<app::StoredNotice> notices = app::take_notices(client.database);
    std::erase_if(notices, [](const app::StoredNotice& stored) {
        return std::holds_alternative<app::notice::UnknownTable>(stored.notice) ||
               std::holds_alternative<app::notice::GameFileLost>(stored.notice) ||
               std::holds_alternative<app::notice::BackupSetAside>(stored.notice);
    });
    return Rebuilt{static_cast<int>(changed->size()), words::words_for(client, notices)};
}

}  // namespace ldb::session
