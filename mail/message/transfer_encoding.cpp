#include "mail/message/transfer_encoding.h"

#include <cstring>
#include <optional>

#include "base/charset.h"
#include "base/encodings.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

constexpr int hex_value(char c) {
    if (is_digit(c)) return c - '0';
    return lower(c) >= 'a' && lower(c) <= 'f' ? lower(c) - 'a' + 10 : -1;
}

// An '=' that starts neither an escape nor a soft line break stands for itself.
std::string_view from_quoted_printable(std::string_view text, std::string& buffer) {
    if (buffer.size() < text.size()) buffer.resize(text.size());
    char* out = buffer.data();
    while (!text.empty()) {
        const std::size_t run = text.find('=');
        if (run == std::string_view::npos) {
            out += text.copy(out, text.size());
            break;
        }
        std::memcpy(out, text.data(), run);
        out += run;
        text.remove_prefix(run + 1);
        if (text.size() >= 2 && hex_value(text[0]) >= 0 && hex_value(text[1]) >= 0) {
            *out++ = static_cast<char>(hex_value(text[0]) * 16 + hex_value(text[1]));
            text.remove_prefix(2);
            continue;
        }
        std::size_t end = 0;
        while (end < text.size() && text[end] != '\n' && is_space(text[end])) ++end;
        if (end == text.size()) break;
        if (text[end] == '\n') {
            text.remove_prefix(end + 1);
        } else {
            *out++ = '=';
        }
    }
    return {buffer.data(), static_cast<std::size_t>(out - buffer.data())};
}

void append_quoted_line(std::string& out, std::string_view line) {
    constexpr std::size_t kLongestBeforeBreak = 75;
    std::size_t column = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (column + 3 > kLongestBeforeBreak) {
            out += "=\n";
            column = 0;
        }
        const char c = line[at];
        const bool is_fragile = (column == 0 && (c == '.' || line.substr(at, 5) == "From ")) ||
                                (c == ' ' && at + 1 == line.size());
        const bool is_literal = c >= ' ' && c <= '~' && c != '=' && !is_fragile;
        out += is_literal ? std::string{c} : '=' + upper(to_hex(line.substr(at, 1)));
        column += is_literal ? 1 : 3;
    }
}

struct EncodedWord {
    std::string_view charset;
    std::string bytes;
};

std::optional<EncodedWord> take_encoded_word(std::string_view& text) {
    // Far more than the 75 that RFC 2047 allows and senders ignore.
    constexpr std::size_t kLongestWord = 1000;
    if (!text.starts_with("=?")) return std::nullopt;
    const std::string_view word = text.substr(0, kLongestWord);
    const std::size_t mark = word.find('?', 2);
    if (mark == kNowhere || mark + 2 >= word.size() || word[mark + 2] != '?') return std::nullopt;
    const std::size_t end = word.find('?', mark + 3);
    const char method = lower(word[mark + 1]);
    if (end == kNowhere || word.substr(end, 2) != "?=" || (method != 'b' && method != 'q')) {
        return std::nullopt;
    }
    const std::string_view payload = word.substr(mark + 3, end - mark - 3);
    const std::string_view charset = word.substr(2, std::min(mark, word.find('*')) - 2);
    text.remove_prefix(end + 2);
    if (method == 'b') return EncodedWord{charset, from_base64(payload)};
    std::string buffer;
    return EncodedWord{charset,
                       std::string{from_quoted_printable(replace_all(payload, "_", " "), buffer)}};
}

}  // namespace

Encoding encoding_named(std::string_view name) {
    name = trim(name);
    if (name.starts_with('"')) name.remove_prefix(1);
    if (starts_with_any_case(name, "base64")) return Encoding::base64;
    if (starts_with_any_case(name, "quoted-printable")) return Encoding::quoted_printable;
    return Encoding::none;
}

std::string_view decode(std::string_view encoded, Encoding encoding, std::string& buffer) {
    switch (encoding) {
        case Encoding::none: break;
        case Encoding::quoted_printable: return from_quoted_printable(encoded, buffer);
        case Encoding::base64: return buffer = from_base64(encoded);
    }
    return encoded;
}

std::string to_quoted_printable(std::string_view text) {
    std::string out;
    for (const std::string_view line : split_lines(text)) {
        append_quoted_line(out, line);
        out += '\n';
    }
    return out;
}

std::string decode_words(std::string_view value) {
    std::string text;
    // Neighbouring words are converted together, since a character may be split between them.
    EncodedWord run;
    std::string plain;
    const auto flush = [&] {
        if (!run.bytes.empty()) text += decode_text(run.bytes, run.charset);
        text += decode_text(plain);
        run = {};
        plain.clear();
    };
    for (value = trim(value); !value.empty();) {
        if (const auto word = take_encoded_word(value)) {
            if (trim(plain).empty()) plain.clear();
            if (!plain.empty() || !equals_any_case(word->charset, run.charset)) flush();
            run.charset = word->charset;
            run.bytes += word->bytes;
            continue;
        }
        if (value.front() != '\r' && value.front() != '\n') plain += value.front();
        value.remove_prefix(1);
    }
    flush();
    return text;
}

std::string encode_words(std::string_view text) {
    // With "Subject: " before it, a word of this many bytes fits a line of 76.
    constexpr std::size_t kBytesPerWord = 39;
    std::vector<std::string> words;
    while (!text.empty()) {
        const std::size_t size = std::max<std::size_t>(1, first_bytes(text, kBytesPerWord).size());
        words.push_back("=?utf-8?B?" + to_base64(text.substr(0, size)) + "?=");
        text.remove_prefix(size);
    }
    return join(words, "\n ");
}

}  // namespace ldb::mail
