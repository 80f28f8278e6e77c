// What the command line asked for.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace ldb::cli {

struct Options {
    // The option that says what this run is for, without its dash; empty for plain `ldb`.
    std::string action;
    std::vector<std::string> operands;
    // Every other option given, with its value if it takes one.
    std::map<std::string, std::string, std::less<>> modifiers;
    // Mail to read besides the mailboxes.
    std::vector<std::string> files;

    [[nodiscard]] bool has(std::string_view name) const { return modifiers.contains(name); }
    [[nodiscard]] std::optional<std::string> value(std::string_view name) const;
    // Empty when it was not given.
    [[nodiscard]] std::string operand(std::size_t index) const;
};

// In seconds.
Result<std::int64_t> parse_time_away(std::string_view text);

// "3-2" or "6-2,post": the inviter's points, the invitee's, and whether the Crawford game is past.
struct Carry {
    int mine = 0;
    int theirs = 0;
    bool is_post_crawford = false;
};
Result<Carry> parse_carry(std::string_view text);

}  // namespace ldb::cli
