#include "mail/message/times.h"

#include <curl/curl.h>

#include <algorithm>
#include <ctime>

#include "base/text.h"
#include "mail/limits.h"
#include "mail/message/header.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

std::string without_comments(std::string_view text) {
    std::string rest;
    int depth = 0;
    for (const char c : text) {
        if (c == '(') ++depth;
        if (depth == 0) rest += c;
        if (c == ')' && depth > 0) --depth;
    }
    return rest;
}

std::int64_t as_local_time(std::int64_t read_as_utc) {
    const auto moment = static_cast<std::time_t>(read_as_utc);
    std::tm parts{};
    gmtime_r(&moment, &parts);
    parts.tm_isdst = -1;
    return std::mktime(&parts);
}

}  // namespace

std::optional<std::int64_t> parse_mail_time(std::string_view text) {
    constexpr std::size_t kLongestTime = 100;
    const std::string bare{text.substr(0, std::min(text.find('('), kLongestTime))};
    const std::int64_t time = curl_getdate(bare.c_str(), nullptr);
    return time > 0 ? std::optional{time} : std::nullopt;
}

std::optional<std::int64_t> received_at(std::string_view header) {
    const std::string field =
        without_comments(find_field(header, "received").value_or("").substr(0, kLongestSubject));
    const std::size_t semicolon = field.rfind(';');
    if (semicolon == kNowhere) return std::nullopt;
    return parse_mail_time(trim(std::string_view{field}.substr(semicolon + 1)));
}

std::optional<std::int64_t> separator_time(std::string_view raw) {
    // As in "Fri Dec 25 05:31:33 2026".
    constexpr std::ptrdiff_t kWordsWithoutZone = 5;
    if (!raw.starts_with("From ")) return std::nullopt;
    raw = raw.substr(0, kLongestSubject);
    const auto words = split_words(take_line(raw));
    const auto day = std::ranges::find_if(words, [](std::string_view word) {
        return is_one_of(word, {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"});
    });
    const auto time = parse_mail_time(join({day, words.end()}, " "));
    if (!time || words.end() - day > kWordsWithoutZone) return time;
    return as_local_time(*time);
}

}  // namespace ldb::mail
