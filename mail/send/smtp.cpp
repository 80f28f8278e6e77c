#include "mail/send/smtp.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "mail/server/logging_in.h"

namespace ldb::mail {
namespace {

// Many servers put off until RCPT, or even until they have the whole mail, their complaint that the
// user has not logged in, may not send from this address, or has sent too much. None of that is the
// fault of the recipient or the mail.
bool blames_sender(const Connection::Rejection& rejection) {
    if (rejection.code >= 530 && rejection.code <= 538) return true;
    const std::string reply = lower(rejection.reply);
    constexpr std::array kSigns{"authenticat",     "relay access denied",
                                "relaying denied", "client host rejected",
                                "sender address",  " 5.4.5 ",
                                "submissionquota", "outboundspam",
                                "sendasdenied",    " 5.1.8 ",
                                "sending quota",   "sending limit",
                                "rate limit",      "too many messages"};
    return std::ranges::any_of(kSigns, [&](const char* sign) { return contains(reply, sign); });
}

SendFailure failure_for(const Connection::Rejection& rejection) {
    constexpr int kClosing = 421;
    SendFailure failure{.reason = rejection.error.message};
    if (rejection.code == 0 || rejection.code == kClosing || blames_sender(rejection)) {
        return failure;
    }
    failure.scope = SendFailure::Scope::recipient;
    // A full mailbox may be emptied, and a quota, whoever's it is, comes round again.
    const bool may_pass =
        contains(rejection.reply, " 5.2.2 ") || contains(lower(rejection.reply), " quota");
    if (rejection.code >= 500 && !may_pass) failure.kind = SendFailure::Kind::permanent;
    return failure;
}

}  // namespace

std::optional<SendFailure> SmtpMailer::send(const Outgoing& mail) {
    const auto url = ServerUrl::parse(url_, "smtp");
    if (!url) return SendFailure{.reason = url.error().message};
    // Libcurl doubles a leading dot only after CRLF, and would cut a mail with LF short.
    const std::string message = replace_all(compose(mail), "\n", "\r\n");
    std::optional<Connection::Rejection> rejection;
    const Visit visit = visit_server(*url, login_, [&](Connection& connection) -> Status {
        rejection = connection.submit(mail.from, mail.to, message);
        return rejection ? rejection->error : Status{};
    });
    if (!visit.failure) return std::nullopt;
    return rejection ? failure_for(*rejection) : SendFailure{.reason = visit.failure->message};
}

}  // namespace ldb::mail
