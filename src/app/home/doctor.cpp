#include "app/home/doctor.h"

#include <sys/stat.h>

#include <thread>

#include "app/home/filing.h"
#include "app/home/workspace.h"
#include "app/notices/troubles.h"
#include "base/format.h"
#include "base/text.h"
#include "store/folder.h"
#include "store/outbox.h"
#include "store/schema.h"

namespace ldb::app {
namespace {

using OnFinding = std::function<void(const Finding&)>;

constexpr std::string_view kTestWord = "ldbdoctor";
constexpr std::chrono::seconds kLongestDelivery{20};
constexpr std::chrono::milliseconds kPause{500};

void examine_key(Client& client, const OnFinding& report) {
    const std::string& path = client.settings.key_file;
    struct stat status {};
    if (stat(path.c_str(), &status) == 0 && (status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
        return report(
            {"key", false, fmt::format("others can read it; run: chmod 600 \"{}\"", path)});
    }
    report({"key", true, fmt::format("{}; keep a copy of {}", fingerprint(client.me.key()), path)});
}

// Null if they cannot be used.
std::unique_ptr<Workspace> examine_files(const Settings& settings, const OnFinding& report) {
    try {
        auto workspace = Workspace::open(settings);
        if (!workspace) {
            report({"files", false, workspace.error().message});
            return nullptr;
        }
        Client& client = (*workspace)->client();
        store::check_soundness(client.database);
        report({"game file", true, settings.game_file});
        examine_key(client, report);
        const auto unsent = std::ssize(store::outbox(client.database));
        report({"outbox", unsent == 0,
                unsent == 0 ? "empty"
                            : count_of(unsent, "mail") + " not yet sent; ldb -outbox says why"});
        for (const Trouble kind : {Trouble::stuck, Trouble::beside, Trouble::filing}) {
            for (const std::string& trouble : troubles(client.database, kind))
                report({"stuck", false, trouble});
        }
        return std::move(*workspace);
    } catch (const store::Damaged& damage) {
        report({"game file", false, damage_advice(settings, damage)});
        return nullptr;
    }
}

Finding examine_folder(Client& client, MailAccount& account) {
    const auto folder = find_folder(client, account);
    if (!folder) return {"folder", false, folder.error().message};
    auto lacking = losses_of(client, account, *folder);
    if (!lacking) return {"folder", false, lacking.error().message};
    if (!lacking->tables.empty() || lacking->lacks_records) store::doubt_folder(client.database);
    for (const std::string& table : store::tables_never_copied(client.database))
        lacking->tables.insert(table);
    if (lacking->tables.empty() && !lacking->lacks_records)
        return {"folder", true, account.name_of_folder()};
    return {
        "folder", false,
        fmt::format("{} lacks copies of {}; run ldb -read to make them", account.name_of_folder(),
                    lacking->tables.empty() ? "your club's log"
                                            : count_of(std::ssize(lacking->tables), "table"))};
}

// Watches the mailboxes for one mail, reading only what comes after it was made.
class Lookout {
public:
    Lookout(MailAccount& account, std::string word)
        : mailboxes_{account.mailboxes()}, word_{std::move(word)} {
        for (const auto& sources :
             {account.named_sources(), account.other_sources([](const Error&) {})}) {
            for (const mail::Source& source : sources) {
                const auto cursor = mailboxes_.cursor_at_end(source, {std::string{kTestWord}});
                if (cursor) boxes_.push_back({source, *cursor});
            }
        }
    }

    // The kind of mailbox that it has reached.
    std::optional<mail::Source::Role> look() {
        for (auto& [source, cursor] : boxes_) {
            bool is_there = false;
            const auto check = [&](const mail::Message& m) {
                is_there |= contains(join(m.texts, ""), word_);
            };
            const auto scanned = mailboxes_.scan(source, {{std::string{kTestWord}}, cursor, check});
            if (scanned) cursor = scanned->cursor;
            if (is_there) return source.role;
        }
        return std::nullopt;
    }

private:
    struct Box {
        mail::Source source;
        std::string cursor;
    };
    mail::Mailboxes& mailboxes_;
    std::string word_;
    std::vector<Box> boxes_;
};

void examine_round_trip(const Settings& settings, MailAccount& account, const OnFinding& report) {
    const std::string word = protocol::Nonce{protocol::random_bytes()}.hex().substr(0, 16);
    Lookout lookout{account, word};
    const auto failure = account.make_mailer()->send(
        {.from = settings.my_address,
         .from_name = settings.my_name,
         .to = settings.my_address,
         .subject = "[ldb] Test mail",
         .text = fmt::format("This test came from ldb -doctor. You can delete it.\n\n{} {}\n",
                             kTestWord, word),
         .id = word,
         .date = Surroundings::real().now(),
         .author = mail::Author::program,
         .kind = "test"});
    if (failure) {
        // A server's failure comes with its own advice.
        return report({"sending", false,
                       failure->reason + (settings.smtp.empty()
                                              ? "; check sendcmd, or set smtp, in " + settings.path
                                              : "")});
    }
    report({"sending", true, "a test mail went to " + settings.my_address.text()});
    const auto deadline =
        std::chrono::steady_clock::now() + std::min(kLongestDelivery, settings.patience);
    auto place = lookout.look();
    for (; !place; place = lookout.look()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return report({"receiving", false,
                           "the test mail has not reached any mailfile. It may be slow. "
                           "If you save moves to a file by hand, this is as expected"});
        }
        std::this_thread::sleep_for(kPause);
    }
    report({"receiving", true,
            place == mail::Source::Role::spam
                ? "the test mail arrived, but in your spam folder; ldb looks there too"
                : "the test mail arrived"});
}

}  // namespace

void examine(const Settings& settings, const OnFinding& report) {
    const Status ready = check_mail_settings(settings);
    report({"settings", static_cast<bool>(ready), ready ? settings.path : ready.error().message});
    const auto workspace = examine_files(settings, report);
    MailAccount account{settings, login_of(settings)};
    for (const mail::Source& source : account.named_sources()) {
        const std::string cursor = workspace ? cursor_of(workspace->client(), source) : "";
        const auto kind = account.mailboxes().check(source, cursor);
        report({"mailfile", static_cast<bool>(kind),
                kind ? fmt::format("{}: {}", source.location, *kind) : kind.error().message});
    }
    if (workspace && keeps_copies(workspace->client()))
        report(examine_folder(workspace->client(), account));
    if (ready) examine_round_trip(settings, account, report);
}

}  // namespace ldb::app
