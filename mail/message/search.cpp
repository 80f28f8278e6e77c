#include "mail/message/search.h"

#include <array>
#include <cstdint>
#include <cstring>

#include "base/encodings.h"
#include "base/text.h"

namespace ldb::mail {
namespace {

// The compiler's own vectors, which become SSE2 or NEON as the machine has them.
using Lanes = signed char __attribute__((vector_size(16)));
constexpr std::size_t kStride = 4 * sizeof(Lanes);
constexpr signed char kCaseBit = 0x20;

Lanes load(const char* bytes) {
    Lanes lanes;
    std::memcpy(&lanes, bytes, sizeof lanes);
    return lanes;
}

bool any(Lanes lanes) {
    std::array<std::uint64_t, 2> halves{};
    std::memcpy(halves.data(), &lanes, sizeof lanes);
    return (halves[0] | halves[1]) != 0;
}

// The first place where `matches` holds for a pattern of `length` bytes. `probe` tests sixteen
// places at once, by a few of the pattern's bytes, and so rules nearly all of them out. Inlined, so
// that the probe's vectors stay in registers.
template <class Probe, class Matches>
[[gnu::always_inline]] inline std::size_t find_probed(std::string_view text, std::size_t at,
                                                      std::size_t length, Probe probe,
                                                      Matches matches) {
    if (at > text.size()) return kNowhere;
    for (; at + kStride + length <= text.size(); at += kStride) {
        const char* const bytes = text.data() + at;
        const std::array hits{probe(bytes), probe(bytes + sizeof(Lanes)),
                              probe(bytes + 2 * sizeof(Lanes)), probe(bytes + 3 * sizeof(Lanes))};
        if (!any(hits[0] | hits[1] | hits[2] | hits[3])) continue;
        for (std::size_t group = 0; group < hits.size(); ++group) {
            if (!any(hits[group])) continue;
            for (std::size_t lane = 0; lane < sizeof(Lanes); ++lane) {
                const std::size_t place = at + group * sizeof(Lanes) + lane;
                if (hits[group][lane] != 0 && matches(place)) return place;
            }
        }
    }
    for (; at + length <= text.size(); ++at) {
        if (matches(at)) return at;
    }
    return kNowhere;
}

}  // namespace

std::size_t find_line(std::string_view text, std::string_view prefix, std::size_t from) {
    constexpr std::size_t kSpan = 4096;
    const auto first = static_cast<signed char>(prefix.front());
    const auto probe = [&](const char* at) -> Lanes {
        return (load(at) == '\n') & (load(at + 1) == first);
    };
    const auto matches = [&](std::size_t at) {
        return text[at] == '\n' && text.substr(at + 1).starts_with(prefix);
    };
    // Most of a mailbox is base64, which has no spaces or dashes. The C library's search for a
    // single byte crosses it several times faster than the probe does.
    for (std::size_t end = text.find(prefix.back(), from + prefix.size()); end != kNowhere;
         end = text.find(prefix.back(), end + kSpan)) {
        const std::size_t line_feed = find_probed(text.substr(0, end + kSpan), end - prefix.size(),
                                                  prefix.size() + 1, probe, matches);
        if (line_feed != kNowhere) return line_feed + 1;
    }
    return kNowhere;
}

std::size_t find_any_case(std::string_view text, std::string_view letters, std::size_t from) {
    const auto first = static_cast<signed char>(letters[0]);
    const auto second = static_cast<signed char>(letters[1]);
    const auto last = static_cast<signed char>(letters.back());
    return find_probed(
        text, from, letters.size(),
        [&](const char* at) -> Lanes {
            return ((load(at) | kCaseBit) == first) & ((load(at + 1) | kCaseBit) == second) &
                   ((load(at + letters.size() - 1) | kCaseBit) == last);
        },
        [&](std::size_t at) {
            return lower(text[at]) == letters[0] && starts_with_any_case(text.substr(at), letters);
        });
}

std::size_t find_maybe_quoted(std::string_view text, std::string_view letters, std::size_t from) {
    const auto first = static_cast<signed char>(letters[0]);
    const auto second = static_cast<signed char>(letters[1]);
    const auto third = static_cast<signed char>(letters[2]);
    // The two cases of a letter differ in one bit of the first digit of its escape.
    constexpr signed char kEscapeCaseBit = 2;
    const std::string escape = to_hex(letters.substr(0, 1));
    const auto high = static_cast<signed char>(escape[0]);
    const auto low = static_cast<signed char>(escape[1]);
    // For bytes and for lanes alike: the letters run up to their end or to an '=', or the first
    // is itself an escape.
    const auto test = [&](auto one, auto two, auto three) {
        const auto goes_on =
            ((two | kCaseBit) == second) & (((three | kCaseBit) == third) | (three == '='));
        return (((one | kCaseBit) == first) & (goes_on | (two == '='))) |
               ((one == '=') & ((two | kEscapeCaseBit) == high) & ((three | kCaseBit) == low));
    };
    return find_probed(
        text, from, letters.size(),
        [&](const char* at) -> Lanes { return test(load(at), load(at + 1), load(at + 2)); },
        [&](std::size_t at) { return test(text[at], text[at + 1], text[at + 2]) != 0; });
}

}  // namespace ldb::mail
