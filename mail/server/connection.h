// The only door to libcurl's network: a connection to a server, with verified TLS and a login.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "base/result.h"
#include "mail/server/login.h"
#include "mail/server/url.h"

namespace ldb::mail {

struct Secret {
    enum class Kind { none, password, token };
    Kind kind = Kind::none;
    std::string text;
};

// What went wrong, as far as it shows which setting to mend.
enum class Fault {
    other,
    unreachable,
    untrusted,
    wrong_login,
    // The server offers no way of logging in that was allowed.
    no_mechanism,
};

// Left to itself libcurl picks what it thinks strongest, such as Kerberos, which then fails.
enum class Mechanism { for_the_secret, any };

// Use one to `open` and then talk, or to `post` one form. Errors start with the host.
class Connection {
public:
    Connection(const ServerUrl& url, const Login& login, const Secret& secret,
               Mechanism mechanism = Mechanism::any);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    // Connects, secures the connection and logs in.
    Status open();
    Status send(std::string_view bytes);
    // Appends what has arrived, and returns false if nothing does within `patience`.
    Result<bool> receive(std::string& bytes, std::chrono::milliseconds patience);

    // Returns the body of the answer, whatever its status.
    Result<std::string> post(const std::string& form);

    [[nodiscard]] Fault fault() const;
    [[nodiscard]] Error error(std::string_view what) const;
    [[nodiscard]] Error silence() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace ldb::mail
