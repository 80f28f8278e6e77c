#include "mail/search.h"

#include <array>
#include <cstdint>
#include <cstring>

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
// places at once, by a few of the pattern's bytes, and so rules nearly all of them out.
template <class Probe, class Matches>
std::size_t find_probed(std::string_view text, std::size_t at, std::size_t length, Probe probe,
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
    const auto first = static_cast<signed char>(prefix.front());
    const auto last = static_cast<signed char>(prefix.back());
    const std::size_t line_feed = find_probed(
        text, from, prefix.size() + 1,
        [&](const char* at) -> Lanes {
            return (load(at) == '\n') & (load(at + 1) == first) &
                   (load(at + prefix.size()) == last);
        },
        [&](std::size_t at) {
            return text[at] == '\n' && text.substr(at + 1).starts_with(prefix);
        });
    return line_feed == kNowhere ? kNowhere : line_feed + 1;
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

}  // namespace ldb::mail
