#include "mail/sieve.h"

#include <algorithm>

#include "base/charset.h"
#include "base/text.h"
#include "mail/search.h"

namespace ldb::mail {
namespace {

constexpr std::string_view kStem = "ldb";

// True also where markup or a flowed line end interrupts the word.
bool may_start_with(std::string_view text, std::string_view word) {
    for (std::size_t at = 0; at < word.size(); ++at) {
        if (at == text.size()) return false;
        if (lower(text[at]) == word[at]) continue;
        return text[at] == '<' || text[at] == '&' || text.substr(at, 2) == " \n" ||
               text.substr(at, 2) == " \r";
    }
    return true;
}

}  // namespace

bool Sieve::may_want(const Entity& message) {
    bool found = contains(message.subject, "=?") ? may_hold_word(decode_words(message.subject))
                                                 : may_hold_word(message.subject);
    const Status walked =
        walk_parts(message, [this, &found](const Part& part) { found = found || may_want(part); });
    return found || !walked;
}

bool Sieve::may_want(const Part& part) {
    if (part.kind == Part::Kind::binary) return false;
    const std::string_view bytes = decode(part.entity.body, part.entity.encoding, buffer_);
    // Every character set in use but UTF-16 and UTF-32 writes these letters as ASCII does.
    const bool is_wide =
        bytes.substr(0, 256).find('\0') != kNowhere || is_utf16(bytes.substr(0, 2));
    return is_wide ? may_hold_word(in_utf8(part, bytes)) : may_hold_word(bytes);
}

bool Sieve::may_hold_word(std::string_view text) const {
    for (std::size_t at = find_any_case(text, kStem); at != kNowhere;
         at = find_any_case(text, kStem, at + 1)) {
        for (const std::string& word : words_) {
            if (may_start_with(text.substr(at), word)) return true;
        }
    }
    return false;
}

bool Sieve::wants(const Message& message) const {
    const auto holds_word = [this](std::string_view text) {
        return std::ranges::any_of(
            words_, [&](const std::string& word) { return find_any_case(text, word) != kNowhere; });
    };
    return holds_word(message.subject) || std::ranges::any_of(message.texts, holds_word);
}

}  // namespace ldb::mail
