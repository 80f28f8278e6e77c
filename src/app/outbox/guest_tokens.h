// The marks by which a guest's reply is known: a token in each mail, and the mail's first line.
#pragma once

#include <string>
#include <string_view>

#include "app/table/table.h"

namespace ldb::app {

// The first line of every mail to a guest.
inline constexpr std::string_view kGuestBanner = "Long Distance Backgammon by mail";
// Stands before the token, in the subject and the body of every mail to a guest.
inline constexpr std::string_view kTokenWord = "ldbturn";
// Eighty bits.
inline constexpr std::size_t kTokenLength = 16;

// New for each decision of the guest's, and known only to the host's key and the guest's mailbox.
std::string current_token(const Client& client, const Table& table);
// From now on a reply that carries it is recognized.
void issue_token(Client& client, const Table& table);
bool has_issued_token(const Client& client, const Table& table);

// The id of the table for which it was issued; else empty.
std::string table_of_token(Client& client, const std::string& token);

}  // namespace ldb::app
