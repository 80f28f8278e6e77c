#include "app/notices/journal.h"

#include "app/memory/facts.h"
#include "app/memory/marks.h"
#include "protocol/crypto.h"
#include "store/fields.h"

namespace ldb::app {
namespace {

int count_dropped(store::Database& database) {
    return store::fact(database, facts::notices_dropped());
}

}  // namespace

void add_notice(store::Database& database, Notice notice) {
    store::NoticeRow row{
        .weight = std::visit([]<class Kind>(const Kind&) { return Kind::kWeight; }, notice)};
    write_variant(std::move(notice), row);
    if (const int dropped = store::add_notice(database, row); dropped > 0) {
        store::set_fact(database, facts::notices_dropped(), count_dropped(database) + dropped);
    }
}

bool is_new_cause(store::Database& database, const std::string& cause) {
    const auto hash = protocol::Hash{"warning"}.add_bytes(cause).as<protocol::Id>();
    return store::set_mark(database, marks::warned(hash));
}

void add_notice_once(store::Database& database, const std::string& cause, Notice notice) {
    if (is_new_cause(database, cause)) add_notice(database, std::move(notice));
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
    if (store::untold_notices(database, 0).empty() && count_dropped(database) == 0) return {};
    store::Transaction transaction{database};
    std::vector<StoredNotice> notices = untold_notices(database);
    for (const StoredNotice& stored : notices) store::mark_told(database, stored.id);
    if (const int dropped = count_dropped(database); dropped > 0) {
        notices.push_back({0, notice::NoticesDropped::kWeight,
                           notice::NoticesDropped{dropped, store::kMostNotices}});
        store::forget_fact(database, facts::notices_dropped());
    }
    transaction.commit();
    return notices;
}

}  // namespace ldb::app
