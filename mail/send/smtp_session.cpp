#include "mail/send/smtp_session.h"

#include <tuple>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/limits.h"

namespace ldb::mail {
namespace {

// A lone dot ends the message, so a dot at the start of any line is doubled.
std::string as_smtp_data(std::string_view message) {
    std::string data;
    for (const std::string_view line : split_lines(message)) {
        if (line.starts_with('.')) data += '.';
        data.append(line).append("\r\n");
    }
    return data + ".\r\n";
}

}  // namespace

SmtpSession::~SmtpSession() {
    // No mail depends on the answer, so a stalled server is not waited for.
    if (is_connected_) std::ignore = connection_->send("QUIT\r\n");
}

std::optional<SmtpRejection> SmtpSession::submit(const Address& from, const Address& to,
                                                 std::string_view text) {
    using enum SmtpStep;
    auto rejection = needs_reset_ ? take_step(sender, "RSET\r\n") : std::nullopt;
    if (!rejection) rejection = take_step(sender, fmt::format("MAIL FROM:<{}>\r\n", from.text()));
    if (!rejection) rejection = take_step(recipient, fmt::format("RCPT TO:<{}>\r\n", to.text()));
    if (!rejection) rejection = take_step(data, "DATA\r\n");
    if (!rejection) rejection = take_step(message, as_smtp_data(text));
    needs_reset_ = rejection.has_value();
    return rejection;
}

std::optional<SmtpRejection> SmtpSession::take_step(SmtpStep step, std::string_view lines) {
    constexpr int kClosing = 421;
    const auto reply = ask(lines);
    if (!reply) {
        is_connected_ = false;
        return SmtpRejection{.error = reply.error(), .step = step};
    }
    if (reply->starts_with(step == SmtpStep::data ? '3' : '2')) return std::nullopt;
    const auto code = parse_int(std::string_view{*reply}.substr(0, 3), 400, 599);
    // After an answer that is no refusal either, there is no telling what the server expects.
    is_connected_ = code && code != kClosing;
    return SmtpRejection{connection_->error("the server said: " + *reply), step, code, *reply};
}

Result<std::string> SmtpSession::ask(std::string_view lines) {
    if (const Status sent = connection_->send(lines); !sent) return sent.error();
    return receive_reply();
}

// Its lines are joined. Each but the last has a dash after the code.
Result<std::string> SmtpSession::receive_reply() {
    std::string reply;
    while (reply.size() + unread_.size() <= kLargestSmtpReply) {
        const std::size_t end = unread_.find('\n');
        if (end == std::string::npos) {
            const auto arrived = connection_->receive(unread_, timeout_);
            if (!arrived) return arrived.error();
            if (!*arrived) return connection_->silence();
            continue;
        }
        const bool is_last = end < 4 || unread_[3] != '-';
        reply += trim(std::string_view{unread_}.substr(0, end));
        unread_.erase(0, end + 1);
        if (is_last) return clipped(printable(reply), 300);
        reply += ' ';
    }
    return connection_->error("the server's reply is larger than the limit");
}

}  // namespace ldb::mail
