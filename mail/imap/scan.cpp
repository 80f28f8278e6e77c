#include "mail/imap/scan.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "mail/imap/folders.h"
#include "mail/imap/large_message.h"
#include "mail/limits.h"
#include "mail/message/times.h"
#include "mail/message/transfer_encoding.h"
#include "mail/scan/cursor.h"

namespace ldb::mail {
namespace {

// Small enough for a server with no index to answer well within the timeout.
constexpr std::uint32_t kMessagesPerSearch = 1000;
// Keeps the command that asks for their ends short.
constexpr std::uint32_t kMostSearches = 500;
constexpr std::size_t kMessagesPerFetch = 50;
constexpr std::size_t kSubjectsPerFetch = 500;

// In a cursor, tells the count of messages from the UIDs.
constexpr std::uint64_t kCountTag = std::uint64_t{1} << 63;

struct Progress {
    static Progress from(std::string_view cursor, const ImapSession::Mailbox& mailbox) {
        CursorReader reader{cursor};
        Progress progress{.uid_validity = mailbox.uid_validity};
        if (reader.number() != mailbox.uid_validity) return progress;
        const std::uint64_t last = reader.number();
        // A mailbox restored from a backup can keep its validity and yet use numbers again.
        if (mailbox.next_uid && *mailbox.next_uid <= last) return progress;
        progress.last = last;
        while (!reader.at_end()) {
            const std::uint64_t number = reader.number();
            if (number >= kCountTag) {
                progress.count = number - kCountTag;
            } else {
                progress.unfetched.push_back(static_cast<std::uint32_t>(number));
            }
        }
        return progress;
    }

    static bool had_read(std::string_view cursor) {
        CursorReader reader{cursor};
        reader.number();
        return reader.number() > 0;
    }

    [[nodiscard]] std::string cursor() const {
        CursorWriter writer;
        writer.add(uid_validity);
        writer.add(last);
        for (const std::uint32_t uid : unfetched) writer.add(uid);
        if (count > 0) writer.add(kCountTag + count);
        return writer.take();
    }

    std::uint32_t uid_validity = 0;
    // Every message up to this has been read, is gone, or is among the unfetched.
    std::uint64_t last = 0;
    // To be tried again, in this order.
    Uids unfetched;
    // How many there were up to the last. Kept only for ldb's own folder.
    std::uint64_t count = 0;
};

Uids take_first(Uids& uids, std::size_t most) {
    const auto end = uids.begin() + static_cast<std::ptrdiff_t>(std::min(most, uids.size()));
    Uids first{uids.begin(), end};
    uids.erase(uids.begin(), end);
    return first;
}

// The only one that was asked for.
const std::string& section_of(const Fetched& message) {
    return message.sections.begin()->second;
}

class ImapScan {
public:
    ImapScan(ImapSession& session, Source::Role role, std::string_view cursor, Delivery& delivery)
        : session_{session},
          delivery_{delivery},
          filter_{delivery.filter()},
          progress_{Progress::from(cursor, session.mailbox())},
          keeps_count_{role == Source::Role::folder} {
        if (progress_.last == 0 && Progress::had_read(cursor)) delivery_.note_loss();
        if (session.mailbox().messages >= kFewestShown) delivery_.note_full();
    }

    std::string run() && {
        const Uids retries = progress_.unfetched;
        const Status read = read_new();
        // Last, since one of them may be what makes the server hang up.
        const Status retried = session_.is_connected() ? retry(retries) : Status{};
        if (!read || !retried) delivery_.fail(read ? retried.error() : read.error());
        return progress_.cursor();
    }

private:
    // The newest are fetched whatever a search says, since a server's index can lag behind its
    // mail.
    Status read_new() {
        const ImapSession::Mailbox mailbox = session_.mailbox();
        if (mailbox.messages == 0 || mailbox.next_uid == progress_.last + 1) {
            take_count(mailbox, {});
            return {};
        }
        const auto ends = ends_of_searches(mailbox);
        if (!ends) return ends.error();
        // Nothing tells how many of a backlog are new.
        if (!ends->empty() && progress_.count > 0) delivery_.note_loss();
        for (std::size_t done = 0; done < ends->size(); ++done) {
            delivery_.report_progress(done, ends->size() + 1);
            auto likely = find_likely(fmt::format("{}:{}", progress_.last + 1, (*ends)[done]));
            if (!likely) return likely.error();
            if (Status read = read_all(std::move(*likely)); !read) return read;
            progress_.last = (*ends)[done];
        }
        auto newest = list(fmt::format("{}:*", progress_.last + 1));
        if (!newest) return newest.error();
        take_count(mailbox, *newest);
        Status read = read_all(std::move(*newest));
        delivery_.report_progress(1, 1);
        return read;
    }

    // With fewer old messages than before, some have gone. The server need not be asked which.
    void take_count(const ImapSession::Mailbox& mailbox, const Uids& newest) {
        if (!keeps_count_) return;
        std::uint64_t old = mailbox.messages;
        std::uint64_t fresh = 0;
        for (const std::uint32_t uid : newest) {
            if (uid <= progress_.last) continue;
            ++fresh;
            // One that came after the mailbox was opened is not in its count.
            if (old > 0 && (!mailbox.next_uid || uid < *mailbox.next_uid)) --old;
        }
        if (old < progress_.count) delivery_.note_loss();
        progress_.count = old + fresh;
    }

    // Asks for every thousandth UID of the backlog, where a list of all would be megabytes.
    Result<Uids> ends_of_searches(const ImapSession::Mailbox& mailbox) {
        Uids ends;
        if (mailbox.messages <= kMostFetchedUnsearched ||
            (mailbox.next_uid && *mailbox.next_uid - progress_.last <= kMostFetchedUnsearched)) {
            return ends;
        }
        const auto backlog = static_cast<std::uint32_t>(mailbox.messages - kMostFetchedUnsearched);
        const std::uint32_t stride = std::max(kMessagesPerSearch, backlog / kMostSearches);
        Uids places;
        for (std::uint32_t step = 1; step <= (backlog - 1) / stride; ++step)
            places.push_back(step * stride);
        places.push_back(backlog);
        const auto landmarks = session_.fetch(fmt::format("FETCH {} (UID)", number_set(places)));
        if (!landmarks) return landmarks.error();
        if (landmarks->empty()) return Error{session_.place() + ": the server lists no messages"};
        for (const Fetched& landmark : *landmarks) {
            if (landmark.uid > (ends.empty() ? progress_.last : ends.back()))
                ends.push_back(landmark.uid);
        }
        return ends;
    }

    // A server that throttles searches still answers this as a fetch.
    Result<Uids> list(const std::string& set) {
        auto uids = session_.search("UID " + set);
        if (uids || !session_.is_connected()) return uids;
        const auto fetched = session_.fetch(fmt::format("UID FETCH {} (UID)", set));
        if (!fetched) return fetched.error();
        Uids listed;
        for (const Fetched& message : *fetched) listed.push_back(message.uid);
        return listed;
    }

    Result<Uids> find_likely(const std::string& range) {
        std::string criteria = "UID " + range;
        const std::vector<std::string>& words = filter_.words();
        for (const std::string& word : words) {
            criteria += fmt::format("{} TEXT {}", &word == &words.back() ? "" : " OR", word);
        }
        auto hits = session_.search(criteria);
        if (hits) return hits;
        if (const Status revived = go_on_after(hits.error()); !revived) return revived.error();
        auto all = list(range);
        return all ? with_likely_subjects(std::move(*all)) : all;
    }

    // Every mail of ldb's has its name in one of these fields, and so has a reply.
    Result<Uids> with_likely_subjects(Uids uids) {
        Uids likely;
        while (!uids.empty()) {
            const Uids batch = take_first(uids, kSubjectsPerFetch);
            std::set<std::uint32_t> unseen{batch.begin(), batch.end()};
            const Status fetched =
                fetch_each(batch, "BODY.PEEK[HEADER.FIELDS (SUBJECT IN-REPLY-TO REFERENCES X-LDB)]",
                           [&](const Fetched& message) {
                               const std::string header = lower(decode_words(section_of(message)));
                               if (unseen.erase(message.uid) > 0 && contains(header, "ldb"))
                                   likely.push_back(message.uid);
                           });
            if (!fetched) {
                if (const Status revived = go_on_after(fetched.error()); !revived)
                    return revived.error();
            }
            if (unseen.size() == batch.size() && ++refused_ > kMostRefusedMessages) {
                return fetched ? Error{session_.place() + ": the server sends no headers"}
                               : fetched.error();
            }
            if (unseen.empty()) continue;
            // The first that did not come may be the one that the server cannot read.
            likely.push_back(*unseen.begin());
            uids.insert(uids.begin(), std::next(unseen.begin()), unseen.end());
        }
        std::ranges::sort(likely);
        return likely;
    }

    // What comes before a failure is passed on too.
    Status fetch_each(const Uids& uids, std::string_view items,
                      const std::function<void(Fetched)>& take) {
        return session_.run(fmt::format("UID FETCH {} (UID {})", number_set(uids), items),
                            [&](ImapResponse response) {
                                auto message = fetched_message(std::move(response));
                                if (message && !message->sections.empty())
                                    take(*std::move(message));
                            });
    }

    // A refusal leaves the session usable. Dovecot hangs up on a message that it cannot read, and a
    // link that drops is worth another try if it has brought something.
    Status go_on_after(const Error& error) {
        if (session_.is_connected()) return {};
        const bool is_worth_it = std::exchange(has_fetched_, false) || session_.was_dismissed();
        if (!is_worth_it || ++reconnections_ > kMostReconnections) return error;
        return session_.reconnect() ? Status{} : error;
    }

    Status read_all(Uids uids) {
        // "n:*" includes the highest UID even when that is below n.
        std::erase_if(uids, [&](std::uint32_t uid) { return uid <= progress_.last; });
        while (!uids.empty()) {
            if (progress_.unfetched.size() >= kMostUnfetched) {
                return Error{fmt::format("{}: the limit of {} messages could not be fetched",
                                         session_.place(), kMostUnfetched)};
            }
            const Uids batch = take_first(uids, kMessagesPerFetch);
            progress_.unfetched.insert(progress_.unfetched.end(), batch.begin(), batch.end());
            progress_.last = batch.back();
            if (Status read = read_batch(batch); !read) return read;
        }
        return {};
    }

    Status retry(Uids uids) {
        while (!uids.empty()) {
            const Uids batch = take_first(uids, kMessagesPerFetch);
            Status read = read_batch(batch);
            if (read) continue;
            const auto suspect = std::ranges::find_first_of(progress_.unfetched, batch);
            if (suspect == progress_.unfetched.end() || progress_.unfetched.size() > 1) {
                // Those behind it get the first turn next time.
                if (suspect != progress_.unfetched.end())
                    std::rotate(suspect, suspect + 1, progress_.unfetched.end());
                return read;
            }
            warn_of(*suspect);
        }
        return {};
    }

    // Of UIDs among the unfetched, from which it removes those that come or are gone.
    Status read_batch(const Uids& batch) {
        if (batch.size() > 1) {
            if (const Status fetched = fetch_and_deliver(batch); !fetched) {
                if (Status revived = go_on_after(fetched.error()); !revived) return revived;
            }
        }
        for (const std::uint32_t uid : batch) {
            if (!is_unfetched(uid)) continue;
            if (Status read = read_one(uid, batch.size() > 1 ? 1 : 2); !read) return read;
        }
        return {};
    }

    Status read_one(std::uint32_t uid, int tries) {
        Status fetched = fetch_and_deliver({uid});
        while (fetched && is_unfetched(uid) && --tries > 0) fetched = fetch_and_deliver({uid});
        if (!is_unfetched(uid)) return fetched ? fetched : go_on_after(fetched.error());
        if (Status revived = fetched ? fetched : go_on_after(fetched.error()); !revived)
            return revived;
        // With the last message too, so that an empty answer is not taken for one.
        const auto present = list(fmt::format("{},*", uid));
        if (session_.mailbox().messages == 0 ||
            (present && !present->empty() && std::ranges::count(*present, uid) == 0)) {
            std::erase(progress_.unfetched, uid);
            return {};
        }
        warn_of(uid);
        if (++refused_ <= kMostRefusedMessages) return {};
        return fetched ? Error{session_.place() + ": the server sends no messages"} : fetched;
    }

    Status fetch_and_deliver(const Uids& uids) {
        std::vector<Fetched> starts;
        Status fetched =
            fetch_each(uids, fmt::format("INTERNALDATE BODY.PEEK[]<0.{}>", kMostFetchedWhole),
                       [&](Fetched message) {
                           if (std::ranges::count(uids, message.uid) > 0)
                               starts.push_back(std::move(message));
                       });
        std::ranges::sort(starts, {}, &Fetched::uid);
        for (const Fetched& message : starts) {
            const std::string& start = section_of(message);
            const auto raw = start.size() == kMostFetchedWhole
                                 ? fetch_text_of(session_, message.uid, start)
                                 : start;
            if (raw) {
                deliver(message, *raw);
            } else if (fetched) {
                fetched = raw.error();
            }
        }
        return fetched;
    }

    void deliver(const Fetched& message, std::string_view raw) {
        const std::uint32_t uid = message.uid;
        const std::string place = fmt::format("{}, UID {}", session_.place(), uid);
        if (raw.size() > kMostScanned) delivery_.warn_of_length(place);
        if (filter_.may_want(split_message(raw))) {
            delivery_.offer(raw, place, Delivery::Ending::certain,
                            imap_handle(session_, uid, section_of(message)),
                            parse_mail_time(message.internal_date));
        }
        std::erase(progress_.unfetched, uid);
        has_fetched_ = true;
    }

    [[nodiscard]] bool is_unfetched(std::uint32_t uid) const {
        return std::ranges::count(progress_.unfetched, uid) > 0;
    }

    // Without the server's words, which may differ each time, so that it is said once.
    void warn_of(std::uint32_t uid) {
        if (!warned_.insert(uid).second) return;
        delivery_.warn_of_stuck(
            fmt::format("{}: the server will not hand over the message with UID {}. Other mail is "
                        "read, and ldb "
                        "keeps trying that one; if this lasts, look at it in your mail program",
                        session_.place(), uid));
    }

    ImapSession& session_;
    Delivery& delivery_;
    WordFilter filter_;
    Progress progress_;
    bool keeps_count_;
    std::set<std::uint32_t> warned_;
    int refused_ = 0;
    int reconnections_ = 0;
    bool has_fetched_ = false;
};

}  // namespace

std::string scan_imap(ImapSession& session, Source::Role role, std::string_view cursor,
                      Delivery& delivery) {
    return ImapScan{session, role, cursor, delivery}.run();
}

std::string imap_cursor_at_end(const ImapSession& session) {
    const ImapSession::Mailbox& mailbox = session.mailbox();
    return Progress{mailbox.uid_validity, std::max(mailbox.next_uid.value_or(1), 1U) - 1}.cursor();
}

}  // namespace ldb::mail
