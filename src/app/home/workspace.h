// A client with its real surroundings: the files under the user's home, and their mail.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/home/game_file.h"
#include "app/table/client.h"
#include "mail/mailbox.h"
#include "mail/send/mailer.h"

namespace ldb::app {

// Replaces a lost key. Tables that were played with the old one cannot go on.
Status make_new_key(const Settings& settings);

// Waits for servers and commands end early once `cancel_descriptor` is readable.
mail::Login login_of(const Settings& settings, int cancel_descriptor = -1);
std::unique_ptr<mail::Mailer> make_mailer(const Settings& settings, int cancel_descriptor = -1);

using Problems = std::vector<std::string>;
using Progress = std::function<void(std::uint64_t done, std::uint64_t total)>;

class Workspace {
public:
    // Makes the game file and the key on a first run, and any move that the computer owes.
    static Result<std::unique_ptr<Workspace>> open(const Settings& settings,
                                                   int cancel_descriptor = -1);

    Client& client() { return *client_; }
    // Waits and the engine's thinking end early once it is readable; -1 for none.
    [[nodiscard]] int cancel_descriptor() const { return cancel_descriptor_; }

    // Reads the mailboxes and `more`, and acts on all that is new. One that cannot be read does
    // not stop the others.
    Problems read_mail(const std::vector<MailFile>& more, const Progress& progress);
    // Brings the people file, the audit file and the backup up to date.
    Problems write_files();

private:
    Workspace(store::Database database, int cancel_descriptor)
        : database_{std::move(database)}, cancel_descriptor_{cancel_descriptor} {}

    store::Database database_;
    int cancel_descriptor_;
    std::unique_ptr<Client> client_;
};

}  // namespace ldb::app
