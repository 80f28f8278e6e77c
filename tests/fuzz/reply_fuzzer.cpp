// Whatever a guest types, their comment must be fit for a packet.
#include <cstdint>
#include <cstdlib>

#include "app/guest/link.h"
#include "app/guest/words.h"
#include "base/printable.h"
#include "mail/message/reply.h"
#include "protocol/packet.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ldb;
    const std::string_view text{reinterpret_cast<const char*>(data), size};
    const mail::ReplyClues clues{
        .subject = "Re: [ldb 1a2b3c4d] Backgammon",
        .opens_original = [](std::string_view line) { return line.starts_with("ldb: "); },
        .answers =
            [](const std::vector<std::string>& lines) {
                return app::understand(lines).is_unmistakable();
            }};
    for (const std::string_view part : {text, mail::text_after_line(text, "[ldbturn")}) {
        const app::GuestWords words = app::understand(mail::own_paragraphs(part, clues));
        if (words.comment.size() > protocol::kLongestComment ||
            words.comment != printable_lines(words.comment)) {
            std::abort();
        }
        if (words.says_stop() && words.answer == ldb::app::Answer::accept) std::abort();
    }
    const auto link = app::find_link_line(text, "ldbturn");
    if (link && link->above.size() + link->below.size() >= text.size()) std::abort();
    return 0;
}
