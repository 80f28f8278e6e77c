#include "mail/message/packed_rtf.h"

#include <utility>

#include "mail/limits.h"

namespace ldb::mail {
namespace {

// What the compression takes to have come before the text.
constexpr std::string_view kRtfPrelude =
    "{\\rtf1\\ansi\\mac\\deff0\\deftab720{\\fonttbl;}{\\f0\\fnil \\froman \\fswiss \\fmodern "
    "\\fscript \\fdecor MS Sans SerifSymbolArialTimes New RomanCourier{\\colortbl\\red0\\green0"
    "\\blue0\r\n\\par \\pard\\plain\\f0\\fs20\\b\\i\\u\\tab\\tx";
static_assert(kRtfPrelude.size() == 207);

}  // namespace

std::string expand_rtf(std::string_view compressed) {
    constexpr std::size_t kHeader = 16;
    constexpr std::size_t kWindow = 4096;
    if (compressed.size() < kHeader) return "";
    const std::string_view kind = compressed.substr(8, 4);
    if (kind == "MELA") return std::string{compressed.substr(kHeader, kLongestTnefBody)};
    if (kind != "LZFu") return "";
    const auto byte = [&](std::size_t at) -> std::size_t {
        return static_cast<unsigned char>(compressed[at]);
    };
    std::string text{kRtfPrelude};
    // Each bit tells whether the next item is a reference or a byte. The highest marks their end.
    std::size_t flags = 1;
    for (std::size_t at = kHeader; at < compressed.size() && text.size() < kLongestTnefBody; ++at) {
        if (flags == 1) {
            flags = byte(at) | 0x100U;
        } else if ((std::exchange(flags, flags >> 1U) & 1U) == 0) {
            text += compressed[at];
        } else if (++at < compressed.size()) {
            const std::size_t place = byte(at - 1) << 4U | byte(at) >> 4U;
            const std::size_t distance = (text.size() - place) % kWindow;
            if (distance == 0 || distance > text.size()) break;
            for (std::size_t left = (byte(at) & 0xFU) + 2; left > 0; --left)
                text += text[text.size() - distance];
        }
    }
    return text.substr(kRtfPrelude.size());
}

}  // namespace ldb::mail
