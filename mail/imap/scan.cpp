#include "mail/imap/scan.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <vector>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/imap/session.h"
#include "mail/limits.h"
#include "mail/scan/cursor.h"

namespace ldb::mail {
namespace {

using Uids = std::vector<std::uint32_t>;
using UidSpan = std::span<const std::uint32_t>;

// Small enough for a server with no index to answer well within the timeout.
constexpr std::size_t kMessagesPerSearch = 1000;
constexpr std::size_t kMessagesPerFetch = 50;

UidSpan take_first(UidSpan& uids, std::size_t most) {
    const UidSpan first = uids.first(std::min(most, uids.size()));
    uids = uids.subspan(first.size());
    return first;
}

Result<Uids> search(ImapSession& session, const std::string& criteria) {
    Uids uids;
    const Status searched =
        session.run("UID SEARCH " + criteria, [&](const ImapResponse& response) {
            const Uids hits = search_hits(response);
            uids.insert(uids.end(), hits.begin(), hits.end());
        });
    if (!searched) return searched.error();
    std::ranges::sort(uids);
    return uids;
}

Status fetch(ImapSession& session, UidSpan uids, Delivery& delivery) {
    WordFilter filter = delivery.filter();
    const auto take = [&](ImapResponse response) {
        const auto message = fetched_message(std::move(response));
        if (!message) return;
        const std::string place = fmt::format("{}, UID {}", session.place(), message->uid);
        if (message->raw.size() > kMostScanned) delivery.warn_of_length(place);
        if (filter.may_want(split_message(message->raw))) delivery.offer(message->raw, place);
    };
    while (!uids.empty()) {
        const std::string command =
            fmt::format("UID FETCH {} (UID BODY.PEEK[]<0.{}>)",
                        fmt::join(take_first(uids, kMessagesPerFetch), ","), kMostScanned + 1);
        if (Status fetched = session.run(command, take); !fetched) return fetched;
    }
    return {};
}

Status fetch_matching(ImapSession& session, UidSpan uids, Delivery& delivery) {
    std::string criteria = fmt::format("UID {}:{}", uids.front(), uids.back());
    const std::vector<std::string>& words = delivery.filter().words();
    for (const std::string& word : words) {
        criteria += fmt::format("{} TEXT {}", &word == &words.back() ? "" : " OR", word);
    }
    const auto hits = search(session, criteria);
    if (hits) return fetch(session, *hits, delivery);
    return session.was_refused() ? fetch(session, uids, delivery) : hits.error();
}

// The newest are fetched whatever a search says, since a server's index can lag behind its mail.
Status read_messages(ImapSession& session, UidSpan uids, Delivery& delivery) {
    const std::size_t total = uids.size();
    UidSpan backlog = take_first(uids, total - std::min(total, kMostFetchedUnsearched));
    while (!uids.empty()) {
        delivery.report_progress(total - backlog.size() - uids.size(), total);
        Status read =
            backlog.empty()
                ? fetch(session, take_first(uids, kMessagesPerFetch), delivery)
                : fetch_matching(session, take_first(backlog, kMessagesPerSearch), delivery);
        if (!read) return read;
    }
    if (total > 0) delivery.report_progress(total, total);
    return {};
}

}  // namespace

Result<std::string> scan_imap(const Source& source, std::string_view cursor, Delivery& delivery) {
    auto session = ImapSession::open(source);
    if (!session) return session.error();
    const ImapSession::Mailbox& mailbox = session->mailbox();
    CursorReader before{cursor};
    std::uint64_t last = before.number() == mailbox.uid_validity ? before.number() : 0;
    // A mailbox restored from a backup can keep its validity and yet use numbers again.
    if (mailbox.next_uid && *mailbox.next_uid <= last) last = 0;

    if (mailbox.messages > 0 && mailbox.next_uid != last + 1) {
        auto uids = search(*session, fmt::format("UID {}:*", last + 1));
        if (!uids) return uids.error();
        // "n:*" includes the highest UID even when that is below n.
        std::erase_if(*uids, [&](std::uint32_t uid) { return uid <= last; });
        if (const Status read = read_messages(*session, *uids, delivery); !read) {
            return read.error();
        }
        if (!uids->empty()) last = uids->back();
    }
    CursorWriter after;
    after.add(mailbox.uid_validity);
    after.add(last);
    return after.take();
}

Result<std::string> check_imap(const Source& source) {
    const auto session = ImapSession::open(source);
    if (!session) return session.error();
    return fmt::format("the IMAP mailbox {}, with {}", printable(session->mailbox().name),
                       count_of(session->mailbox().messages, "message"));
}

}  // namespace ldb::mail
