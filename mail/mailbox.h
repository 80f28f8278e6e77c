// Finds the mail meant for ldb, wherever the user keeps it, and files it in ldb's own folder.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "mail/scan/request.h"

namespace ldb::mail {

bool is_imap_url(std::string_view location);
// Whether a folder can be made beside it: it is on an IMAP server, or is a Maildir.
bool has_folders(const std::string& location);
// The same for all the mailboxes of one login on one server; for others, the location.
std::string account_of(const Source& source);

// An error, with advice, if the source is a Maildir that has gone, as on a disk that is not
// mounted. `cursor` is from its last scan.
Status check_present(const Source& source, std::string_view cursor);

// The user's mailboxes. It logs in once to each account, and does not try again one that has
// failed, until `hang_up`. Only `make`, `add` and `put_away` change anything.
class Mailboxes {
public:
    Mailboxes();
    Mailboxes(const Mailboxes&) = delete;
    Mailboxes& operator=(const Mailboxes&) = delete;
    ~Mailboxes();
    void hang_up();

    // A file that does not exist is an empty mailbox, unless `check_present` refuses it.
    Result<Scanned> scan(const Source& source, const Scan& request);
    // For a scan that wants only the mail that is yet to come.
    Result<std::string> cursor_at_end(const Source& source, const std::vector<std::string>& words);
    // What the source is, such as "a Maildir", or what to fix.
    Result<std::string> check(const Source& source, std::string_view cursor = {});

    // The archive and the spam folder of that account, as far as it has them.
    Result<std::vector<Source>> beside(const Source& named);

    // Unless it is there. Returns its name on the server, or its path.
    Result<std::string> make(const Source& folder);
    // Both make the folder if need be. `handles` are from scans of `from`, in the folder's account.
    Status add(const Source& folder, std::string_view message);
    Status put_away(const Source& from, const std::vector<std::string>& handles,
                    const Source& folder);

private:
    struct Account;
    Result<Account*> account_for(const Source& source);

    std::map<std::string, std::unique_ptr<Account>> accounts_;
};

// ldb's own folder in the account of `named`. A name that starts with a slash is a Maildir's path.
Source folder_beside(const Source& named, const std::string& name);

// With a connection of its own.
Result<Scanned> scan(const Source& source, const Scan& request);
// A file of up to `kLargestMessage` bytes, decoding all of each message.
Result<Scanned> scan_whole_file(const std::string& path, const Scan& request);

}  // namespace ldb::mail
