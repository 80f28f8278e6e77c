#include "base/address.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb {
namespace {

constexpr std::size_t kLongestAddress = 254;

bool is_word(std::string_view text, std::string_view punctuation) {
    return !text.empty() && is_alphanumeric(text.front()) && std::ranges::all_of(text, [&](char c) {
        return is_alphanumeric(c) || punctuation.find(c) != std::string_view::npos;
    });
}

}  // namespace

Result<Address> Address::parse(std::string_view text) {
    const std::size_t at = text.find('@');
    if (text.size() <= kLongestAddress && is_word(text.substr(0, at), "._+'=-") &&
        (at == std::string_view::npos || is_word(text.substr(at + 1), ".-"))) {
        return Address{std::string{text}};
    }
    return Error{fmt::format(
        "\"{}\" is not a mail address that ldb can use; write it as name@example.org, starting "
        "with a letter or digit and using only those and ._+'=-",
        clipped(printable(text), 60))};
}

Result<Address> Address::parse_typed(std::string_view text) {
    text = trim(text);
    if (const std::size_t open = text.rfind('<');
        open != std::string_view::npos && text.ends_with('>')) {
        text = text.substr(open + 1, text.size() - open - 2);
    }
    return parse(text);
}

std::string_view Address::local_part() const {
    return std::string_view{text_}.substr(0, text_.find('@'));
}

std::string_view Address::domain() const {
    return std::string_view{text_}.substr(std::min(text_.size(), local_part().size() + 1));
}

bool Address::operator==(const Address& other) const {
    return equals_any_case(text_, other.text_);
}

}  // namespace ldb
