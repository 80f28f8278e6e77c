#include "app/guest/comment.h"

#include <algorithm>
#include <utility>

#include "base/charset.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::app {
namespace {

constexpr std::string_view kSay = "say";

bool has_full_stop(std::string_view line) {
    return line.ends_with('.') || line.ends_with('!') || line.ends_with('?') || line.ends_with(')');
}

// "Gus Tester", "Regards," or a telephone number.
bool may_be_signature(std::string_view line) {
    constexpr int kFewestDigits = 7;
    const auto words = split_words(line);
    const auto is_small = [](std::string_view word) { return upper(word.front()) != word.front(); };
    return contains(line, "@") || std::ranges::count_if(line, is_digit) >= kFewestDigits ||
           (std::ranges::none_of(words, is_small) && !has_full_stop(line) && is_ascii(line));
}

// Mail programs wrap between 70 and 80 columns. In doubt the line is not passed on, and the owner
// of the mailbox sees it.
bool was_wrapped(std::string_view line, std::string_view next) {
    constexpr int kNarrowest = 70;
    constexpr int kWidest = 80;
    if (next.empty() || columns_of(line) > kWidest || begins_comment(next)) return false;
    const bool starts_sentence = has_full_stop(line) && upper(next.front()) == next.front();
    return columns_of(line) + 1 + columns_of(next.substr(0, next.find(' '))) > kNarrowest &&
           !starts_sentence && !may_be_signature(next);
}

// Where the word stands in the line, if it begins a comment there.
std::size_t find_say(const std::string& line, bool (*is_command)(std::string_view)) {
    if (begins_comment(line)) return 0;
    const std::size_t space = lower(line).find(' ' + std::string{kSay});
    const bool follows_command = space != std::string::npos &&
                                 begins_comment(std::string_view{line}.substr(space + 1)) &&
                                 is_command(std::string_view{line}.substr(0, space));
    return follows_command ? space + 1 : std::string::npos;
}

}  // namespace

bool begins_comment(std::string_view line) {
    // "Say, what is your number?" begins none.
    return starts_with_any(line, {"say ", "say:"});
}

std::string take_comment(std::vector<std::string>& lines, bool (*is_command)(std::string_view)) {
    std::vector<std::string> comments;
    const std::vector<std::string> all = std::exchange(lines, {});
    for (std::size_t at = 0; at < all.size(); ++at) {
        const std::size_t say = find_say(all[at], is_command);
        if (say != 0) lines.emplace_back(trim(std::string_view{all[at]}.substr(0, say)));
        if (say == std::string::npos) continue;
        comments.emplace_back(trim(std::string_view{all[at]}.substr(say + kSay.size() + 1)));
        for (; at + 1 < all.size() && was_wrapped(all[at], all[at + 1]); ++at)
            comments.back() += ' ' + all[at + 1];
    }
    return join(comments, "\n");
}

}  // namespace ldb::app
