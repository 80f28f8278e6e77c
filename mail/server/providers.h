// Finds the servers for an address, so that its user need not look them up.
#pragma once

#include <optional>
#include <string>

#include "base/address.h"
#include "mail/server/dns.h"

namespace ldb::mail {

struct Provider {
    // Empty when only its servers are known.
    std::string name;
    // URLs for the `mailfile` and `smtp` settings.
    std::string imap;
    std::string smtp;
    // For the `user` setting.
    std::string login;
    // A sentence on how to get a password, or empty.
    std::string advice;
    // It takes only OAuth, by Microsoft's sign-in.
    bool needs_sign_in = false;
};

// By the built-in list, then the domain's SRV records (RFC 6186), then who takes its mail. DNS can
// be forged, so the user must see the servers before they get a secret.
std::optional<Provider> provider_for(const Address& address, const Resolver& resolve);

}  // namespace ldb::mail
