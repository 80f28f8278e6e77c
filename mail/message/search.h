// The searches that touch every byte of a mailbox, done many bytes at a time.
#pragma once

#include <string_view>

namespace ldb::mail {

inline constexpr std::size_t kNowhere = std::string_view::npos;

// The start of the first line that follows a line feed at or after `from` and begins with
// `prefix`, which must not be empty.
std::size_t find_line(std::string_view text, std::string_view prefix, std::size_t from = 0);

// `letters` is two or more lower-case letters.
std::size_t find_any_case(std::string_view text, std::string_view letters, std::size_t from = 0);

// The next place in quoted-printable text that may decode to the three lower-case `letters`, in
// any case. Now and then it stops where they are not.
std::size_t find_maybe_quoted(std::string_view text, std::string_view letters, std::size_t from);

// Removes and returns the first line, without its LF or CRLF.
inline std::string_view take_line(std::string_view& text) {
    const std::size_t end = text.find('\n');
    std::string_view line = text.substr(0, end);
    text.remove_prefix(end == kNowhere ? text.size() : end + 1);
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

}  // namespace ldb::mail
