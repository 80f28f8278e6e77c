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

// A name, a new sentence, a mail address or a telephone number.
bool may_stand_alone(std::string_view line, std::string_view before) {
    constexpr int kFewestDigits = 7;
    const bool starts_small =
        is_ascii(line.substr(0, 1)) ? upper(line.front()) != line.front() : !has_full_stop(before);
    return !starts_small || contains(line, "@") ||
           std::ranges::count_if(line, is_digit) >= kFewestDigits;
}

// Mail programs wrap between 70 and 80 columns. In doubt the line is not passed on, and the owner
// of the mailbox sees it.
bool was_wrapped(std::string_view line, std::string_view next) {
    constexpr int kNarrowest = 70;
    constexpr int kWidest = 80;
    if (next.empty() || columns_of(line) > kWidest) return false;
    return columns_of(line) + 1 + columns_of(next.substr(0, next.find(' '))) > kNarrowest &&
           !may_stand_alone(next, line);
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
        // "I would rather that you did not" may be wrapped before "say anything".
        const bool goes_on =
            at > 0 && !has_full_stop(all[at - 1]) && was_wrapped(all[at - 1], all[at]);
        const std::size_t say = goes_on ? std::string::npos : find_say(all[at], is_command);
        if (say != 0) lines.emplace_back(trim(std::string_view{all[at]}.substr(0, say)));
        if (say == std::string::npos) continue;
        comments.emplace_back(trim(std::string_view{all[at]}.substr(say + kSay.size() + 1)));
        for (; at + 1 < all.size() && was_wrapped(all[at], all[at + 1]); ++at)
            comments.back() += ' ' + all[at + 1];
    }
    return join(comments, "\n");
}

}  // namespace ldb::app
