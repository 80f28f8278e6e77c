#include "mail/scan/delivery.h"

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/limits.h"
#include "mail/message/parse.h"

namespace ldb::mail {
namespace {

// "Stop" may be the start of "Stop hitting me!"
void drop_last_line(Message& message) {
    if (message.texts.empty()) return;
    for (std::string* text : {&message.own_text, &message.own_alternative}) {
        if (!message.texts.back().empty() && text->ends_with(message.texts.back())) {
            text->resize(text->size() < 2 ? 0 : text->rfind('\n', text->size() - 2) + 1);
        }
    }
}

}  // namespace

bool Delivery::offer(std::string_view raw, std::string_view place, Ending ending,
                     std::string handle, std::optional<std::int64_t> arrived) {
    auto message = parse_message(raw);
    if (!message) {
        warn(fmt::format("{}: a message was skipped: {}", place, message.error().message));
        return false;
    }
    if (!filter_.wants(*message)) return false;
    message->may_be_incomplete = ending == Ending::doubtful;
    if (message->may_be_incomplete && !raw.ends_with('\n')) drop_last_line(*message);
    message->handle = std::move(handle);
    if (arrived) message->arrived = arrived;
    request_.deliver(*message);
    return true;
}

void Delivery::warn(std::string_view warning) {
    if (scanned_.warnings.size() < kMostWarnings) {
        scanned_.warnings.push_back(printable(warning));
    } else {
        ++unlisted_warnings_;
    }
}

void Delivery::warn_of_stuck(std::string_view warning) {
    if (scanned_.stuck.size() < kMostWarnings) scanned_.stuck.push_back(printable(warning));
    warn(warning);
}

void Delivery::warn_of_length(std::string_view place) {
    warn(fmt::format("{}: a message is larger than the limit of {} MB; only that much was decoded",
                     place, kMostScanned / kMegabyte));
}

void Delivery::report_progress(std::uint64_t done, std::uint64_t total) const {
    if (request_.progress) request_.progress(done, total);
}

Scanned Delivery::finish(std::string cursor) {
    if (unlisted_warnings_ > 0) {
        scanned_.warnings.push_back("and " + count_of(unlisted_warnings_, "more warning"));
    }
    scanned_.cursor = std::move(cursor);
    return std::move(scanned_);
}

}  // namespace ldb::mail
