#include "mail/send/smtp.h"

#include "base/text.h"

namespace ldb::mail {
namespace {

// Many servers put off until RCPT their complaint that the user has not logged in, or may not send
// from this address. Those are for the user to mend, and so is a sending quota.
bool is_permanent(const Connection::Rejection& rejection) {
    if (rejection.code < 500 || (rejection.code >= 530 && rejection.code <= 538)) return false;
    const std::string reply = lower(rejection.reply);
    for (const std::string_view sign : {"authenticat", "relay access denied", "relaying denied",
                                        "client host rejected", "sender address", " 5.4.5 "}) {
        if (contains(reply, sign)) return false;
    }
    return true;
}

}  // namespace

std::optional<SendFailure> SmtpMailer::send(const Outgoing& mail) {
    const auto url = ServerUrl::parse(url_, "smtp");
    if (!url) return SendFailure{.reason = url.error().message};
    const Result<Secret> secret = password_ ? *password_ : Secret::fetch(login_);
    password_.reset();
    if (!secret) return SendFailure{.reason = secret.error().message};

    // Libcurl doubles a leading dot only after CRLF, and would cut a mail with LF short.
    const std::string message = replace_all(compose(mail), "\n", "\r\n");
    const auto rejection = Connection{*url, login_, *secret}.submit(mail.from, mail.to, message);
    if (rejection) {
        using enum SendFailure::Kind;
        return SendFailure{is_permanent(*rejection) ? permanent : temporary,
                           rejection->error.message};
    }
    // A token is not kept, because it expires.
    if (secret->kind == Secret::Kind::password) password_ = *secret;
    return std::nullopt;
}

Status SmtpMailer::check() {
    const auto url = ServerUrl::parse(url_, "smtp");
    if (!url) return url.error();
    const auto secret = Secret::fetch(login_);
    if (!secret) return secret.error();
    return Connection{*url, login_, *secret}.open();
}

}  // namespace ldb::mail
