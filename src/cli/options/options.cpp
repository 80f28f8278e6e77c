#include "cli/options/options.h"

#include "base/duration.h"
#include "base/text.h"
#include "protocol/clock.h"
#include "rules/position.h"

namespace ldb::cli {

std::optional<std::string> Options::value(std::string_view name) const {
    const auto found = modifiers.find(name);
    return found == modifiers.end() ? std::nullopt : std::optional{found->second};
}

std::string Options::operand(std::size_t index) const {
    return index < operands.size() ? operands[index] : "";
}

Result<std::int64_t> parse_time_away(std::string_view text) {
    return parse_duration(text, 0, protocol::kMostTimeAway);
}

Result<Carry> parse_carry(std::string_view text) {
    const bool is_post = text.ends_with(",post");
    const auto sides = split(is_post ? text.substr(0, text.rfind(',')) : text, '-');
    const auto mine = parse_int(sides.front(), 0, rules::kLongestMatch);
    const auto theirs = parse_int(sides.back(), 0, rules::kLongestMatch);
    if (sides.size() == 2 && mine && theirs) return Carry{*mine, *theirs, is_post};
    return Error{
        "write your points and theirs as 3-2, or 6-2,post once the Crawford game has been played"};
}

}  // namespace ldb::cli
