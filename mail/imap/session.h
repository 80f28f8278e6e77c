// A read-only visit to one IMAP mailbox. Libcurl only connects and logs in: its own commands mark
// mail as read, lose search results and cannot IDLE.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "mail/imap/response.h"
#include "mail/scan/request.h"
#include "mail/server/connection.h"

namespace ldb::mail {

class ImapSession {
public:
    using Listener = std::function<void(ImapResponse)>;

    // As it was when the session began.
    struct Mailbox {
        std::string name;
        std::uint32_t messages = 0;
        std::uint32_t uid_validity = 0;
        std::optional<std::uint32_t> next_uid;
    };

    static Result<ImapSession> open(const Source& source);

    [[nodiscard]] const Mailbox& mailbox() const { return mailbox_; }
    // The host and the mailbox, for messages.
    [[nodiscard]] const std::string& place() const { return place_; }

    // Passes each untagged response to `listen`. It is an error if the server refuses.
    Status run(std::string_view command, const Listener& listen);
    // Whether the last error was a refusal, which leaves the session usable.
    [[nodiscard]] bool was_refused() const { return was_refused_; }

    // Calls `announce` whenever mail arrives. Returns only once the connection is lost.
    Error idle(const std::function<void()>& announce);

private:
    ImapSession(std::unique_ptr<Connection> connection, std::chrono::seconds timeout)
        : connection_{std::move(connection)}, timeout_{timeout} {}

    Status begin(std::string_view command);
    Status finish(const Listener& listen);
    Result<std::optional<ImapResponse>> receive(std::chrono::milliseconds patience);
    Status listen_for(std::chrono::milliseconds duration, const Listener& listen);
    Status idle_once(const Listener& listen);

    std::unique_ptr<Connection> connection_;
    std::chrono::seconds timeout_;
    ImapStream stream_;
    Mailbox mailbox_;
    std::string place_;
    std::uint64_t commands_ = 0;
    std::string tag_;
    bool was_refused_ = false;
};

}  // namespace ldb::mail
