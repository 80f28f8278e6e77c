// A server's bytes must give the same responses whether they arrive at once or in small pieces.
#include <cstdint>
#include <cstdlib>

#include "mail/imap/response.h"

namespace {

std::vector<std::string> read_in_pieces(std::string_view bytes, std::size_t piece) {
    using namespace ldb::mail;
    std::vector<std::string> seen;
    ImapStream stream;
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
        stream.add(bytes.substr(at, piece));
        while (true) {
            const auto next = stream.next();
            if (!next) return seen;
            const std::optional<ImapResponse>& response = *next;
            if (!response) break;
            response_code(*response, "UIDNEXT");
            message_count(*response);
            search_hits(*response);
            const auto message = fetched_message(*response);
            listed_mailbox(*response);
            seen.push_back(message && !message->sections.empty() ? message->sections.begin()->second
                                                                 : response->text);
        }
    }
    return seen;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes{reinterpret_cast<const char*>(data), size};
    if (read_in_pieces(bytes, size) != read_in_pieces(bytes, 3)) std::abort();
    return 0;
}
