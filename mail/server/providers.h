// The servers of the large mail providers, so that their users need not look them up.
#pragma once

#include <optional>
#include <string>

#include "base/address.h"

namespace ldb::mail {

struct Provider {
    std::string name;
    // URLs for the `mailfile` and `smtp` settings.
    std::string imap;
    std::string smtp;
    // A sentence on how to get a password or a token.
    std::string advice;
    bool needs_token = false;
};

std::optional<Provider> provider_for(const Address& address);

}  // namespace ldb::mail
