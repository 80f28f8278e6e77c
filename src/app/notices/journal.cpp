#include "app/notices/journal.h"

#include "protocol/crypto.h"
#include "store/facts.h"
#include "store/fields.h"

namespace ldb::app {

void add_notice(store::Database& database, Notice notice) {
    store::NoticeRow row{
        .weight = std::visit([]<class Kind>(const Kind&) { return Kind::kWeight; }, notice)};
    write_variant(std::move(notice), row);
    store::add_notice(database, row);
}

void add_notice_once(store::Database& database, const std::string& cause, Notice notice) {
    const auto hash = protocol::Hash{"warning"}.add_bytes(cause).as<protocol::Id>();
    if (store::set_mark(database, "warned " + hash.hex())) add_notice(database, std::move(notice));
}

std::vector<StoredNotice> untold_notices(store::Database& database, std::int64_t after_id) {
    std::vector<StoredNotice> notices;
    for (const store::NoticeRow& row : store::untold_notices(database, after_id)) {
        notices.push_back({row.id, row.weight});
        read_variant(row, notices.back().notice);
    }
    return notices;
}

std::vector<StoredNotice> take_notices(store::Database& database) {
    if (store::untold_notices(database, 0).empty()) return {};
    store::Transaction transaction{database};
    std::vector<StoredNotice> notices = untold_notices(database);
    for (const StoredNotice& stored : notices) store::mark_told(database, stored.id);
    transaction.commit();
    return notices;
}

}  // namespace ldb::app
