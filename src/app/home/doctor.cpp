#include "app/home/doctor.h"

#include <sys/stat.h>

#include <thread>

#include "app/home/workspace.h"
#include "base/format.h"
#include "base/text.h"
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

void examine_files(const Settings& settings, const OnFinding& report) {
    try {
        auto workspace = Workspace::open(settings);
        if (!workspace) return report({"files", false, workspace.error().message});
        Client& client = (*workspace)->client();
        store::check_soundness(client.database);
        report({"game file", true, settings.game_file});
        examine_key(client, report);
        const auto unsent = std::ssize(store::outbox(client.database));
        report({"outbox", unsent == 0,
                unsent == 0 ? "empty"
                            : count_of(unsent, "mail") + " not yet sent; ldb -outbox says why"});
    } catch (const store::Damaged& damage) {
        report({"game file", false, damage_advice(settings, damage)});
    }
}

// Watches the mailboxes for one mail, reading only what is new each time.
class Lookout {
public:
    Lookout(const Settings& settings, std::string word) : word_{std::move(word)} {
        for (const MailFile& file : settings.mail_files) {
            boxes_.push_back({{file.location, login_of(settings)}});
        }
    }

    bool has_seen_it() {
        bool seen = false;
        const auto look = [&](const mail::Message& m) {
            seen |= contains(join(m.texts, ""), word_);
        };
        for (auto& [source, cursor] : boxes_) {
            const auto scanned = mail::scan(source, {{std::string{kTestWord}}, cursor, look});
            if (scanned) cursor = scanned->cursor;
        }
        return seen;
    }

private:
    struct Box {
        mail::Source source;
        std::string cursor;
    };
    std::string word_;
    std::vector<Box> boxes_;
};

void examine_round_trip(const Settings& settings, const OnFinding& report) {
    const std::string word = protocol::Nonce{protocol::random_bytes()}.hex().substr(0, 16);
    const auto failure = make_mailer(settings)->send(
        {.from = settings.my_address,
         .from_name = settings.my_name,
         .to = settings.my_address,
         .subject = "[ldb] Test mail",
         .text = fmt::format("This test came from ldb -doctor. You can delete it.\n\n{} {}\n",
                             kTestWord, word),
         .id = word,
         .date = Surroundings::real().now(),
         .automatic = true});
    if (failure) {
        // A server's failure comes with its own advice.
        return report({"sending", false,
                       failure->reason + (settings.smtp.empty()
                                              ? "; check sendcmd, or set smtp, in " + settings.path
                                              : "")});
    }
    report({"sending", true, "a test mail went to " + settings.my_address.text()});
    Lookout lookout{settings, word};
    const auto deadline =
        std::chrono::steady_clock::now() + std::min(kLongestDelivery, settings.patience);
    while (!lookout.has_seen_it()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return report(
                {"receiving", false,
                 "the test mail has not reached any mailfile. It may be slow or in a spam "
                 "folder. If you save moves to a file by hand, this is as expected"});
        }
        std::this_thread::sleep_for(kPause);
    }
    report({"receiving", true, "the test mail arrived"});
}

}  // namespace

void examine(const Settings& settings, const OnFinding& report) {
    const Status ready = check_mail_settings(settings);
    report({"settings", static_cast<bool>(ready), ready ? settings.path : ready.error().message});
    examine_files(settings, report);
    for (const MailFile& file : settings.mail_files) {
        const auto kind = mail::check({file.location, login_of(settings)});
        report({"mailfile", static_cast<bool>(kind),
                kind ? fmt::format("{}: {}", file.location, *kind) : kind.error().message});
    }
    if (ready) examine_round_trip(settings, report);
}

}  // namespace ldb::app
