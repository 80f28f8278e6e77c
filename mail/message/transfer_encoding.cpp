#include "mail/message/transfer_encoding.h"

#include <optional>

#include "base/charset.h"
#include "base/encodings.h"
#include "base/printable.h"
#include "base/quoted_printable.h"
#include "base/text.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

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
