// Connects to an account's servers: fetches the secret once, and does not go on trying a wrong one.
#pragma once

#include <functional>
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

// `first_use` logs in, by `open` or `submit`. It may be called again, with another connection, if
// the server has heard neither secret nor mail. With no secret to be had there is no login.
Visit visit_server(const ServerUrl& url, const Login& login,
                   const std::function<Status(Connection&)>& first_use);

// Only logs in. `protocol` is "imap" or "smtp".
Visit try_login(const std::string& url, std::string_view protocol, const Login& login);

[[nodiscard]] bool has_secret(const Login& login);
// A password that has just been typed, in place of what the command prints.
void use_password(Login& login, const std::string& password);

}  // namespace ldb::mail
