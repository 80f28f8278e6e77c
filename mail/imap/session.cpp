#include "mail/imap/session.h"

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/limits.h"

namespace ldb::mail {

Result<ImapSession> ImapSession::open(const Source& source) {
    const auto url = ServerUrl::parse(source.location, "imap");
    if (!url) return url.error();
    const auto secret = Secret::fetch(source.login);
    if (!secret) return secret.error();
    ImapSession session{std::make_unique<Connection>(*url, source.login, *secret),
                        source.login.timeout};
    if (secret->kind == Secret::Kind::none) {
        return session.connection_->error("IMAP needs a login; set passwordcmd or tokencmd");
    }
    if (const Status opened = session.connection_->open(); !opened) return opened.error();

    Mailbox& mailbox = session.mailbox_;
    mailbox.name = url->path.empty() ? "INBOX" : url->path;
    if (mailbox.name.ends_with('/')) mailbox.name.pop_back();
    session.place_ = url->host + '/' + mailbox.name;
    const Status examined =
        session.run("EXAMINE " + quoted_mailbox(mailbox.name), [&](const ImapResponse& response) {
            if (const auto count = message_count(response)) mailbox.messages = *count;
            if (const auto next = response_code(response, "UIDNEXT")) mailbox.next_uid = next;
            if (const auto validity = response_code(response, "UIDVALIDITY")) {
                mailbox.uid_validity = *validity;
            }
        });
    if (!examined) return examined.error();
    return session;
}

Status ImapSession::run(std::string_view command, const Listener& listen) {
    if (Status begun = begin(command); !begun) return begun;
    return finish(listen);
}

Status ImapSession::begin(std::string_view command) {
    was_refused_ = false;
    tag_ = fmt::format("L{} ", ++commands_);
    return connection_->send(fmt::format("{}{}\r\n", tag_, command));
}

Status ImapSession::finish(const Listener& listen) {
    while (true) {
        auto received = receive(timeout_);
        if (!received) return received.error();
        std::optional<ImapResponse>& response = *received;
        if (!response) return connection_->silence();
        if (!response->text.starts_with(tag_)) {
            listen(*std::move(response));
            continue;
        }
        const std::string_view verdict = std::string_view{response->text}.substr(tag_.size());
        if (starts_with_any_case(verdict, "OK")) return {};
        was_refused_ = true;
        return connection_->error("the server said: " + clipped(printable(verdict), 200));
    }
}

Result<std::optional<ImapResponse>> ImapSession::receive(std::chrono::milliseconds patience) {
    for (std::string bytes;; bytes.clear()) {
        auto response = stream_.next();
        if (!response) return connection_->error(response.error().message);
        if (response->has_value()) return response;
        const auto arrived = connection_->receive(bytes, patience);
        if (!arrived) return arrived.error();
        if (!*arrived) return std::optional<ImapResponse>{};
        stream_.add(bytes);
    }
}

Status ImapSession::listen_for(std::chrono::milliseconds duration, const Listener& listen) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point end = Clock::now() + duration;
    while (Clock::now() < end) {
        auto received = receive(std::chrono::ceil<std::chrono::milliseconds>(end - Clock::now()));
        if (!received) return received.error();
        std::optional<ImapResponse>& response = *received;
        if (!response) break;
        if (response->text.starts_with(tag_)) return connection_->error("the server ended IDLE");
        listen(*std::move(response));
    }
    return {};
}

Status ImapSession::idle_once(const Listener& listen) {
    if (Status begun = begin("IDLE"); !begun) return begun;
    if (Status heard = listen_for(kLongestIdle, listen); !heard) return heard;
    if (Status sent = connection_->send("DONE\r\n"); !sent) return sent;
    return finish(listen);
}

Error ImapSession::idle(const std::function<void()>& announce) {
    bool can_idle = false;
    const Listener listen = [&](const ImapResponse& response) {
        if (message_count(response)) announce();
        if (starts_with_any_case(response.text, "* CAPABILITY ")) {
            can_idle = contains(upper(response.text) + ' ', " IDLE ");
        }
    };
    Status status = run("CAPABILITY", listen);
    while (status) {
        status = can_idle ? idle_once(listen) : listen_for(kPollWithoutIdle, listen);
        if (status && !can_idle) status = run("NOOP", listen);
    }
    return status.error();
}

}  // namespace ldb::mail
