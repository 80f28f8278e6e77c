// What a scan of any kind of mailbox is asked, and what it answers.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "mail/message/message.h"
#include "mail/server/login.h"

namespace ldb::mail {

struct Source {
    enum class Role {
        // By the user.
        named,
        // The rest are beside a named one, in its account.
        archive,
        spam,
        // ldb's own, which is empty until it has been made.
        folder,
    };

    // The absolute path of an mbox, a saved message, a bare body, a Maildir or a plain folder of
    // such files; a glob pattern; or an imap:// or imaps:// URL.
    std::string location;
    Login login;
    Role role = Role::named;
    // An IMAP mailbox to take in place of the URL's, as the server spells it.
    std::string mailbox;
};

struct Scan {
    // Lower-case letters that start with "ldb". A message is delivered if its subject, its
    // In-Reply-To, its References or its decoded text holds one of them in any case. So is a bounce
    // that shows the tag of one of ldb's subjects, unless a server's search has passed over it.
    std::vector<std::string> words;
    // From the last scan of this source. If it is empty or makes no sense, everything is read.
    std::string cursor;
    // Called on the calling thread, in the mailbox's order. A message may come more than once.
    std::function<void(const Message&)> deliver;
    // Optional, and also on the calling thread. Only the ratio means anything.
    std::function<void(std::uint64_t done, std::uint64_t total)> progress;
};

// A plain file that was read from start to end and held nothing but delivered messages.
struct SpentFile {
    std::string path;
    // From before it was read. A file that now differs may hold more.
    FileStatus status;
};

struct Scanned {
    // Bytes, not text. The same as before if the source has not changed.
    std::string cursor;
    // What could not be read, and why. Everything else was.
    std::vector<std::string> warnings;
    // The warnings that still hold: about messages that each scan will try again.
    std::vector<std::string> stuck;
    // Why it ended early. The cursor then stands where it got to.
    std::optional<Error> failure;
    std::vector<SpentFile> spent;
    // Of ldb's own folder: a message that the old cursor had passed may have gone. Errs toward yes.
    bool may_have_lost_mail = false;
    // It shows so many that the server may be hiding older ones.
    bool is_full = false;
};

}  // namespace ldb::mail
