#include "mail/send/smtp.h"

#include "base/text.h"
#include "mail/message/refusal.h"
#include "mail/server/logging_in.h"

namespace ldb::mail {
namespace {

SendFailure failure_for(const Connection::Rejection& rejection) {
    constexpr int kClosing = 421;
    constexpr int kFirstFinalCode = 500;
    SendFailure failure{.reason = rejection.error.message};
    if (rejection.code == 0 || rejection.code == kClosing) return failure;
    const Cause cause = cause_of(rejection.reply, rejection.refused);
    if (cause != Cause::sender) failure.scope = SendFailure::Scope::recipient;
    if (cause == Cause::address && rejection.code >= kFirstFinalCode) {
        failure.kind = SendFailure::Kind::permanent;
    }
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
