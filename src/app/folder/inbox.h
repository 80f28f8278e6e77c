// Which mail may leave the inbox, and when.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/table/client.h"
#include "mail/message/message.h"
#include "store/folder.h"

namespace ldb::app {

// Stands before the packets in every mail to another ldb.
inline constexpr std::string_view kPacketsFollow = "The rest of this mail is for ldb.";

// As against a person's reply or forward that quotes one, and a bounce.
bool was_written_by_ldb(const mail::Message& message);

// The mail whose packets are all stored and placed, and none of which waits for the user's answer.
std::vector<store::InboxRow> finished_mail(Client& client);

}  // namespace ldb::app
