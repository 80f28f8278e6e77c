#include "mail/scan/word_filter.h"

#include <algorithm>

#include "base/charset.h"
#include "base/text.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

constexpr std::string_view kStem = "ldb";
// Enough to hold a word even with every letter escaped.
constexpr std::size_t kGlance = 96;

// Every character set in use but UTF-16 and UTF-32 writes letters as ASCII does.
bool is_wide(std::string_view bytes) {
    return bytes.substr(0, kGlance).find('\0') != kNowhere || is_utf16(bytes.substr(0, 2));
}

// True also where markup or a flowed line end interrupts the word.
bool may_start_with(std::string_view text, std::string_view word) {
    for (std::size_t at = 0; at < word.size(); ++at) {
        if (at == text.size()) return false;
        if (lower(text[at]) == word[at]) continue;
        if (at < kStem.size()) return false;
        return text[at] == '<' || text[at] == '&' || text.substr(at, 2) == " \n" ||
               text.substr(at, 2) == " \r";
    }
    return true;
}

}  // namespace

bool WordFilter::may_want(const Entity& message) {
    bool found = contains(message.subject, "=?") ? may_hold_word(decode_words(message.subject))
                                                 : may_hold_word(message.subject);
    found = found || may_hold_word(message.in_reply_to) || may_hold_word(message.references);
    const Status walked =
        walk_parts(message, [this, &found](const Part& part) { found = found || may_want(part); });
    return found || !walked;
}

bool WordFilter::may_want(const Part& part) {
    if (part.kind == Part::Kind::binary) return false;
    const Entity& entity = part.entity;
    if (entity.encoding == Encoding::quoted_printable &&
        !is_wide(decode(entity.body.substr(0, kGlance), entity.encoding, buffer_))) {
        return may_hold_quoted_word(entity.body);
    }
    const std::string_view bytes = decode(entity.body, entity.encoding, buffer_);
    return is_wide(bytes) ? may_hold_word(in_utf8(part, bytes)) : may_hold_word(bytes);
}

bool WordFilter::may_start_word(std::string_view text) const {
    return starts_subject_tag(text) || std::ranges::any_of(words_, [&](const auto& word) {
               return may_start_with(text, word);
           });
}

bool WordFilter::may_hold_word(std::string_view text) const {
    std::size_t at = find_any_case(text, kStem);
    while (at != kNowhere && !may_start_word(text.substr(at))) {
        at = find_any_case(text, kStem, at + 1);
    }
    return at != kNowhere;
}

// Decoding only around the likely places takes a fraction of the time.
bool WordFilter::may_hold_quoted_word(std::string_view encoded) {
    for (std::size_t at = find_maybe_quoted(encoded, kStem, 0); at != kNowhere;
         at = find_maybe_quoted(encoded, kStem, at + 1)) {
        if (may_start_word(
                decode(encoded.substr(at, kGlance), Encoding::quoted_printable, buffer_))) {
            return true;
        }
    }
    return false;
}

bool WordFilter::wants(const Message& message) const {
    const auto holds_word = [this](std::string_view text) {
        return std::ranges::any_of(
            words_, [&](const std::string& word) { return find_any_case(text, word) != kNowhere; });
    };
    const auto holds_tag = [](std::string_view text) { return !find_subject_tag(text).empty(); };
    if (message.bounce &&
        (holds_tag(message.subject) || std::ranges::any_of(message.texts, holds_tag))) {
        return true;
    }
    return holds_word(message.subject) || holds_word(message.in_reply_to) ||
           holds_word(message.references) || std::ranges::any_of(message.texts, holds_word);
}

}  // namespace ldb::mail
