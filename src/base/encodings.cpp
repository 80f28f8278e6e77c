#include "base/encodings.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/format.h"
#include "base/text.h"

namespace ldb {
namespace {

constexpr std::string_view kHex = "0123456789abcdef";
constexpr std::string_view kBase32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr std::uint8_t kNoDigit = 0xFF;

struct DigitValues {
    constexpr explicit DigitValues(std::string_view alphabet) {
        values.fill(kNoDigit);
        for (std::size_t i = 0; i < alphabet.size(); ++i) {
            values[static_cast<unsigned char>(alphabet[i])] = static_cast<std::uint8_t>(i);
        }
    }
    constexpr std::uint32_t operator[](char c) const {
        return values[static_cast<unsigned char>(c)];
    }
    std::array<std::uint8_t, 256> values{};
};

constexpr DigitValues kHexValues{kHex};
constexpr DigitValues kBase32Values{kBase32};
constexpr DigitValues kBase64Values{kBase64};

std::string to_digits(std::string_view bytes, std::string_view alphabet, int digit_bits) {
    const std::uint32_t mask = (1U << digit_bits) - 1;
    std::string text;
    std::uint32_t held = 0;
    int bits = 0;
    for (const char byte : bytes) {
        held = held << 8 | static_cast<unsigned char>(byte);
        for (bits += 8; bits >= digit_bits; bits -= digit_bits) {
            text += alphabet[held >> (bits - digit_bits) & mask];
        }
    }
    if (bits > 0) text += alphabet[held << (digit_bits - bits) & mask];
    return text;
}

std::optional<std::string> from_digits(std::string_view text, const DigitValues& values,
                                       int digit_bits) {
    std::string bytes;
    std::uint32_t held = 0;
    int bits = 0;
    for (const char c : text) {
        if (values[c] == kNoDigit) return std::nullopt;
        held = held << digit_bits | values[c];
        bits += digit_bits;
        if (bits >= 8) bytes += static_cast<char>(held >> (bits -= 8));
    }
    if (bits >= digit_bits || (held & ((1U << bits) - 1)) != 0) return std::nullopt;
    return bytes;
}

}  // namespace

std::string to_hex(std::string_view bytes) {
    return to_digits(bytes, kHex, 4);
}

std::optional<std::string> from_hex(std::string_view text) {
    return from_digits(lower(text), kHexValues, 4);
}

std::string to_base32(std::string_view bytes) {
    return to_digits(bytes, kBase32, 5);
}

std::optional<std::string> from_base32(std::string_view text) {
    return from_digits(upper(text), kBase32Values, 5);
}

std::string to_base64(std::string_view bytes) {
    std::string text = to_digits(bytes, kBase64, 6);
    text.append((4 - text.size() % 4) % 4, '=');
    return text;
}

bool is_base64_digit(char c) {
    return kBase64Values[c] != kNoDigit;
}

std::string from_base64(std::string_view text) {
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    char* out = bytes.data();
    std::uint32_t held = 0;
    int bits = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        // Whole groups at once: a first scan of a mailbox spends much of its time here.
        for (; bits == 0 && at + 4 < text.size(); at += 4) {
            const std::uint32_t a = kBase64Values[text[at]];
            const std::uint32_t b = kBase64Values[text[at + 1]];
            const std::uint32_t c = kBase64Values[text[at + 2]];
            const std::uint32_t d = kBase64Values[text[at + 3]];
            if ((a | b | c | d) == kNoDigit) break;
            const std::uint32_t group = a << 18 | b << 12 | c << 6 | d;
            *out++ = static_cast<char>(group >> 16);
            *out++ = static_cast<char>(group >> 8);
            *out++ = static_cast<char>(group);
        }
        if (text[at] == '=') bits = 0;
        if (!is_base64_digit(text[at])) continue;
        held = held << 6 | kBase64Values[text[at]];
        bits += 6;
        if (bits >= 8) *out++ = static_cast<char>(held >> (bits -= 8));
    }
    bytes.resize(static_cast<std::size_t>(out - bytes.data()));
    return bytes;
}

std::string to_percent_encoded(std::string_view bytes) {
    std::string url;
    for (const char c : bytes) {
        const bool is_plain = is_alphanumeric(c) || c == '.' || c == '-' || c == '@';
        url += is_plain ? std::string{c} : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return url;
}

std::string from_uuencoded(std::string_view text) {
    const auto value = [](char c) { return static_cast<std::uint32_t>(c - ' ') & 63; };
    std::string bytes;
    while (!text.empty() && text.front() > ' ' && text.front() <= 'M') {
        const std::size_t end = std::min(text.find('\n'), text.size());
        const std::string_view line = trim(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
        std::uint32_t held = 0;
        int bits = 0;
        for (std::size_t at = 1, size = bytes.size() + value(line[0]); bytes.size() < size; ++at) {
            // A blank stands for zero, and mail drops those at the end of a line.
            held = held << 6 | (at < line.size() ? value(line[at]) : 0);
            bits += 6;
            if (bits >= 8) bytes += static_cast<char>(held >> (bits -= 8));
        }
    }
    return bytes;
}

}  // namespace ldb
