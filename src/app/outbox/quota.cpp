#include "app/outbox/quota.h"

#include <limits>

#include "base/format.h"
#include "base/text.h"
#include "store/facts.h"

namespace ldb::app {
namespace {

constexpr const char* kSentMail = "sent mail";
constexpr protocol::Time kGrainOfQuota = 600;

protocol::Time end_of_grain(protocol::Time time) {
    return (time / kGrainOfQuota + 1) * kGrainOfQuota;
}

}  // namespace

Quota::Quota(Client& client) : client_{client} {
    if (client.settings.quota == 0) return;
    const std::string stored = store::fact(client.database, kSentMail);
    for (const std::string_view word : split_words(stored)) {
        const std::vector<std::string_view> parts = split(word, ':');
        // One that is still to come was counted by a wrong clock.
        const auto time =
            parse_int64(parts.front(), client.now() - kDay + 1, end_of_grain(client.now()));
        if (time)
            sent_[*time] = parse_int(parts.back(), 0, std::numeric_limits<int>::max()).value_or(0);
    }
}

bool Quota::allows(Urgency urgency) const {
    const int quota = client_.settings.quota;
    int used = 0;
    for (const auto& [time, count] : sent_) used += count;
    return quota == 0 || used < (urgency == Urgency::move ? quota : quota - quota / 5);
}

protocol::Time Quota::eases_at() const {
    return sent_.empty() ? client_.now() : sent_.begin()->first + kDay;
}

void Quota::count_mail() {
    if (client_.settings.quota == 0) return;
    ++sent_[end_of_grain(client_.now())];
    std::string stored;
    for (const auto& [time, count] : sent_) stored += fmt::format("{}:{} ", time, count);
    store::set_fact(client_.database, kSentMail, stored);
}

}  // namespace ldb::app
