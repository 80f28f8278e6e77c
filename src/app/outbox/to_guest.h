// The mail that is owed to a seat that plays by reply.
#pragma once

#include <string>

#include "app/outbox/queue.h"

namespace ldb::app {

// Mails the seat if there is a new decision for it, or the table has ended.
void tell_guest(Client& client, Table& table, rules::Side side);
// The present turn once more, for a reason of its own. Two computers that give the same `prompt`
// send one mail between them.
void post_to_guest(Client& client, const Table& table, rules::Side side, Occasion occasion,
                   const std::string& prompt, const std::string& text = "");
// The same, for a reply that made no move.
void post_refusal(Client& client, const Table& table, rules::Side side, words::Refusal refusal,
                  const std::string& prompt);
// Asks at the guest's own address whether that held reply was theirs.
void ask_who_wrote(Client& client, const Table& table, rules::Side side, const std::string& reply);
// A word from the host to the seat opposite. False, with no mail, if there is no guest, or they
// have not accepted or have said stop.
bool write_to_guest(Client& client, const Table& table, Occasion occasion, const std::string& text);

// The letter asks for a decision that has been made since.
bool is_answered(const Table& table, const purpose::ToGuest& letter);

// Drops the letters after that one which tell guests of results and standings.
void withdraw_news_for_guests(Client& client, std::int64_t after);

// Drops what waits for them too.
void stop_mail_to_guest(Client& client, Table& table, rules::Side side);
bool has_guest_stopped(const Client& client, const Table& table, rules::Side side);
// For a table that goes on after they have been told of its end.
void reopen_for_guest(const Client& client, Table& table, rules::Side side);
// For a table that was rebuilt: the guest of an open one gets the present turn, and others nothing.
void resume_mail_to_guest(const Client& client, Table& table);

}  // namespace ldb::app
