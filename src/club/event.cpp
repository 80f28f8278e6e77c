#include "club/event.h"

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::club {

std::string_view name_of(Format format) {
    return format == Format::round_robin ? "roundrobin" : describe(format);
}

Result<Format> parse_format(std::string_view text) {
    std::string word = lower(text);
    std::erase_if(word, [](char c) { return is_space(c) || c == '-' || c == '_'; });
    for (const Format format : {Format::round_robin, Format::knockout, Format::ladder}) {
        if (word == name_of(format)) return format;
    }
    return Error{fmt::format("\"{}\" is not a format of event; use roundrobin, knockout or ladder",
                             clipped(printable(text), 40))};
}

std::string_view describe(Format format) {
    switch (format) {
        case Format::round_robin: return "round robin";
        case Format::knockout: return "knockout";
        case Format::ladder: return "ladder";
    }
    return "event";
}

int most_entrants(Format format) {
    switch (format) {
        case Format::round_robin: return 64;
        case Format::knockout: return 512;
        case Format::ladder: return 1000;
    }
    return 0;
}

}  // namespace ldb::club
