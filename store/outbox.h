// Mail that has been committed together with its packet, and not yet handed over.
#pragma once

#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

struct Letter {
    std::int64_t id = 0;
    std::string table;
    // When set, the letter goes to this person's address at the time of sending, so that
    // correcting an address frees the mail that is stuck on it.
    std::int64_t person = 0;
    std::string recipient;
    std::string sender;
    std::string subject;
    std::string text;
    std::string html;
    bool automatic = false;
    std::int64_t created = 0;
    int attempts = 0;
    std::int64_t next_try = 0;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("table_id", row.table);
        each("person", row.person);
        each("recipient", row.recipient);
        each("sender", row.sender);
        each("subject", row.subject);
        each("text", row.text);
        each("html", row.html);
        each("automatic", row.automatic);
        each("created", row.created);
        each("attempts", row.attempts);
        each("next_try", row.next_try);
    }
};

void enqueue(Database& database, Letter letter);
// The oldest first.
std::vector<Letter> outbox(Database& database);
int count_letters(Database& database, const std::string& table);
void postpone(Database& database, std::int64_t id, std::int64_t next_try);
void remove_letter(Database& database, std::int64_t id);
void remove_letters(Database& database, const std::string& table);

}  // namespace ldb::store
