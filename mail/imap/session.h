// A visit to one IMAP account. Libcurl only connects and logs in: its own commands mark mail as
// read, lose search results and cannot IDLE.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mail/imap/response.h"
#include "mail/scan/request.h"
#include "mail/server/connection.h"

namespace ldb::mail {

using Uids = std::vector<std::uint32_t>;

// "4,7:9"
std::string number_set(std::span<const std::uint32_t> numbers);
// The one that the source names, as the server spells it.
std::string mailbox_of(const Source& source);

class ImapSession {
public:
    using Listener = std::function<void(ImapResponse)>;
    enum class Access { read, change };

    // As it was when it was opened.
    struct Mailbox {
        std::string name;
        std::uint32_t messages = 0;
        std::uint32_t uid_validity = 0;
        std::optional<std::uint32_t> next_uid;
    };

    // Logs in, and opens no mailbox.
    static Result<ImapSession> open(const Source& source);
    // After the connection was lost: logs in again, and opens the same mailbox for reading.
    Status reconnect();

    Status open_mailbox(const std::string& name, Access access = Access::read);
    [[nodiscard]] const Mailbox& mailbox() const { return mailbox_; }
    // The host and the mailbox, for messages.
    [[nodiscard]] std::string place() const;
    // In upper case.
    [[nodiscard]] bool can(std::string_view capability) const;

    // Passes each untagged response to `listen`. It is an error if the server refuses.
    Status run(std::string_view command, const Listener& listen = {});
    // The same for a command that ends in a literal.
    Status run_with_literal(std::string_view command, std::string_view literal);
    // Both in order of UID.
    Result<Uids> search(const std::string& criteria);
    Result<std::vector<Fetched>> fetch(const std::string& command);

    // An error that leaves it connected was a refusal.
    [[nodiscard]] bool is_connected() const { return is_connected_; }
    // The server ended the connection on purpose.
    [[nodiscard]] bool was_dismissed() const { return !farewell_.empty(); }

    // Calls `announce` whenever the mailbox changes. Returns only once the connection is lost.
    Error idle(const std::function<void()>& announce);

private:
    ImapSession(ServerUrl url, Login login) : url_{std::move(url)}, login_{std::move(login)} {}

    Status log_in();
    Status send(std::string_view bytes);
    Status begin(std::string_view command);
    Status finish(const Listener& listen, std::string_view literal = {});
    Error lose(const Error& error);
    Error refusal(std::string_view verdict);
    Result<std::optional<ImapResponse>> receive(std::chrono::milliseconds patience);
    Status listen_for(std::chrono::milliseconds duration, const Listener& listen);
    Status idle_once(const Listener& listen);
    Status poll_once(const Listener& listen);

    ServerUrl url_;
    Login login_;
    std::unique_ptr<Connection> connection_;
    ImapStream stream_;
    std::string capabilities_;
    Mailbox mailbox_;
    std::uint64_t commands_ = 0;
    std::string tag_;
    std::string farewell_;
    // The answer to every further command. Asked again, the server would hang up and not say why.
    std::optional<Error> shut_out_;
    bool is_connected_ = false;
};

}  // namespace ldb::mail
