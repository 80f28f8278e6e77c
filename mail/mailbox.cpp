#include "mail/mailbox.h"

#include "base/text.h"
#include "mail/imap/scan.h"
#include "mail/local/paths.h"
#include "mail/scan/cursor.h"
#include "mail/scan/delivery.h"

namespace ldb::mail {
namespace {

// A cursor is good only for the format, the source and the words that it was made with.
std::string cursor_label(const Source& source, const Scan& request) {
    constexpr std::uint64_t kFormat = 1;
    CursorWriter label;
    label.add(kFormat);
    label.add(fingerprint(source.location));
    label.add(fingerprint(is_imap_url(source.location) ? source.login.user : ""));
    label.add(fingerprint(join(request.words, " ")));
    return label.take();
}

}  // namespace

bool is_imap_url(std::string_view location) {
    return starts_with_any_case(location, "imap://") || starts_with_any_case(location, "imaps://");
}

Result<Scanned> scan(const Source& source, const Scan& request) {
    const std::string label = cursor_label(source, request);
    const std::string_view before = request.cursor.starts_with(label)
                                        ? std::string_view{request.cursor}.substr(label.size())
                                        : std::string_view{};
    Delivery delivery{request};
    const auto after = is_imap_url(source.location) ? scan_imap(source, before, delivery)
                                                    : scan_local(source.location, before, delivery);
    if (!after) return after.error();
    return delivery.finish(label + *after);
}

Result<std::string> check(const Source& source) {
    return is_imap_url(source.location) ? check_imap(source) : check_local(source.location);
}

}  // namespace ldb::mail
