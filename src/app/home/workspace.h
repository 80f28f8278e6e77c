// A client with its real surroundings: the files under the user's home, and their mail.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/home/game_file.h"
#include "app/home/reading.h"
#include "app/table/client.h"
#include "base/files.h"

namespace ldb::app {

// Replaces a lost key. Tables that were played with the old one cannot go on.
Status make_new_key(const Settings& settings);

class Workspace {
public:
    // Makes the game file and the key on a first run, and any move that the computer owes.
    static Result<std::unique_ptr<Workspace>> open(const Settings& settings);
    // With a copy of another workspace's login, or one that can be cancelled. The engine's thinking
    // is then cancelled too.
    static Result<std::unique_ptr<Workspace>> open(const Settings& settings,
                                                   const mail::Login& login);

    Client& client() { return *client_; }
    MailAccount& account() { return *account_; }
    // The path of the game file has come to name another file, or none, as after a restore.
    [[nodiscard]] bool has_lost_its_file() const;

    // Reads the mailboxes and `more`, and acts on all that is new. One that cannot be read does
    // not stop the others.
    Problems read_mail(const std::vector<MailFile>& more, const Progress& progress);
    // Brings the people file, the audit file and the backup up to date.
    Problems write_files();

private:
    explicit Workspace(store::Database database)
        : database_{std::move(database)}, opened_{status_of(database_.path())} {}

    store::Database database_;
    std::optional<FileStatus> opened_;
    std::unique_ptr<Client> client_;
    std::unique_ptr<MailAccount> account_;
};

}  // namespace ldb::app
