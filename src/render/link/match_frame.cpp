#include "render/link/match_frame.h"

#include "base/text.h"

namespace ldb::render {
namespace {

constexpr const char* kMatchFrame =
#include <match_frame.inc>
    ;

}  // namespace

std::string in_match_frame(std::string_view title, std::string_view body) {
    constexpr std::string_view kMark = "@BODY@";
    const std::string_view frame = kMatchFrame;
    const std::size_t at = frame.find(kMark);
    return replace_all(frame.substr(0, at), "@TITLE@", title)
        .append(body)
        .append(frame.substr(at + kMark.size()));
}

}  // namespace ldb::render
