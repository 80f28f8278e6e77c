#include "mail/server/url.h"

#include <algorithm>

#include "base/encodings.h"
#include "base/format.h"
#include "base/text.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

std::string percent_decoded(std::string_view text) {
    std::string bytes;
    while (!text.empty()) {
        const auto byte =
            text.size() >= 3 && text[0] == '%' ? from_hex(text.substr(1, 2)) : std::nullopt;
        bytes += byte ? byte->front() : text.front();
        text.remove_prefix(byte ? 3 : 1);
    }
    return bytes;
}

}  // namespace

Result<ServerUrl> ServerUrl::parse(std::string_view url, std::string_view protocol) {
    const std::size_t scheme_end = std::min(url.find("://"), url.size());
    ServerUrl parsed{.scheme = lower(url.substr(0, scheme_end))};
    url.remove_prefix(std::min(scheme_end + 3, url.size()));
    std::string_view authority = url.substr(0, url.find('/'));
    parsed.path = percent_decoded(url.substr(std::min(authority.size() + 1, url.size())));
    if (const std::size_t at = authority.rfind('@'); at != kNowhere) {
        if (contains(authority.substr(0, at), ":")) {
            return Error{fmt::format("the {} URL holds a password; take it out and set passwordcmd",
                                     upper(protocol))};
        }
        parsed.user = percent_decoded(authority.substr(0, at));
        authority.remove_prefix(at + 1);
    }
    parsed.host = authority;
    if (parsed.host.empty() ||
        (parsed.scheme != protocol && parsed.scheme != std::string{protocol} + 's')) {
        return Error{fmt::format("write the {0} server as {1}s://HOST or {1}://HOST:PORT",
                                 upper(protocol), protocol)};
    }
    return parsed;
}

}  // namespace ldb::mail
