// Reads what an IMAP server says (RFC 3501), with no I/O.
#pragma once

#include <cstdint>
#include <map>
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

// An atom, a string or a list.
struct ImapValue {
    std::string text;
    std::vector<ImapValue> items;
    bool is_list = false;
    bool is_nil = false;
};

struct Fetched {
    std::uint32_t uid = 0;
    bool is_deleted = false;
    // When the server received it, as it writes that.
    std::string internal_date;
    // By the upper-case name between the brackets of BODY[], which is empty for the whole message.
    std::map<std::string, std::string> sections;
    ImapValue structure;
};
// Nothing unless this is a FETCH response with a UID.
std::optional<Fetched> fetched_message(ImapResponse response);

struct ListedMailbox {
    // As the server spells it.
    std::string name;
    std::string delimiter;
    // In lower case, such as "\\junk".
    std::vector<std::string> attributes;
};
std::optional<ListedMailbox> listed_mailbox(ImapResponse response);

// A mailbox's UTF-8 name in IMAP's own UTF-7.
std::string server_spelling(std::string_view name);
// As it goes in a command. It stays one word, whatever it holds.
std::string imap_quoted(std::string_view text);

}  // namespace ldb::mail
