// Sends mail through an SMTP server, always over verified TLS.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "mail/send/mailer.h"
#include "mail/send/smtp_session.h"
#include "mail/server/login.h"

namespace ldb::mail {

// It logs in for its first mail and keeps the connection, since providers ration logins. So make
// one for each round of mails. With no secret to be had, it does not log in.
class SmtpMailer : public Mailer {
public:
    SmtpMailer(std::string url, Login login) : url_{std::move(url)}, login_{std::move(login)} {}

    [[nodiscard]] std::optional<SendFailure> send(const Outgoing& mail) override;

private:
    std::string url_;
    Login login_;
    std::optional<SmtpSession> session_;
};

}  // namespace ldb::mail
