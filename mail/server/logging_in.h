// Connects to an account's servers: fetches the secret once, and does not go on trying a wrong one.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "mail/server/connection.h"

namespace ldb::mail {

struct Visit {
    // Null if there was a failure.
    std::unique_ptr<Connection> connection;
    std::optional<Error> failure;
    Fault fault = Fault::other;
};

// With no secret to be had there is no login.
Visit visit_server(const ServerUrl& url, const Login& login);
// The same for a URL as the user wrote it. `protocol` is "imap" or "smtp".
Visit try_login(const std::string& url, std::string_view protocol, const Login& login);

[[nodiscard]] bool has_secret(const Login& login);
// A password that has just been typed, in place of what the command prints.
void use_password(Login& login, const std::string& password);

}  // namespace ldb::mail
