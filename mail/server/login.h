// What it takes to reach an IMAP or SMTP server, apart from its URL.
#pragma once

#include <chrono>
#include <string>

#include "mail/limits.h"

namespace ldb::mail {

struct Login {
    std::string user;
    // Shell commands whose first line of output is the secret. A token is preferred.
    std::string password_command;
    std::string token_command;
    // Further trusted certificates.
    std::string ca_file;
    // Where the commands run, and where a relative `ca_file` is.
    std::string home;
    // The longest that a server may stay silent, or one of the commands may run.
    std::chrono::seconds timeout = kDefaultTimeout;
    // Any wait for a server or a command ends in an error once this is readable. It is never read.
    int cancel_descriptor = -1;
};

}  // namespace ldb::mail
