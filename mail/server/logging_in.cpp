#include "mail/server/logging_in.h"

#include <map>
#include <mutex>
#include <thread>

#include "base/format.h"
#include "base/pipe.h"
#include "base/shell.h"
#include "base/text.h"
#include "mail/message/search.h"
#include "mail/server/oauth.h"

namespace ldb::mail {

struct LoginMemory {
    struct Server {
        // Held during a login until one has worked, so that threads cannot try one password at
        // once.
        std::mutex gate;
        bool has_worked = false;
        Mechanism mechanism = Mechanism::for_the_secret;
        int refusals = 0;
        std::chrono::steady_clock::time_point refused_at;
        std::string refusal;
    };

    // For all but the gates.
    std::mutex mutex;
    std::map<std::string, Server> servers;
    // Kept while it works, since the command may ask the user for a passphrase. A token is not
    // kept, because it expires.
    std::optional<Secret> password;
};

namespace {

Result<Secret> secret_from(const std::string& command, Secret::Kind kind, const Login& login) {
    const std::string setting = kind == Secret::Kind::token ? "tokencmd " : "passwordcmd ";
    const auto output = run_captured({.text = command, .folder = login.home}, login.timeout,
                                     login.cancel_descriptor);
    if (!output) return Error{setting + output.error().message};
    std::string_view lines = *output;
    const std::string_view secret = take_line(lines);
    if (secret.empty()) return Error{setting + "printed nothing"};
    return Secret{kind, std::string{secret}};
}

Result<Secret> fetch_secret(const Login& login) {
    if (!login.token_command.empty()) {
        return secret_from(login.token_command, Secret::Kind::token, login);
    }
    if (!login.oauth.id.empty()) {
        const auto token = access_token(login);
        if (!token) return token.error();
        return Secret{Secret::Kind::token, *token};
    }
    LoginMemory& memory = *login.memory;
    if (const std::lock_guard lock{memory.mutex}; memory.password) return *memory.password;
    if (login.password_command.empty()) return Secret{};
    auto secret = secret_from(login.password_command, Secret::Kind::password, login);
    if (const std::lock_guard lock{memory.mutex}; secret) memory.password = *secret;
    return secret;
}

class Visitor {
public:
    Visitor(const ServerUrl& url, const Login& login)
        : url_{url},
          login_{login},
          memory_{*login.memory},
          server_{find_server()},
          gate_{server_.gate, std::defer_lock} {}

    Visit visit() {
        if (const Status free = wait_for_turn(); !free) return {.failure = free.error()};
        if (const auto pause = pause_in_force()) {
            return {.failure = pause, .fault = Fault::wrong_login};
        }
        const auto secret = fetch_secret(login_);
        if (!secret) return {.failure = secret.error()};
        while (true) {
            const Mechanism mechanism = known_mechanism();
            auto connection = std::make_unique<Connection>(url_, login_, *secret, mechanism);
            const Status opened = connection->open();
            const Fault fault = connection->fault();
            remember(opened, fault);
            if (opened) return {.connection = std::move(connection)};
            if (fault != Fault::no_mechanism || mechanism == Mechanism::any) {
                return {.failure = opened.error(), .fault = fault};
            }
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    LoginMemory::Server& find_server() {
        const std::lock_guard lock{memory_.mutex};
        return memory_.servers[url_.scheme + url_.host];
    }

    Status wait_for_turn() {
        constexpr std::chrono::milliseconds kPause{5};
        if (const std::lock_guard lock{memory_.mutex}; server_.has_worked) return {};
        for (const auto deadline = Clock::now() + 2 * login_.timeout; !gate_.try_lock();) {
            if (is_readable(login_.cancel_descriptor)) return Error{url_.host + ": interrupted"};
            if (Clock::now() > deadline) return Error{url_.host + ": no answer to a login"};
            std::this_thread::sleep_for(kPause);
        }
        return {};
    }

    std::optional<Error> pause_in_force() {
        const std::lock_guard lock{memory_.mutex};
        if (server_.refusals < kMostRefusedLogins ||
            Clock::now() > server_.refused_at + kPauseAfterRefusedLogins) {
            return std::nullopt;
        }
        return Error{server_.refusal +
                     ". To avoid a ban, ldb waits an hour before it tries again, unless it is "
                     "started anew or gets SIGHUP"};
    }

    Mechanism known_mechanism() {
        const std::lock_guard lock{memory_.mutex};
        return server_.mechanism;
    }

    void remember(const Status& opened, Fault fault) {
        const std::lock_guard lock{memory_.mutex};
        server_.has_worked = static_cast<bool>(opened);
        if (opened) server_.refusals = 0;
        if (fault == Fault::no_mechanism) server_.mechanism = Mechanism::any;
        if (fault != Fault::wrong_login) return;
        ++server_.refusals;
        server_.refused_at = Clock::now();
        server_.refusal = opened.error().message;
        memory_.password.reset();
    }

    const ServerUrl& url_;
    const Login& login_;
    LoginMemory& memory_;
    LoginMemory::Server& server_;
    std::unique_lock<std::mutex> gate_;
};

}  // namespace

std::shared_ptr<LoginMemory> new_login_memory() {
    return std::make_shared<LoginMemory>();
}

Visit visit_server(const ServerUrl& url, const Login& login) {
    return Visitor{url, login}.visit();
}

Visit try_login(const std::string& url, std::string_view protocol, const Login& login) {
    const auto parsed = ServerUrl::parse(url, protocol);
    if (!parsed) return {.failure = parsed.error(), .fault = Fault::unreachable};
    return visit_server(*parsed, login);
}

bool has_secret(const Login& login) {
    const std::lock_guard lock{login.memory->mutex};
    return login.memory->password || !login.password_command.empty() ||
           !login.token_command.empty() || !login.oauth.id.empty();
}

void use_password(Login& login, const std::string& password) {
    login.memory = new_login_memory();
    login.memory->password = Secret{Secret::Kind::password, password};
}

}  // namespace ldb::mail
