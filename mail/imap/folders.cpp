#include "mail/imap/folders.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/text.h"
#include "mail/scan/cursor.h"

namespace ldb::mail {
namespace {

// Enough to hold the Received fields and the Message-ID, which no other message shares.
constexpr std::size_t kIdentifyingBytes = 8192;
constexpr std::size_t kMessagesPerMove = 50;

bool has_attribute(const ListedMailbox& mailbox, std::string_view attribute) {
    return std::ranges::count(mailbox.attributes, attribute) > 0;
}

bool holds_mail(const ListedMailbox& mailbox) {
    return !has_attribute(mailbox, "\\noselect") && !has_attribute(mailbox, "\\nonexistent");
}

std::string first_that(const std::vector<ListedMailbox>& listed, auto fits) {
    const auto found = std::ranges::find_if(
        listed, [&](const ListedMailbox& mailbox) { return holds_mail(mailbox) && fits(mailbox); });
    return found == listed.end() ? "" : found->name;
}

// Older servers do not say what a mailbox is for.
std::string special_mailbox(const std::vector<ListedMailbox>& listed, std::string_view attribute,
                            Phrases usual_names) {
    std::string marked =
        first_that(listed, [&](const ListedMailbox& one) { return has_attribute(one, attribute); });
    if (!marked.empty()) return marked;
    return first_that(listed, [&](const ListedMailbox& one) {
        const std::string name = lower(one.name);
        const std::string under_inbox = "inbox" + one.delimiter;
        return is_one_of(name.substr(name.starts_with(under_inbox) ? under_inbox.size() : 0),
                         usual_names);
    });
}

// Other people can read what is under these, or the server empties it.
bool is_unfit_parent(const std::string& name) {
    return starts_with_any(name, {"#", "~", "shared", "public", "other users", "deleted"}) ||
           is_one_of(lower(name), {"", "inbox", "user", "users", "trash", "junk", "spam"});
}

// The names at the top that hold only other mailboxes. They are sorted, so that every computer
// picks the same. A mailbox with mail of its own, such as the archive, is the user's to arrange.
std::vector<std::string> parents_among(const std::vector<ListedMailbox>& listed,
                                       const std::string& delimiter) {
    std::set<std::string> parents;
    for (const ListedMailbox& one : listed)
        parents.insert(one.name.substr(0, one.name.find(delimiter)));
    // Proton Bridge also has Labels, but a mail that is moved to a label stays in the inbox.
    if (parents.contains("Folders")) return {"Folders"};
    for (const ListedMailbox& one : listed) {
        if (holds_mail(one)) parents.erase(one.name);
    }
    std::erase_if(parents, is_unfit_parent);
    return {parents.begin(), parents.end()};
}

// The places where a mailbox of that name may be, best first.
std::vector<std::string> spellings_of(const std::vector<ListedMailbox>& listed,
                                      std::string_view name) {
    const std::string delimiter =
        listed.empty() || listed.front().delimiter.empty() ? "/" : listed.front().delimiter;
    const std::string spelt = replace_all(server_spelling(name), "/", delimiter);
    const std::string below = delimiter + spelt;
    std::vector<std::string> spellings{spelt, "INBOX" + below};
    for (const std::string& parent : parents_among(listed, delimiter))
        spellings.push_back(parent + below);
    return spellings;
}

std::uint64_t identity_in(std::string_view raw) {
    return fingerprint(raw.substr(0, kIdentifyingBytes));
}

Result<std::vector<Fetched>> fetch_identities(ImapSession& session, std::string_view verb,
                                              const std::string& set) {
    auto fetched = session.fetch(
        fmt::format("{} {} (UID FLAGS BODY.PEEK[]<0.{}>)", verb, set, kIdentifyingBytes));
    if (fetched)
        std::erase_if(*fetched, [](const Fetched& one) { return !one.sections.contains(""); });
    return fetched;
}

// Without MOVE, an earlier try may have been cut off between copying and removing.
Result<std::set<std::uint64_t>> latest_identities(ImapSession& session, const std::string& folder) {
    constexpr std::uint32_t kLookedAt = 2 * kMessagesPerMove;
    std::set<std::uint64_t> identities;
    if (const Status opened = session.open_mailbox(folder); !opened) return opened.error();
    const std::uint32_t count = session.mailbox().messages;
    if (count == 0) return identities;
    const auto latest = fetch_identities(
        session, "FETCH", fmt::format("{}:{}", count - std::min(count, kLookedAt) + 1, count));
    if (!latest) return latest.error();
    for (const Fetched& message : *latest) {
        if (!message.is_deleted) identities.insert(identity_in(message.sections.at("")));
    }
    return identities;
}

// Unless `uids` is empty.
Status run_on(ImapSession& session, const Uids& uids, std::string_view verb,
              std::string_view rest = "") {
    if (uids.empty()) return {};
    return session.run(
        fmt::format("UID {} {}{}{}", verb, number_set(uids), rest.empty() ? "" : " ", rest));
}

// A plain EXPUNGE would also remove what another client has marked. So without UIDPLUS the original
// stays, marked as deleted, for the user's mail program to remove.
Status remove_originals(ImapSession& session, const Uids& uids) {
    Status marked = run_on(session, uids, "STORE", "+FLAGS.SILENT (\\Deleted)");
    return marked && session.can("UIDPLUS") ? run_on(session, uids, "EXPUNGE") : marked;
}

Status move_some(ImapSession& session, const std::string& mailbox, const std::string& folder,
                 std::span<const std::string> handles) {
    const auto copied =
        session.can("MOVE") ? std::set<std::uint64_t>{} : latest_identities(session, folder);
    if (!copied) return copied.error();
    if (Status opened = session.open_mailbox(mailbox, ImapSession::Access::change); !opened)
        return opened;
    Uids uids;
    for (const std::string& handle : handles) {
        uids.push_back(static_cast<std::uint32_t>(CursorReader{handle}.number()));
    }
    const auto present = fetch_identities(session, "UID FETCH", number_set(uids));
    if (!present) return present.error();

    if (present->size() < uids.size()) {
        const auto listed = session.search("UID " + number_set(uids));
        if (listed && listed->size() > present->size())
            return Error{session.place() + ": the server left out a message"};
    }
    Uids to_copy;
    Uids to_remove;
    for (const Fetched& message : *present) {
        const std::string& start = message.sections.at("");
        if (std::ranges::count(handles, imap_handle(session, message.uid, start)) == 0) continue;
        const bool is_copied = copied->contains(identity_in(start));
        if (!is_copied && !message.is_deleted) to_copy.push_back(message.uid);
        if (is_copied || !message.is_deleted) to_remove.push_back(message.uid);
    }
    if (Status seen = run_on(session, to_copy, "STORE", "+FLAGS.SILENT (\\Seen)"); !seen)
        return seen;
    if (session.can("MOVE")) return run_on(session, to_copy, "MOVE", imap_quoted(folder));
    if (Status made = run_on(session, to_copy, "COPY", imap_quoted(folder)); !made) return made;
    return remove_originals(session, to_remove);
}

}  // namespace

Result<std::vector<ListedMailbox>> list_mailboxes(ImapSession& session) {
    const bool must_ask = session.can("SPECIAL-USE") && session.can("LIST-EXTENDED");
    std::vector<ListedMailbox> listed;
    const Status done =
        session.run(fmt::format(R"(LIST "" "*"{})", must_ask ? " RETURN (SPECIAL-USE)" : ""),
                    [&](ImapResponse response) {
                        if (auto mailbox = listed_mailbox(std::move(response)))
                            listed.push_back(*std::move(mailbox));
                    });
    if (!done) return done.error();
    return listed;
}

std::string spam_mailbox(const std::vector<ListedMailbox>& listed) {
    return special_mailbox(listed, "\\junk", {"junk", "spam", "junk email", "junk e-mail", "bulk"});
}

std::string archive_mailbox(const std::vector<ListedMailbox>& listed) {
    const std::string all = special_mailbox(listed, "\\all", {});
    return all.empty() ? special_mailbox(listed, "\\archive", {"archive"}) : all;
}

std::string find_mailbox(const std::vector<ListedMailbox>& listed, std::string_view name) {
    for (const std::string& spelling : spellings_of(listed, name)) {
        // Servers that ignore case refuse to make "ldb" beside "LDB".
        for (const bool is_exact : {true, false}) {
            std::string found = first_that(listed, [&](const ListedMailbox& one) {
                return is_exact ? one.name == spelling : equals_any_case(one.name, spelling);
            });
            if (!found.empty()) return found;
        }
    }
    return "";
}

Result<std::string> create_mailbox(ImapSession& session, const std::vector<ListedMailbox>& listed,
                                   std::string_view name) {
    std::optional<Error> first_refusal;
    for (const std::string& spelling : spellings_of(listed, name)) {
        const Status made = session.run("CREATE " + imap_quoted(spelling));
        // Another computer may just have made it.
        if (made || session.open_mailbox(spelling)) {
            // Many mail programs show only those that are subscribed.
            std::ignore = session.run("SUBSCRIBE " + imap_quoted(spelling));
            return spelling;
        }
        if (!first_refusal) first_refusal = made.error();
    }
    return first_refusal.value_or(Error{});
}

std::string imap_handle(const ImapSession& session, std::uint32_t uid, std::string_view raw) {
    CursorWriter handle;
    handle.add(uid);
    handle.add(session.mailbox().uid_validity);
    handle.add(identity_in(raw));
    return handle.take();
}

Status append_message(ImapSession& session, const std::string& folder, std::string_view message) {
    return session.run_with_literal(fmt::format("APPEND {} (\\Seen)", imap_quoted(folder)),
                                    replace_all(message, "\n", "\r\n"));
}

Status move_messages(ImapSession& session, const std::string& mailbox, const std::string& folder,
                     const std::vector<std::string>& handles) {
    for (std::size_t at = 0; at < handles.size() && mailbox != folder; at += kMessagesPerMove) {
        const auto some =
            std::span{handles}.subspan(at, std::min(kMessagesPerMove, handles.size() - at));
        if (Status moved = move_some(session, mailbox, folder, some); !moved) return moved;
    }
    return {};
}

}  // namespace ldb::mail
