// A visit to an SMTP server, for any number of mails. Libcurl only connects and logs in: its own
// sending hangs up after each refused recipient, which costs another login.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/address.h"
#include "mail/server/connection.h"

namespace ldb::mail {

// The parts of one mail, in the order in which they are sent and answered.
enum class SmtpStep { sender, recipient, data, message };

struct SmtpRejection {
    Error error;
    SmtpStep step = SmtpStep::sender;
    // Both are empty if the connection failed. After the message, the server may then have it.
    std::optional<int> code;
    std::string reply;
};

class SmtpSession {
public:
    // The connection is open.
    SmtpSession(std::unique_ptr<Connection> connection, std::chrono::seconds timeout)
        : connection_{std::move(connection)}, timeout_{timeout} {}
    SmtpSession(const SmtpSession&) = delete;
    SmtpSession& operator=(const SmtpSession&) = delete;
    ~SmtpSession();

    // `text` is the whole message. Returns nothing, once the server has taken it.
    std::optional<SmtpRejection> submit(const Address& from, const Address& to,
                                        std::string_view text);
    // Whether it can take another mail.
    [[nodiscard]] bool is_connected() const { return is_connected_; }

private:
    Result<std::string> ask(std::string_view lines);
    Result<std::string> receive_reply();
    std::optional<SmtpRejection> take_step(SmtpStep step, std::string_view lines);

    std::unique_ptr<Connection> connection_;
    std::chrono::seconds timeout_;
    std::string unread_;
    bool is_connected_ = true;
    // A mail was begun and refused, and the server has yet to be told to forget it.
    bool needs_reset_ = false;
};

}  // namespace ldb::mail
