// Any bytes must split into messages and read as valid UTF-8.
#include <cstdint>
#include <cstdlib>

#include "base/charset.h"
#include "mail/local/mbox.h"
#include "mail/message/message.h"
#include "mail/message/parse.h"
#include "mail/message/reply.h"
#include "mail/scan/word_filter.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ldb::mail;
    WordFilter filter{{"ldbpacketbegin", "ldbturn"}};
    std::string_view rest{reinterpret_cast<const char*>(data), size};
    rest = rest.substr(0, find_separator(rest, 0));
    while (!rest.empty()) {
        const SavedMessage saved = take_saved_message(rest);
        if (saved.raw.empty()) std::abort();
        filter.may_want(saved.entity);
        const auto message = parse_message(saved.raw);
        if (!message) continue;
        if (!ldb::is_utf8(message->subject) || !ldb::is_utf8(message->own_text)) std::abort();
        for (const std::string& line : own_lines(message->own_text)) {
            if (line.empty() || line.starts_with('>')) std::abort();
        }
    }
    return 0;
}
