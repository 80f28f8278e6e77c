#include "mail/message/tnef.h"

#include <algorithm>
#include <cstdint>

#include "base/charset.h"
#include "base/rtf.h"
#include "base/text.h"
#include "mail/limits.h"
#include "mail/message/packed_rtf.h"

namespace ldb::mail {
namespace {

// Past the end it gives nothing, and zeros.
class TnefReader {
public:
    explicit TnefReader(std::string_view bytes) : rest_{bytes} {}

    [[nodiscard]] bool is_done() const { return rest_.empty(); }

    std::string_view bytes(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        // "Stop" may be the start of "Stop hitting me!"
        return taken.size() == count ? taken : std::string_view{};
    }

    std::uint32_t number(std::size_t size = 4) {
        std::uint32_t value = 0;
        int shift = 0;
        for (const char byte : bytes(size)) {
            value |= std::uint32_t{static_cast<unsigned char>(byte)} << shift;
            shift += 8;
        }
        return value;
    }

    // Its length comes first, and it is padded to a multiple of four.
    std::string_view counted() {
        const std::string_view value = bytes(number());
        bytes((4 - value.size() % 4) % 4);
        return value;
    }

private:
    std::string_view rest_;
};

// The types of a MAPI property.
constexpr std::uint32_t kMapiList = 0x1000;
constexpr std::uint32_t kMapiWideText = 0x1F;

// 0 for a type whose values state their own.
std::size_t size_of_mapi_value(std::uint32_t type) {
    constexpr std::uint32_t kGuid = 0x48;
    const auto is_among = [&](std::initializer_list<std::uint32_t> types) {
        return std::ranges::count(types, type) > 0;
    };
    // An object, text and bytes.
    if (is_among({0x0D, 0x1E, kMapiWideText, 0x102})) return 0;
    // A double, money, a long integer and two kinds of time.
    if (is_among({0x05, 0x06, 0x07, 0x14, 0x40})) return 8;
    return type == kGuid ? 16 : 4;
}

struct TnefText {
    std::string_view bytes;
    bool is_wide = false;

    [[nodiscard]] std::string decoded(std::uint32_t code_page) const {
        const std::string_view start = bytes.substr(0, kLongestTnefBody);
        std::string text =
            is_wide ? decode_text("\xFF\xFE" + std::string{start}) : in_code_page(start, code_page);
        text.resize(std::min(text.size(), text.find('\0')));
        return text;
    }
};

struct TnefContents {
    void read_attributes(TnefReader reader) {
        constexpr std::uint32_t kOfMessage = 1;
        constexpr std::uint32_t kBody = 0x800C;
        constexpr std::uint32_t kProperties = 0x9003;
        constexpr std::uint32_t kCodePage = 0x9007;
        while (!reader.is_done()) {
            const std::uint32_t level = reader.number(1);
            const std::uint32_t name = reader.number() & 0xFFFFU;
            const std::string_view value = reader.bytes(reader.number());
            // The checksum.
            reader.bytes(2);
            if (level != kOfMessage) continue;
            if (name == kBody) plain = {value};
            if (name == kCodePage) code_page = TnefReader{value}.number();
            if (name == kProperties) read_properties(TnefReader{value});
        }
    }

    void read_properties(TnefReader reader) {
        constexpr std::uint32_t kFirstNamed = 0x8000;
        constexpr std::size_t kGuidBytes = 16;
        for (std::uint32_t left = reader.number(); left > 0 && !reader.is_done(); --left) {
            const std::uint32_t type = reader.number(2);
            const std::uint32_t id = reader.number(2);
            if (id >= kFirstNamed) {
                reader.bytes(kGuidBytes);
                reader.number() == 0 ? reader.bytes(4) : reader.counted();
            }
            const std::size_t size = size_of_mapi_value(type & ~kMapiList);
            std::uint32_t values = size == 0 || (type & kMapiList) != 0 ? reader.number() : 1;
            for (; values > 0 && !reader.is_done(); --values)
                keep(id,
                     {size == 0 ? reader.counted() : reader.bytes(size), type == kMapiWideText});
        }
    }

    void keep(std::uint32_t id, TnefText value) {
        constexpr std::uint32_t kPlain = 0x1000;
        constexpr std::uint32_t kRtf = 0x1009;
        constexpr std::uint32_t kHtml = 0x1013;
        constexpr std::uint32_t kCodePageOfHtml = 0x3FDE;
        if (id == kPlain) plain = value;
        if (id == kRtf) rtf = value.bytes;
        if (id == kHtml) html = value;
        if (id == kCodePageOfHtml) code_page_of_html = TnefReader{value.bytes}.number();
    }

    TnefText plain;
    TnefText html;
    std::string_view rtf;
    std::uint32_t code_page = kWesternCodePage;
    std::optional<std::uint32_t> code_page_of_html;
};

}  // namespace

bool is_tnef(std::string_view bytes) {
    return bytes.starts_with("\x78\x9F\x3E\x22");
}

std::optional<TnefBody> body_of_tnef(std::string_view bytes) {
    // The signature, and a key that nothing uses.
    constexpr std::size_t kPreamble = 6;
    if (!is_tnef(bytes) || bytes.size() < kPreamble) return std::nullopt;
    TnefContents contents;
    contents.read_attributes(TnefReader{bytes.substr(kPreamble)});
    TnefBody body{contents.plain.decoded(contents.code_page)};
    if (trim(body.text).empty())
        body = {contents.html.decoded(contents.code_page_of_html.value_or(contents.code_page)),
                true};
    if (trim(body.text).empty()) body = {rtf_to_text(expand_rtf(contents.rtf))};
    return trim(body.text).empty() ? std::nullopt : std::optional{std::move(body)};
}

}  // namespace ldb::mail
