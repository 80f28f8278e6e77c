// The only door to libcurl: a connection to an IMAP or SMTP server, with verified TLS and a login.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/address.h"
#include "base/result.h"
#include "mail/server/login.h"
#include "mail/server/url.h"

namespace ldb::mail {

struct Secret {
    enum class Kind { none, password, token };
    // Runs the user's command.
    static Result<Secret> fetch(const Login& login);

    Kind kind = Kind::none;
    std::string text;
};

// Use one either to `open` and then talk, or to `submit` one mail. Errors start with the host.
class Connection {
public:
    Connection(const ServerUrl& url, const Login& login, const Secret& secret);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    // Connects, secures the connection and logs in.
    Status open();
    Status send(std::string_view bytes);
    // Appends what has arrived, and returns false if nothing does within `patience`.
    Result<bool> receive(std::string& bytes, std::chrono::milliseconds patience);

    struct Rejection {
        Error error;
        // The SMTP reply code if the server refused this recipient or this message, else 0.
        int code = 0;
        std::string reply;
    };
    // The message's lines end in CRLF.
    std::optional<Rejection> submit(const Address& from, const Address& to,
                                    std::string_view message);

    [[nodiscard]] Error error(std::string_view what) const;
    [[nodiscard]] Error silence() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace ldb::mail
