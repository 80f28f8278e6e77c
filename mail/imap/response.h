// Reads what an IMAP server says (RFC 3501), with no I/O.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace ldb::mail {

struct ImapResponse {
    // Each literal is left in place as "{size}".
    std::string text;
    std::vector<std::string> literals;
};

// Cuts a stream that arrives in any pieces into responses.
class ImapStream {
public:
    void add(std::string_view bytes);
    // Nothing until a whole response has arrived. An error if one passes the limit.
    Result<std::optional<ImapResponse>> next();

private:
    std::string bytes_;
    std::size_t taken_ = 0;
    std::size_t searched_ = 0;
    ImapResponse partial_;
    std::size_t partial_size_ = 0;
    std::optional<std::size_t> awaited_literal_;
};

// 7 for "* OK [UIDNEXT 7] Predicted" and "UIDNEXT".
std::optional<std::uint32_t> response_code(const ImapResponse& response, std::string_view name);
// 3 for "* 3 EXISTS".
std::optional<std::uint32_t> message_count(const ImapResponse& response);
// The numbers of "* SEARCH 2 3"; none for any other response.
std::vector<std::uint32_t> search_hits(const ImapResponse& response);

struct FetchedMessage {
    std::uint32_t uid = 0;
    std::string raw;
};
// Nothing unless this is a FETCH response with a UID and a body.
std::optional<FetchedMessage> fetched_message(ImapResponse response);

// A mailbox's UTF-8 name as it goes in a command: in IMAP's own UTF-7, and quoted.
std::string quoted_mailbox(std::string_view name);

}  // namespace ldb::mail
