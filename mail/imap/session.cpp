#include "mail/imap/session.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/limits.h"
#include "mail/server/logging_in.h"
#include "mail/server/switches.h"

namespace ldb::mail {

std::string number_set(std::span<const std::uint32_t> numbers) {
    std::string set;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
        set += fmt::format("{}{}", first == 0 ? "" : ",", numbers[first]);
        if (last > first) set += fmt::format(":{}", numbers[last]);
    }
    return set;
}

std::string mailbox_of(const Source& source) {
    if (!source.mailbox.empty()) return source.mailbox;
    const auto url = ServerUrl::parse(source.location, "imap");
    std::string name = url ? url->path : "";
    if (name.ends_with('/')) name.pop_back();
    return name.empty() || equals_any_case(name, "INBOX") ? "INBOX" : server_spelling(name);
}

Result<ImapSession> ImapSession::open(const Source& source) {
    auto url = ServerUrl::parse(source.location, "imap");
    if (!url) return url.error();
    if (!has_secret(source.login)) {
        return Error{printable(url->host) + ": IMAP needs a login; set passwordcmd or tokencmd"};
    }
    ImapSession session{std::move(*url), source.login};
    if (const Status logged_in = session.log_in(); !logged_in) return logged_in.error();
    return session;
}

Status ImapSession::log_in() {
    connection_.reset();
    stream_ = {};
    farewell_.clear();
    shut_out_.reset();
    Visit visit = visit_server(url_, login_);
    if (visit.failure) return *visit.failure;
    connection_ = std::move(visit.connection);
    is_connected_ = true;
    Status asked = run("CAPABILITY", [this](const ImapResponse& response) {
        if (starts_with_any_case(response.text, "* CAPABILITY ")) {
            capabilities_ = upper(response.text) + ' ';
        }
    });
    // Some servers open no mailbox for a client that has not said who it is.
    if (can("ID")) asked = run(R"(ID ("name" "ldb"))");
    return is_connected_ ? Status{} : asked;
}

Status ImapSession::reconnect() {
    const Mailbox before = mailbox_;
    if (Status logged_in = log_in(); !logged_in) return logged_in;
    if (Status opened = open_mailbox(before.name); !opened) return lose(opened.error());
    if (mailbox_.uid_validity == before.uid_validity) return {};
    return lose(connection_->error("the mailbox was renumbered while it was being read"));
}

Status ImapSession::open_mailbox(const std::string& name, Access access) {
    mailbox_ = {.name = name};
    const std::string verb = access == Access::read ? "EXAMINE " : "SELECT ";
    return run(verb + imap_quoted(name), [this](const ImapResponse& response) {
        if (const auto count = message_count(response)) mailbox_.messages = *count;
        if (const auto next = response_code(response, "UIDNEXT")) mailbox_.next_uid = next;
        if (const auto validity = response_code(response, "UIDVALIDITY")) {
            mailbox_.uid_validity = *validity;
        }
    });
}

std::string ImapSession::place() const {
    return printable(url_.host + '/' + mailbox_.name);
}

bool ImapSession::can(std::string_view capability) const {
    return contains(capabilities_, fmt::format(" {} ", capability));
}

Status ImapSession::run(std::string_view command, const Listener& listen) {
    if (Status begun = begin(command); !begun) return begun;
    return finish(listen);
}

Status ImapSession::run_with_literal(std::string_view command, std::string_view literal) {
    if (Status begun = begin(fmt::format("{} {{{}}}", command, literal.size())); !begun)
        return begun;
    return finish({}, literal);
}

Result<Uids> ImapSession::search(const std::string& criteria) {
    Uids uids;
    const Status searched = run("UID SEARCH " + criteria, [&](const ImapResponse& response) {
        const Uids hits = search_hits(response);
        uids.insert(uids.end(), hits.begin(), hits.end());
    });
    if (!searched) return searched.error();
    std::ranges::sort(uids);
    return uids;
}

Result<std::vector<Fetched>> ImapSession::fetch(const std::string& command) {
    std::vector<Fetched> messages;
    const Status fetched = run(command, [&](ImapResponse response) {
        if (auto message = fetched_message(std::move(response)))
            messages.push_back(*std::move(message));
    });
    if (!fetched) return fetched.error();
    std::ranges::stable_sort(messages, {}, &Fetched::uid);
    return messages;
}

Error ImapSession::lose(const Error& error) {
    is_connected_ = false;
    return farewell_.empty() ? error
                             : connection_->error("the server hung up, saying: " + farewell_);
}

Error ImapSession::refusal(std::string_view verdict) {
    const std::string said = "the server said: " + clipped(printable(verdict), 200);
    if (!is_imap_switched_off(verdict)) return connection_->error(said);
    return shut_out_.emplace(connection_->error(
        fmt::format("the login worked, but no mailbox opens ({}); {}", said, kSwitchOnImap)));
}

Status ImapSession::send(std::string_view bytes) {
    if (!is_connected_) return Error{printable(url_.host) + ": the connection was lost"};
    const Status sent = connection_->send(bytes);
    return sent ? sent : lose(sent.error());
}

Status ImapSession::begin(std::string_view command) {
    if (shut_out_) return *shut_out_;
    tag_ = fmt::format("L{} ", ++commands_);
    return send(fmt::format("{}{}\r\n", tag_, command));
}

Status ImapSession::finish(const Listener& listen, std::string_view literal) {
    while (true) {
        auto received = receive(login_.timeout);
        if (!received) return received.error();
        std::optional<ImapResponse>& response = *received;
        if (!response) return lose(connection_->silence());
        if (response->text.starts_with(tag_)) {
            const std::string_view verdict = std::string_view{response->text}.substr(tag_.size());
            if (starts_with_any_case(verdict, "OK")) return {};
            return refusal(verdict);
        }
        if (response->text.starts_with('+') && !literal.empty()) {
            if (Status sent = send(fmt::format("{}\r\n", std::exchange(literal, {}))); !sent)
                return sent;
        } else if (listen) {
            listen(*std::move(response));
        }
    }
}

Result<std::optional<ImapResponse>> ImapSession::receive(std::chrono::milliseconds patience) {
    constexpr std::string_view kBye = "* BYE";
    for (std::string bytes;; bytes.clear()) {
        auto next = stream_.next();
        if (!next) return lose(connection_->error(next.error().message));
        if (const std::optional<ImapResponse>& response = *next) {
            if (starts_with_any_case(response->text, kBye)) {
                farewell_ = clipped(printable(response->text.substr(2)), 200);
            }
            return next;
        }
        const auto arrived = connection_->receive(bytes, patience);
        if (!arrived) return lose(arrived.error());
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
    if (Status sent = send("DONE\r\n"); !sent) return sent;
    return finish(listen);
}

Status ImapSession::poll_once(const Listener& listen) {
    if (Status heard = listen_for(kPollWithoutIdle, listen); !heard) return heard;
    return run("NOOP", listen);
}

Error ImapSession::idle(const std::function<void()>& announce) {
    // A mail that leaves may be a turn that was answered on another computer.
    const Listener listen = [&](const ImapResponse& response) {
        if (message_count(response) || upper(response.text).ends_with(" EXPUNGE")) announce();
    };
    while (true) {
        const Status lasted = can("IDLE") ? idle_once(listen) : poll_once(listen);
        if (!lasted) return lasted.error();
    }
}

}  // namespace ldb::mail
