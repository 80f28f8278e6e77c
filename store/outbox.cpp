#include "store/outbox.h"

#include "store/folder.h"
#include "store/rows.h"

namespace ldb::store {

std::int64_t last_letter_id(Database& database) {
    return database.value<std::int64_t>("SELECT seq FROM sqlite_sequence WHERE name = 'outbox'");
}

void enqueue(Database& database, Letter letter) {
    // An id is never used twice, so a slow sender cannot remove a letter that it did not send.
    letter.id = last_letter_id(database) + 1;
    put_row(database, "outbox", letter);
}

std::vector<Letter> outbox(Database& database, std::int64_t after_id) {
    return select_rows<Letter>(database, "outbox WHERE id > ? ORDER BY id", after_id);
}

std::vector<std::string> tables_with_letters(Database& database) {
    return database.column<std::string>("SELECT DISTINCT table_id FROM outbox");
}

std::optional<std::int64_t> next_try(Database& database) {
    const auto first = database.column<std::int64_t>(
        "SELECT max(next_try, held_until) FROM outbox ORDER BY 1 LIMIT 1");
    return first.empty() ? std::nullopt : std::optional{first.front()};
}

bool is_in_outbox(Database& database, std::int64_t id) {
    return database.value<bool>("SELECT 1 FROM outbox WHERE id = ?", id);
}

std::vector<Letter> letters_of(Database& database, const std::string& table) {
    return select_rows<Letter>(database, "outbox WHERE table_id = ? ORDER BY id", table);
}

void hold_letters(Database& database, std::int64_t person, std::int64_t until) {
    database.run("UPDATE outbox SET held_until = ? WHERE person = ? AND held_until = 0", until,
                 person);
}

int count_letters(Database& database, const std::string& table) {
    return database.value<int>("SELECT count(*) FROM outbox WHERE table_id = ?", table);
}

void note_failure(Database& database, std::int64_t id, std::int64_t now,
                  const std::string& reason) {
    database.run("UPDATE outbox SET failed_at = ?, failure = ? WHERE id = ?", now, reason, id);
}

void postpone(Database& database, std::int64_t id, std::int64_t next_try) {
    database.run(
        "UPDATE outbox SET attempts = attempts + 1, next_try = ?, held_until = 0 WHERE id = ?",
        next_try, id);
}

std::optional<Letter> find_shared_letter(Database& database, const std::string& key) {
    return select_row<Letter>(database, "outbox WHERE sharing > 0 AND key = ?", key);
}

bool has_shared_letters(Database& database) {
    return database.value<bool>("SELECT 1 FROM outbox WHERE sharing > 0 LIMIT 1");
}

void set_ticket(Database& database, std::int64_t id, const std::string& ticket, Sharing sharing) {
    database.run("UPDATE outbox SET ticket = ?, sharing = ? WHERE id = ?", ticket, sharing, id);
}

Fact<Lease> lease_on(const Letter& letter) {
    return {"lease " + letter.key};
}

SharedMark<> letter_done(const std::string& key) {
    return {"done " + key};
}

void remove_letter(Database& database, std::int64_t id) {
    const auto shared = select_row<Letter>(database, "outbox WHERE id = ? AND sharing > 0", id);
    if (shared && set_mark(database, shared->table, letter_done(shared->key)))
        want_copy(database, shared->table);
    if (shared) forget_fact(database, lease_on(*shared));
    database.run("DELETE FROM outbox WHERE id = ?", id);
}

void remove_letters(Database& database, const std::string& table) {
    for (const Letter& letter : letters_of(database, table)) remove_letter(database, letter.id);
}

}  // namespace ldb::store
