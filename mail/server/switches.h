// Microsoft's answers for a protocol that is switched off. They read like other faults, and do not
// say what to do.
#pragma once

#include <string_view>

namespace ldb::mail {

bool is_imap_switched_off(std::string_view answer);
inline constexpr std::string_view kSwitchOnImap =
    "IMAP is probably off for this account. In the Settings of Outlook.com, under Mail, Forwarding "
    "and IMAP, turn on \"Let devices and apps use IMAP\". In an organization, ask its "
    "administrator. If it is on, check that user is the account that signed in";

bool is_smtp_switched_off(std::string_view reply);
inline constexpr std::string_view kSwitchOnSmtp =
    "SMTP AUTH is probably off for this account. In an organization, its administrator can turn "
    "that on. A personal account can get this error too, and must then send some other way, such "
    "as by sendcmd; see MICROSOFT in ldbrc(5)";

}  // namespace ldb::mail
