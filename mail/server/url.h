// The name of a mail server. Not read by libcurl's parser: people write the login's "@", and the
// spaces and "#" of a mailbox's name, as they are.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace ldb::mail {

// SCHEME://[USER@]HOST[:PORT][/PATH]
struct ServerUrl {
    // `protocol` is "imap" or "smtp"; the scheme may have an 's' after it.
    static Result<ServerUrl> parse(std::string_view url, std::string_view protocol);

    std::string scheme;
    std::string user;
    // With its port, if it has one.
    std::string host;
    std::string path;
};

}  // namespace ldb::mail
