#include "app/home/reading.h"

#include <unistd.h>

#include <algorithm>
#include <map>

#include "app/intake/intake.h"
#include "app/intake/wrong_clock.h"
#include "app/memory/facts.h"
#include "app/notices/troubles.h"
#include "base/files.h"
#include "base/format.h"
#include "base/pipe.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

using Role = mail::Source::Role;

// Mail that was added since the scan keeps the file.
void delete_if_unchanged(const mail::SpentFile& file) {
    if (status_of(file.path) == file.status) unlink(file.path.c_str());
}

std::string cursor_name(const Client& client, const mail::Source& source) {
    std::string name = client.settings.user + ' ' + source.location;
    if (!source.mailbox.empty()) name += ' ' + source.mailbox;
    return source.role == Role::folder ? name + " as the folder" : name;
}

// Whether the folder's Maildir is absent with its whole disk, and not because it was deleted.
bool is_unmounted(Client& client, const mail::Source& folder) {
    if (mail::has_folders(folder.location)) return false;
    const std::string disk = store::fact(client.database, facts::disk_of(folder.location));
    if (!disk.empty()) return disk != mount_point_of(folder.location);
    // Where the disk was never noted, an empty folder on the way is taken for its mount point.
    const auto names = list_folder(nearest_existing(folder.location));
    return names && names->empty() && store::has_copies(client.database);
}

class Reading {
public:
    Reading(Client& client, MailAccount& account, Progress progress)
        : client_{client},
          account_{account},
          progress_{std::move(progress)},
          intake_{client},
          folder_{has_folder() ? find_folder(client, account) : Error{}} {}

    void scan_mailbox(const mail::Source& source, bool may_delete = false) {
        const std::string before = cursor_of(client_, source);
        const bool deletes = client_.settings.delete_mail && may_delete &&
                             !mail::has_folders(source.location) && check_present(source, before);
        // Only a file that is read from its start can be known to hold nothing else.
        const auto after = scan(source, deletes ? "" : before, deletes);
        if (after && !deletes && *after != before) cursors_[cursor_name(client_, source)] = *after;
    }

    void scan_file(const MailFile& file) {
        scan({file.location, account_.login()}, "", client_.settings.delete_mail && file.may_delete,
             false);
    }

    void scan_others() {
        // An account that could not be read at all has been said already.
        const auto note = [this](const Error& error) {
            if (problems_.empty()) note_failure(Role::spam, error);
        };
        for (const mail::Source& other : account_.other_sources(note)) scan_mailbox(other);
    }

    // After the others, so that a mail that is being moved there is found in one or the other.
    void scan_folder() {
        if (!has_folder()) return;
        if (!folder_) return note_failure(Role::folder, folder_.error());
        awaited_copy_ = store::awaited_copy(client_.database);
        scan_mailbox(*folder_);
    }

    void note_troubles() {
        set_troubles(client_.database, Trouble::reading, problems_);
        set_troubles(client_.database, Trouble::stuck, stuck_);
        set_troubles(client_.database, Trouble::beside, beside_);
    }

    Problems finish() && {
        if (!intake_.empty() || !cursors_.empty() || !warnings_.empty() || doubts_folder_) {
            store::Transaction transaction{client_.database};
            intake_.take_in();
            note_state_of_folder();
            for (const std::string& warning : warnings_)
                client_.tell_once(warning, notice::MailSkipped{warning});
            if (intake_.has_left_replies()) cursors_.clear();
            if (intake_.wants_folder_again()) cursors_[cursor_name(client_, *folder_)] = "";
            for (const auto& [name, cursor] : cursors_)
                store::set_fact(client_.database, facts::cursor(name), cursor);
            transaction.commit();
        }
        if (!intake_.has_left_replies()) std::ranges::for_each(spent_, delete_if_unchanged);
        return std::move(problems_);
    }

private:
    [[nodiscard]] bool has_folder() const {
        return client_.folder || !client_.settings.folder.empty();
    }

    // Returns the new cursor.
    std::optional<std::string> scan(const mail::Source& source, const std::string& cursor,
                                    bool deletes, bool may_move = true) {
        Origin origin{source.role};
        if (may_move && folder_ && account_.leads_to_folder(source))
            origin = {source.role, source.location, source.mailbox};
        const int unread_before = intake_.unread_messages();
        auto scanned = account_.mailboxes().scan(
            source, {mail_words(source.role), cursor,
                     [&](const mail::Message& message) { gather(message, origin); }, progress_});
        if (!scanned) {
            note_failure(source.role, scanned.error());
            return std::nullopt;
        }
        if (const auto& failure = scanned->failure) note_failure(source.role, *failure);
        if (source.role == Role::folder) judge_folder(*scanned, cursor);
        warnings_.insert(warnings_.end(), scanned->warnings.begin(), scanned->warnings.end());
        stuck_.insert(stuck_.end(), scanned->stuck.begin(), scanned->stuck.end());
        if (deletes && intake_.unread_messages() == unread_before)
            spent_.insert(spent_.end(), scanned->spent.begin(), scanned->spent.end());
        return std::move(scanned->cursor);
    }

    void gather(const mail::Message& message, const Origin& origin) {
        if (!awaited_copy_.empty() && message.message_id.starts_with(awaited_copy_)) {
            has_seen_awaited_copy_ = true;
        }
        intake_.gather(message, origin);
    }

    // These signs cost nothing to see. Filing then finds out whether any copy is missing.
    void judge_folder(const mail::Scanned& scanned, const std::string& cursor) {
        if (!scanned.stuck.empty()) intake_.note_folder_unread();
        const bool misses_awaited =
            !awaited_copy_.empty() && !has_seen_awaited_copy_ && !scanned.failure;
        // To read all of a club's full folder at each round would never end, so that can wait.
        is_shedding_ = scanned.may_have_lost_mail && scanned.is_full &&
                       store::directs_any_event(client_.database);
        doubts_folder_ = (scanned.may_have_lost_mail && !is_shedding_) || misses_awaited ||
                         (cursor.empty() && store::has_copies(client_.database));
    }

    void note_state_of_folder() {
        store::Database& database = client_.database;
        if (doubts_folder_) store::doubt_folder(database);
        if (is_shedding_) store::set_fact(database, facts::folder_sheds());
        if ((doubts_folder_ || has_seen_awaited_copy_) &&
            store::awaited_copy(database) == awaited_copy_) {
            store::set_awaited_copy(database, "");
        }
    }

    void note_failure(Role role, const Error& error) {
        if (role == Role::folder) intake_.note_folder_unread();
        if (role == Role::archive || role == Role::spam) {
            beside_.push_back(
                std::string{role == Role::spam ? "your spam folder" : "your archive"} +
                " could not be read: " + error.message);
        } else if (std::ranges::count(problems_, error.message) == 0) {
            problems_.push_back(error.message);
        }
    }

    Client& client_;
    MailAccount& account_;
    Progress progress_;
    Intake intake_;
    Result<mail::Source> folder_;
    // As it was before the folder was scanned.
    std::string awaited_copy_;
    bool has_seen_awaited_copy_ = false;
    bool doubts_folder_ = false;
    bool is_shedding_ = false;
    std::map<std::string, std::string> cursors_;
    std::vector<mail::SpentFile> spent_;
    std::vector<std::string> warnings_;
    std::vector<std::string> stuck_;
    std::vector<std::string> beside_;
    Problems problems_;
};

}  // namespace

std::string cursor_of(Client& client, const mail::Source& source) {
    return store::fact(client.database, facts::cursor(cursor_name(client, source)));
}

Result<mail::Source> find_folder(Client& client, const MailAccount& account) {
    // Or else the folder would move to the next mailfile while a Maildir is away.
    for (const mail::Source& named : account.named_sources()) {
        if (client.settings.folder.starts_with('/') || mail::has_folders(named.location)) break;
        const Status there = check_present(named, cursor_of(client, named));
        if (!there) return there.error();
    }
    auto folder = account.folder();
    if (!folder || !is_unmounted(client, *folder)) return folder;
    return Error{
        fmt::format("{0}: the folder's disk seems not to be mounted. Mount it; or, to have "
                    "all copied there again, run: mkdir -p \"{0}/cur\"",
                    folder->location)};
}

void note_disk_of_folder(Client& client, const mail::Source& folder) {
    if (mail::is_imap_url(folder.location) || !mail::has_folders(folder.location)) return;
    store::set_fact(client.database, facts::disk_of(folder.location),
                    mount_point_of(folder.location));
}

Problems read_mailboxes(Client& client, MailAccount& account, const std::vector<MailFile>& more,
                        const Progress& progress) {
    Reading reading{client, account, progress};
    for (const MailFile& file : client.settings.mail_files)
        reading.scan_mailbox({file.location, account.login()}, file.may_delete);
    reading.scan_others();
    reading.scan_folder();
    // A scan that was cut short because ldb is stopping shows nothing wrong.
    if (!is_readable(account.login().cancel_descriptor)) reading.note_troubles();
    for (const MailFile& file : more) reading.scan_file(file);
    return std::move(reading).finish();
}

Problems read_folder(Client& client, MailAccount& account) {
    Reading reading{client, account, {}};
    reading.scan_folder();
    return std::move(reading).finish();
}

}  // namespace ldb::app
