// The marks by which a guest's reply is known: a token in each mail, and the mail's first lines.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "app/table/table.h"

namespace ldb::app {

// Every mail to a guest starts with this and the news, and goes on with the banner.
inline constexpr std::string_view kGuestNewsMark = "ldb: ";
inline constexpr std::string_view kGuestBanner = "Long Distance Backgammon by mail";
// Stands before the token: in the body, the Message-ID and the References, and in the subject of a
// tapped link.
inline constexpr std::string_view kTokenWord = "ldbturn";
// Eighty bits. The first half is the turn's. The second is the table's, and so is known for what it
// is even by a game file that has lost that turn.
inline constexpr std::size_t kTokenLength = 16;

// New for each decision of that seat's, and known only to the host's key and the guest's mailbox.
std::string current_token(const Client& client, const Table& table, rules::Side side);
// Also in the form of older mails, which had all eighty bits from the turn.
bool is_current_token(const Client& client, const Table& table, rules::Side side,
                      const std::string& token);
// Whether it was that of an earlier turn, of which this game file may have sent no mail.
bool is_past_token(const Client& client, const Table& table, rules::Side side,
                   const std::string& token);
// For the question whether a held reply was theirs. It too leads to the table and the seat.
std::string token_of_question(const Client& client, const Table& table, rules::Side side,
                              const std::string& reply);
// The seat to which one of the table's tokens was given.
rules::Side seat_of_token(const Client& client, const Table& table, const std::string& token);

void issue_token(Client& client, const Table& table, rules::Side side);
void issue_token(Client& client, const Table& table, const std::string& token);
bool has_issued_token(const Client& client, const Table& table, rules::Side side);
bool was_issued(const Client& client, const std::string& token);

// Finds the tables of tokens, for as long as no table is added.
class TokenReader {
public:
    explicit TokenReader(Client& client) : client_{client} {}
    // Empty if it is none of ours.
    std::string table_of(const std::string& token);

private:
    Client& client_;
    std::optional<std::map<std::string, std::string>> tables_by_half_;
};

}  // namespace ldb::app
