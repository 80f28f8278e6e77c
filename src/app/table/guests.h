// Whoever plays a seat by replying to mail, and the addresses from which they are known to write.
#pragma once

#include <string>

#include "app/table/table.h"

namespace ldb::app {

struct Guest {
    // 0 for the user, on their phone.
    std::int64_t person = 0;
    std::string name;
    // Where their mail goes. Empty if the user has no phone.
    std::string address;
    // The table, by their alias.
    Mention table;

    [[nodiscard]] bool is_user() const { return person == 0; }
};

// The seat opposite counts as a guest's here even if it has been offered to an ldb.
Guest guest_at(const Client& client, const Table& table, rules::Side side);

// A mail that names no sender is one that the user has saved by hand.
bool is_known_sender(const Client& client, const Guest& guest, const std::string& sender);
void add_known_sender(Client& client, const Guest& guest, const std::string& sender);

}  // namespace ldb::app
