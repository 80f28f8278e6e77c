// A mail address that is safe to hand to a shell command, a mail program or a header.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "base/result.h"

namespace ldb {

// Narrower than RFC 5322 on purpose: mail programs run an address that starts with '|', write to
// one that starts with '/', and take one that starts with '-' for an option.
class Address {
public:
    // No address at all.
    Address() = default;
    static Result<Address> parse(std::string_view text);
    // As people write it, which includes "Ann Lee <ann@example.org>".
    static Result<Address> parse_typed(std::string_view text);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] bool empty() const { return text_.empty(); }
    [[nodiscard]] std::string_view local_part() const;
    // Empty for a user of this machine.
    [[nodiscard]] std::string_view domain() const;

    // Letter case is ignored, as nearly every mail system ignores it.
    bool operator==(const Address& other) const;

private:
    explicit Address(std::string text) : text_{std::move(text)} {}
    std::string text_;
};

}  // namespace ldb
