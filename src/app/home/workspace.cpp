#include "app/home/workspace.h"

#include "app/home/audit.h"
#include "app/home/filing.h"
#include "app/home/people_file.h"
#include "app/intake/after_reading.h"
#include "app/intake/wrong_clock.h"
#include "app/memory/facts.h"
#include "app/notices/troubles.h"
#include "app/play/engine_turns.h"
#include "app/time/timers.h"
#include "base/files.h"
#include "base/format.h"
#include "base/pipe.h"
#include "store/backup.h"
#include "store/seed_file.h"

namespace ldb::app {
namespace {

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
    if (store::fact(client.database, facts::my_key()) == key) return;
    store::Transaction transaction{client.database};
    const std::string old_key = store::fact(client.database, facts::my_key());
    if (!old_key.empty() && old_key != key) {
        client.tell(notice::KeyChanged{fingerprint(client.me.key())});
        conclude_all(client);
    }
    store::set_fact(client.database, facts::my_key(), key);
    transaction.commit();
}

}  // namespace

Status make_new_key(const Settings& settings) {
    if (!status_of(settings.key_file)) return create_key(settings);
    return Error{
        fmt::format("there is a key at {}; if you really mean to give it up, move it away first",
                    settings.key_file)};
}

Result<std::unique_ptr<Workspace>> Workspace::open(const Settings& settings) {
    return open(settings, login_of(settings));
}

Result<std::unique_ptr<Workspace>> Workspace::open(const Settings& settings,
                                                   const mail::Login& login) {
    const bool was_lost = is_game_file_lost(settings);
    std::unique_ptr<Workspace> workspace{new Workspace{open_for_writing(settings)}};
    store::Database& database = workspace->database_;
    const auto seed = load_seed(settings, database);
    if (!seed) return seed.error();
    if (const Status read = read_people_file(database, settings.people_file); !read) {
        return read.error();
    }
    workspace->client_ = std::make_unique<Client>(settings, database, *seed, Surroundings::real());
    Client& client = workspace->client();
    workspace->account_ = std::make_unique<MailAccount>(client.settings, login);
    client.stop_request = [cancel = login.cancel_descriptor] { return is_readable(cancel); };
    notice_new_key(client);
    follow_folder(client, workspace->account());
    follow_clock(client);
    follow_timeout(client);
    if (was_lost) client.tell(notice::GameFileLost{});
    resume_computer(client);
    return workspace;
}

bool Workspace::has_lost_its_file() const {
    const auto status = status_of(database_.path());
    return !status || !opened_ || status->inode != opened_->inode;
}

Problems Workspace::read_mail(const std::vector<MailFile>& more, const Progress& progress) {
    const Settings& settings = client_->settings;
    Problems problems;
    if (const Status read = read_people_file(database_, settings.people_file); !read) {
        problems.push_back(read.error().message);
    }
    follow_clock(*client_);
    const protocol::Time began = client_->now();
    for (std::string& problem : read_mailboxes(*client_, *account_, more, progress))
        problems.push_back(std::move(problem));
    follow_reading(*client_, began, problems.empty() ? Opened::every_mailbox : Opened::not_all);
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
