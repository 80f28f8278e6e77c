#include "mail/send/smtp.h"

#include "base/text.h"
#include "mail/message/refusal.h"
#include "mail/server/logging_in.h"

namespace ldb::mail {
namespace {

constexpr int kServerCloses = 421;

SendFailure failure_for(const SmtpRejection& rejection) {
    constexpr int kFirstFinalCode = 500;
    SendFailure failure{.reason = rejection.error.message};
    if (!rejection.code || rejection.code == kServerCloses || rejection.step == SmtpStep::sender)
        return failure;
    const Cause cause =
        cause_of(rejection.reply,
                 rejection.step == SmtpStep::recipient ? Refused::recipient : Refused::mail);
    if (cause != Cause::sender) failure.scope = SendFailure::Scope::recipient;
    if (cause == Cause::address && *rejection.code >= kFirstFinalCode) {
        failure.kind = SendFailure::Kind::permanent;
    }
    return failure;
}

// Whether the server has surely not taken the mail, and may only have had enough of the connection.
// Servers end one that is idle or old, and limit its mails and its recipients (4.5.3).
bool calls_for_new_connection(const SmtpRejection& rejection) {
    if (!rejection.code) return rejection.step != SmtpStep::message;
    return rejection.code == kServerCloses || rejection.step == SmtpStep::sender ||
           contains(rejection.reply, "4.5.3 ");
}

}  // namespace

std::optional<SendFailure> SmtpMailer::send(const Outgoing& mail) {
    const std::string message = compose(mail);
    if (session_ && session_->is_connected()) {
        const auto rejection = session_->submit(mail.from, mail.to, message);
        if (!rejection) return std::nullopt;
        if (!calls_for_new_connection(*rejection)) return failure_for(*rejection);
    }
    session_.reset();
    Visit visit = try_login(url_, "smtp", login_);
    if (visit.failure) return SendFailure{.reason = visit.failure->message};
    const auto rejection = session_.emplace(std::move(visit.connection), login_.timeout)
                               .submit(mail.from, mail.to, message);
    return rejection ? std::optional{failure_for(*rejection)} : std::nullopt;
}

}  // namespace ldb::mail
