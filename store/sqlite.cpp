#include "store/sqlite.h"

#include <sqlite3.h>

#include <cstring>
#include <new>

#include "base/format.h"

namespace ldb::store {
namespace {

constexpr int kLockWaitMs = 60'000;

}  // namespace

void Query::Reset::operator()(sqlite3_stmt* statement) const {
    sqlite3_reset(statement);
}

void Query::bind(std::int64_t number) {
    database_.check(sqlite3_bind_int64(statement_.get(), ++bound_, number));
}

void Query::bind(std::string_view text) {
    // A null pointer would bind NULL rather than empty text.
    database_.check(sqlite3_bind_text64(statement_.get(), ++bound_, text.empty() ? "" : text.data(),
                                        text.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Query::bind(const Blob& blob) {
    database_.check(sqlite3_bind_blob64(statement_.get(), ++bound_, blob.bytes.data(),
                                        blob.bytes.size(), SQLITE_TRANSIENT));
}

bool Query::next() {
    column_ = 0;
    const int code = sqlite3_step(statement_.get());
    if (code != SQLITE_ROW && code != SQLITE_DONE) database_.check(code);
    return code == SQLITE_ROW;
}

void Query::read(std::int64_t& number) {
    number = sqlite3_column_int64(statement_.get(), column_++);
}

void Query::read(std::string& text) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column_));
    const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column_++));
    text = std::string_view{bytes, size};
}

void Database::Close::operator()(sqlite3* handle) const {
    sqlite3_close_v2(handle);
}

void Database::Close::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Database::Database(std::string path) : path_{std::move(path)} {
    sqlite3* opened = nullptr;
    const int code =
        sqlite3_open_v2(path_.c_str(), &opened,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(opened);
    check(code);
    sqlite3_busy_timeout(opened, kLockWaitMs);
    sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    // With no views or triggers, a file made by someone else cannot make us run its SQL.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    // Or a query is planned anew for each value of a column by which some index is partial.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_QPSG, 1, nullptr);
}

Database Database::from_untrusted(std::string name, std::string_view bytes) {
    Database database{":memory:"};
    database.path_ = std::move(name);
    auto* copy = static_cast<unsigned char*>(sqlite3_malloc64(bytes.size()));
    if (copy == nullptr) throw std::bad_alloc{};
    std::memcpy(copy, bytes.data(), bytes.size());
    const auto size = static_cast<sqlite3_int64>(bytes.size());
    database.check(
        sqlite3_deserialize(database.handle_.get(), "main", copy, size, size,
                            SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY));
    database.run_script("PRAGMA cell_size_check = ON");
    return database;
}

void Database::run_script(const std::string& sql) {
    check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Database::last_row() const {
    return sqlite3_last_insert_rowid(handle_.get());
}

void Database::copy_to(Database& target) {
    sqlite3_backup* copying =
        sqlite3_backup_init(target.handle_.get(), "main", handle_.get(), "main");
    if (copying == nullptr) target.check(sqlite3_errcode(target.handle_.get()));
    const int code = sqlite3_backup_step(copying, -1);
    sqlite3_backup_finish(copying);
    if (code != SQLITE_DONE) target.check(code);
}

Query Database::prepare(std::string_view sql) {
    auto known = statements_.find(sql);
    if (known == statements_.end()) {
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v2(handle_.get(), sql.data(), static_cast<int>(sql.size()),
                                 &statement, nullptr));
        known = statements_.emplace(sql, statement).first;
    }
    return {*this, known->second.get()};
}

int Database::changes() const {
    return sqlite3_changes(handle_.get());
}

void Database::check(int code) const {
    if (code == SQLITE_OK) return;
    const std::string cause = sqlite3_errmsg(handle_.get());
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) throw Damaged{cause};
    const int system_code =
        code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno(handle_.get()) : 0;
    throw std::runtime_error{
        fmt::format("{}: {}{}", path_, cause,
                    system_code == 0 ? "" : fmt::format(" ({})", std::strerror(system_code)))};
}

Transaction::Transaction(Database& database, Purpose purpose)
    : database_{database}, is_nested_{sqlite3_get_autocommit(database.handle_.get()) == 0} {
    database_.run(is_nested_                 ? "SAVEPOINT part"
                  : purpose == Purpose::read ? "BEGIN"
                                             : "BEGIN IMMEDIATE");
}

Transaction::~Transaction() {
    if (!is_open_) return;
    // This fails only when an error has already rolled everything back.
    sqlite3_exec(database_.handle_.get(),
                 is_nested_ ? "ROLLBACK TO part; RELEASE part" : "ROLLBACK", nullptr, nullptr,
                 nullptr);
}

void Transaction::commit() {
    database_.run(is_nested_ ? "RELEASE part" : "COMMIT");
    is_open_ = false;
}

}  // namespace ldb::store
