// Sends mail through an SMTP server, always over verified TLS.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "base/result.h"
#include "mail/send/mailer.h"
#include "mail/server/connection.h"
#include "mail/server/login.h"

namespace ldb::mail {

// With neither a password command nor a token command, it does not log in.
class SmtpMailer : public Mailer {
public:
    SmtpMailer(std::string url, Login login) : url_{std::move(url)}, login_{std::move(login)} {}

    [[nodiscard]] std::optional<SendFailure> send(const Outgoing& mail) override;
    // Connects, secures the connection and logs in, but sends nothing.
    Status check();

private:
    std::string url_;
    Login login_;
    // Kept while it works, since the command may ask the user for a passphrase.
    std::optional<Secret> password_;
};

}  // namespace ldb::mail
