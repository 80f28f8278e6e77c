// What a club's copies have that others do not: records, letters, and players named by the log.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/club/records.h"
#include "app/folder/copy.h"

namespace ldb::app {

std::vector<SignedRecord> records_among(const std::vector<Copy>& copies);

// The people who have the seats of the table that this invitation begins. 0 for the user, and at a
// table that the log does not name.
rules::BySide<std::int64_t> persons_by_log(Client& client, const protocol::Packet& invite);

// After the table's marks: keeps the letters that are not done, and drops those that are.
void take_letters(Client& client, const Table& table, std::vector<CopiedLetter> letters);
// For a mark that is new here. What another computer sends comes off the same account's quota.
void count_if_sent(Client& client, const std::string& mark, protocol::Time time);

// Restates the club before a server would hide the last restatement among its old messages.
void note_folder_growth(Client& client, int messages);

}  // namespace ldb::app
