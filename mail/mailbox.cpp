#include "mail/mailbox.h"

#include <algorithm>
#include <chrono>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/imap/folders.h"
#include "mail/imap/scan.h"
#include "mail/local/mail_file.h"
#include "mail/local/maildir.h"
#include "mail/local/maildir_folder.h"
#include "mail/local/paths.h"
#include "mail/scan/cursor.h"
#include "mail/scan/delivery.h"

namespace ldb::mail {
namespace {

// A cursor is good only for the format, the source and the words that it was made with.
std::string cursor_label(const Source& source, const std::vector<std::string>& words) {
    constexpr std::uint64_t kFormat = 1;
    CursorWriter label;
    label.add(kFormat);
    label.add(fingerprint(source.location));
    label.add(fingerprint(is_imap_url(source.location) ? source.login.user : ""));
    label.add(fingerprint(join(words, " ")));
    return label.take();
}

// A router may have forgotten a connection that has lain unused for longer.
constexpr std::chrono::seconds kLongestDisuse{30};

Source in_role(Source source, Source::Role role, std::string mailbox) {
    source.role = role;
    source.mailbox = std::move(mailbox);
    return source;
}

std::vector<Source> beside_maildir(const std::string& path) {
    using enum Source::Role;
    std::vector<Source> others;
    for (const auto& [name, role] :
         {std::pair{"/.Archive", archive}, {"/.Junk", spam}, {"/.Spam", spam}}) {
        if (is_maildir(path + name)) others.push_back({.location = path + name, .role = role});
    }
    return others;
}

}  // namespace

struct Mailboxes::Account {
    explicit Account(const Source& source) : session{ImapSession::open(source)} {}

    Result<std::vector<ListedMailbox>>& list() {
        if (!listed) listed = list_mailboxes(*session);
        return *listed;
    }

    // Empty for a folder that has not been made.
    Result<std::string> name_of(const Source& source) {
        if (source.role != Source::Role::folder) return mailbox_of(source);
        if (!list()) return list().error();
        return find_mailbox(*list(), source.mailbox);
    }

    Result<ImapSession> session;
    std::optional<Result<std::vector<ListedMailbox>>> listed;
    std::chrono::steady_clock::time_point last_used;
};

bool is_imap_url(std::string_view location) {
    return starts_with_any_case(location, "imap://") || starts_with_any_case(location, "imaps://");
}

bool has_folders(const std::string& location) {
    return is_imap_url(location) || is_maildir(location);
}

std::string account_of(const Source& source) {
    const auto url = ServerUrl::parse(source.location, "imap");
    if (!url) return source.location;
    return fmt::format("{}://{}@{}", url->scheme, url->user.empty() ? source.login.user : url->user,
                       lower(url->host));
}

Status check_present(const Source& source, std::string_view cursor) {
    if (source.role != Source::Role::named || is_imap_url(source.location)) return {};
    // What the place was holds whatever words were looked for there.
    cursor.remove_prefix(std::min(cursor.size(), cursor_label(source, {}).size()));
    return check_local_present(source.location, cursor);
}

Source folder_beside(const Source& named, const std::string& name) {
    constexpr Source::Role kRole = Source::Role::folder;
    if (name.starts_with('/')) return {.location = name, .role = kRole};
    if (is_imap_url(named.location)) return in_role(named, kRole, name);
    return {.location =
                fmt::format("{}/.{}", named.location, replace_all(server_spelling(name), "/", ".")),
            .role = kRole};
}

Mailboxes::Mailboxes() = default;
Mailboxes::~Mailboxes() = default;

void Mailboxes::hang_up() {
    accounts_.clear();
}

Result<Mailboxes::Account*> Mailboxes::account_for(const Source& source) {
    const auto now = std::chrono::steady_clock::now;
    std::unique_ptr<Account>& account = accounts_[account_of(source)];
    if (!account || (account->session && (!account->session->is_connected() ||
                                          now() > account->last_used + kLongestDisuse))) {
        account.reset();
        account = std::make_unique<Account>(source);
    }
    if (!account->session) return account->session.error();
    account->last_used = now();
    return account.get();
}

Result<Scanned> Mailboxes::scan(const Source& source, const Scan& request) {
    if (const Status there = check_present(source, request.cursor); !there) return there.error();
    const std::string label = cursor_label(source, request.words);
    const std::string_view before = request.cursor.starts_with(label)
                                        ? std::string_view{request.cursor}.substr(label.size())
                                        : std::string_view{};
    Delivery delivery{request};
    if (!is_imap_url(source.location)) {
        const auto after = scan_local(source.location, before, delivery);
        if (!after) return after.error();
        return delivery.finish(label + *after);
    }
    const auto account = account_for(source);
    if (!account) return account.error();
    const auto name = (*account)->name_of(source);
    if (!name) return name.error();
    if (name->empty()) {
        if (!before.empty()) delivery.note_loss();
        return delivery.finish("");
    }
    ImapSession& session = *(*account)->session;
    if (const Status opened = session.open_mailbox(*name); !opened) return opened.error();
    const std::string after = scan_imap(session, source.role, before, delivery);
    (*account)->last_used = std::chrono::steady_clock::now();
    return delivery.finish(label + after);
}

Result<std::string> Mailboxes::cursor_at_end(const Source& source,
                                             const std::vector<std::string>& words) {
    if (!is_imap_url(source.location)) {
        const auto scanned = scan(source, {.words = words, .deliver = [](const Message&) {}});
        if (!scanned) return scanned.error();
        return scanned->cursor;
    }
    const auto account = account_for(source);
    if (!account) return account.error();
    ImapSession& session = *(*account)->session;
    if (const Status opened = session.open_mailbox(mailbox_of(source)); !opened)
        return opened.error();
    return cursor_label(source, words) + imap_cursor_at_end(session);
}

Result<std::string> Mailboxes::check(const Source& source, std::string_view cursor) {
    if (const Status there = check_present(source, cursor); !there) return there.error();
    if (!is_imap_url(source.location)) return check_local(source.location);
    const auto account = account_for(source);
    if (!account) return account.error();
    ImapSession& session = *(*account)->session;
    if (const Status opened = session.open_mailbox(mailbox_of(source)); !opened)
        return opened.error();
    return fmt::format("the IMAP mailbox {}, with {}", printable(session.mailbox().name),
                       count_of(session.mailbox().messages, "message"));
}

Result<std::vector<Source>> Mailboxes::beside(const Source& named) {
    if (!is_imap_url(named.location)) return beside_maildir(named.location);
    const auto account = account_for(named);
    if (!account) return account.error();
    if (!(*account)->list()) return (*account)->list().error();
    const std::vector<ListedMailbox>& listed = *(*account)->list();
    std::vector<Source> others{in_role(named, Source::Role::archive, archive_mailbox(listed)),
                               in_role(named, Source::Role::spam, spam_mailbox(listed))};
    std::erase_if(others, [&](const Source& other) {
        return other.mailbox.empty() || other.mailbox == mailbox_of(named);
    });
    return others;
}

Result<std::string> Mailboxes::make(const Source& folder) {
    if (!is_imap_url(folder.location)) {
        if (const Status made = make_maildir(folder.location); !made) return made.error();
        return folder.location;
    }
    const auto account = account_for(folder);
    if (!account) return account.error();
    auto name = (*account)->name_of(folder);
    if (!name || !name->empty()) return name;
    std::vector<ListedMailbox>& listed = *(*account)->list();
    name = create_mailbox(*(*account)->session, listed, folder.mailbox);
    if (name)
        listed.push_back(
            {.name = *name, .delimiter = listed.empty() ? "" : listed.front().delimiter});
    return name;
}

Status Mailboxes::add(const Source& folder, std::string_view message) {
    if (!is_imap_url(folder.location)) return add_to_maildir(folder.location, message);
    const auto name = make(folder);
    if (!name) return name.error();
    return append_message(*accounts_.at(account_of(folder))->session, *name, message);
}

Status Mailboxes::put_away(const Source& from, const std::vector<std::string>& handles,
                           const Source& folder) {
    if (!is_imap_url(folder.location)) return move_to_maildir(folder.location, handles);
    const auto name = make(folder);
    if (!name) return name.error();
    return move_messages(*accounts_.at(account_of(folder))->session, mailbox_of(from), *name,
                         handles);
}

Result<Scanned> scan(const Source& source, const Scan& request) {
    return Mailboxes{}.scan(source, request);
}

Result<Scanned> scan_whole_file(const std::string& path, const Scan& request) {
    Delivery delivery{request};
    if (const Status read = scan_stream(path, delivery); !read) return read.error();
    return delivery.finish("");
}

}  // namespace ldb::mail
