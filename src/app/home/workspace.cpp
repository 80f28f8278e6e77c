#include "app/home/workspace.h"

#include <unistd.h>

#include <algorithm>

#include "app/home/audit.h"
#include "app/home/people_file.h"
#include "app/intake/intake.h"
#include "app/play/engine_turns.h"
#include "app/play/timers.h"
#include "base/files.h"
#include "base/format.h"
#include "base/pipe.h"
#include "mail/send/sendcmd.h"
#include "mail/send/smtp.h"
#include "store/backup.h"
#include "store/facts.h"
#include "store/seed_file.h"

namespace ldb::app {
namespace {

constexpr const char* kMyKey = "my key";

Status create_key(const Settings& settings) {
    return store::create_seed_file(settings.key_file,
                                   protocol::Seed{protocol::random_bytes()}.bytes());
}

Result<protocol::Seed> load_seed(const Settings& settings, store::Database& database) {
    if (!status_of(settings.key_file)) {
        if (!store::tables_starting(database, "", 1).empty()) {
            return Error{
                fmt::format("your key file, {}, is missing. Put your copy back there. If it "
                            "is lost for good, run ldb -newkey",
                            settings.key_file)};
        }
        if (const Status created = create_key(settings); !created) return created.error();
    }
    const auto bytes = store::read_seed_file(settings.key_file);
    if (!bytes) return bytes.error();
    return protocol::Seed::from(*bytes).value();
}

void notice_new_key(Client& client) {
    const std::string key = client.me.key().hex();
    if (store::fact(client.database, kMyKey) == key) return;
    store::Transaction transaction{client.database};
    const std::string old_key = store::fact(client.database, kMyKey);
    if (!old_key.empty() && old_key != key) {
        client.tell(notice::KeyChanged{fingerprint(client.me.key())});
        conclude_all(client);
    }
    store::set_fact(client.database, kMyKey, key);
    transaction.commit();
}

// Mail that was added since the scan keeps the file.
void delete_if_unchanged(const mail::SpentFile& file) {
    if (status_of(file.path) == file.status) unlink(file.path.c_str());
}

}  // namespace

Status make_new_key(const Settings& settings) {
    if (!status_of(settings.key_file)) return create_key(settings);
    return Error{
        fmt::format("there is a key at {}; if you really mean to give it up, move it away first",
                    settings.key_file)};
}

mail::Login login_of(const Settings& settings, int cancel_descriptor) {
    mail::Login login{.user = settings.user,
                      .password_command = settings.password_command,
                      .token_command = settings.token_command,
                      .ca_file = settings.ca_file,
                      .home = settings.home};
    login.timeout = settings.patience;
    login.cancel_descriptor = cancel_descriptor;
    return login;
}

std::unique_ptr<mail::Mailer> make_mailer(const Settings& settings, int cancel_descriptor) {
    if (!settings.smtp.empty()) {
        return std::make_unique<mail::SmtpMailer>(settings.smtp,
                                                  login_of(settings, cancel_descriptor));
    }
    return std::make_unique<mail::CommandMailer>(settings.send_command, settings.home,
                                                 settings.temp_file, settings.patience,
                                                 cancel_descriptor);
}

Result<std::unique_ptr<Workspace>> Workspace::open(const Settings& settings,
                                                   int cancel_descriptor) {
    const bool was_lost = is_game_file_lost(settings);
    std::unique_ptr<Workspace> workspace{
        new Workspace{open_for_writing(settings), cancel_descriptor}};
    store::Database& database = workspace->database_;
    const auto seed = load_seed(settings, database);
    if (!seed) return seed.error();
    if (const Status read = read_people_file(database, settings.people_file); !read) {
        return read.error();
    }
    workspace->client_ = std::make_unique<Client>(settings, database, *seed, Surroundings::real());
    Client& client = workspace->client();
    client.stop_request = [cancel_descriptor] { return is_readable(cancel_descriptor); };
    notice_new_key(client);
    follow_timeout(client);
    if (was_lost) client.tell(notice::GameFileLost{});
    resume_computer(client);
    return workspace;
}

Problems Workspace::read_mail(const std::vector<MailFile>& more, const Progress& progress) {
    const Settings& settings = client_->settings;
    Problems problems;
    if (const Status read = read_people_file(database_, settings.people_file); !read) {
        problems.push_back(read.error().message);
    }
    Intake intake{*client_};
    std::map<std::string, std::string> cursors;
    std::vector<mail::SpentFile> spent;
    std::vector<std::string> warnings;
    const auto scan = [&](const MailFile& file, const std::string& cursor_name) {
        const int unread_before = intake.unread_messages();
        const bool deletes = settings.delete_mail && file.may_delete;
        // Only a file that is read from its start can be known to hold nothing else.
        const std::string cursor = deletes ? "" : store::fact(database_, cursor_name);
        const auto scanned = mail::scan(
            {file.location, login_of(settings, cancel_descriptor_)},
            {mail_words(), cursor, [&](const mail::Message& m) { intake.gather(m); }, progress});
        if (!scanned) return problems.push_back(scanned.error().message);
        if (!deletes && !cursor_name.empty() && scanned->cursor != cursor) {
            cursors[cursor_name] = scanned->cursor;
        }
        warnings.insert(warnings.end(), scanned->warnings.begin(), scanned->warnings.end());
        if (deletes && intake.unread_messages() == unread_before) {
            spent.insert(spent.end(), scanned->spent.begin(), scanned->spent.end());
        }
    };
    for (const MailFile& file : settings.mail_files) {
        scan(file, "cursor " + settings.user + ' ' + file.location);
    }
    for (const MailFile& file : more) scan(file, "");

    if (!intake.empty() || !cursors.empty() || !warnings.empty()) {
        store::Transaction transaction{database_};
        intake.take_in();
        for (const std::string& warning : warnings) {
            client_->tell_once(warning, notice::MailSkipped{warning});
        }
        for (const auto& [name, cursor] : cursors) store::set_fact(database_, name, cursor);
        transaction.commit();
    }
    std::ranges::for_each(spent, delete_if_unchanged);
    play_for_user(*client_);
    // A reminder would be rude if the answer is sitting in a mailbox that we could not open.
    if (problems.empty()) run_timers(*client_);
    return problems;
}

Problems Workspace::write_files() {
    const Settings& settings = client_->settings;
    Problems problems;
    const auto note = [&](const Status& done, std::string_view what) {
        if (!done) {
            problems.push_back(
                fmt::format("the {} was not written: {}", what, done.error().message));
        }
    };
    note(write_people_file(database_, settings.people_file), "people file");
    for (const std::string& id : std::exchange(client_->changed_tables, {})) {
        if (!settings.audit_file.empty()) note(write_audit(*client_, id), "audit file");
    }
    // An empty game file must not push aside the backup of one that was lost.
    if (!store::has_approved_table(database_)) return problems;
    const auto aside = store::back_up_if_due(database_, settings.backup_file, client_->now());
    if (!aside) {
        note(aside.error(), "backup");
    } else if (!aside->empty()) {
        client_->tell(notice::BackupSetAside{*aside});
    }
    return problems;
}

}  // namespace ldb::app
