// The other mailboxes of an IMAP account, and ldb's own among them. The only code that changes mail
// on a server.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mail/imap/session.h"

namespace ldb::mail {

Result<std::vector<ListedMailbox>> list_mailboxes(ImapSession& session);

// As the server spells them, and empty where the account has none.
std::string spam_mailbox(const std::vector<ListedMailbox>& listed);
// The one that holds all mail, or else the archived mail.
std::string archive_mailbox(const std::vector<ListedMailbox>& listed);
// The one that the user calls `name`. Some servers keep every mailbox under INBOX, or under a
// parent of their own, as Proton Bridge does under Folders.
std::string find_mailbox(const std::vector<ListedMailbox>& listed, std::string_view name);
// In the first of those places that the server allows. Returns the same for the new one.
Result<std::string> create_mailbox(ImapSession& session, const std::vector<ListedMailbox>& listed,
                                   std::string_view name);

// For Message::handle. `raw` is the message, or at least its first few kilobytes.
std::string imap_handle(const ImapSession& session, std::uint32_t uid, std::string_view raw);

// Both mark the mail as read.
Status append_message(ImapSession& session, const std::string& folder, std::string_view message);
// It may be cut off and repeated at any point. A message that is gone, is no longer the one that
// was scanned, or has been marked for deletion is left.
Status move_messages(ImapSession& session, const std::string& mailbox, const std::string& folder,
                     const std::vector<std::string>& handles);

}  // namespace ldb::mail
