// What it takes to reach an IMAP or SMTP server, apart from its URL.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "mail/limits.h"

namespace ldb::mail {

// What the logins of one account have in common, whichever thread makes them.
struct LoginMemory;
std::shared_ptr<LoginMemory> new_login_memory();

// An account that is signed in to with OAuth's device flow.
struct OAuthClient {
    // Empty for none.
    std::string id;
    // The URL under which `devicecode` and `token` are.
    std::string endpoint;
    std::string token_file;
};

struct Login {
    std::string user;
    // Shell commands whose first line of output is the secret. A token is preferred, then `oauth`.
    std::string password_command;
    std::string token_command;
    OAuthClient oauth;
    // Further trusted certificates.
    std::string ca_file;
    // Where the commands run, and where a relative `ca_file` is.
    std::string home;
    // The longest that a server may stay silent, or one of the commands may run.
    std::chrono::seconds timeout = kDefaultTimeout;
    // Any wait for a server or a command ends in an error once this is readable. It is never read.
    int cancel_descriptor = -1;
    std::shared_ptr<LoginMemory> memory = new_login_memory();
};

}  // namespace ldb::mail
