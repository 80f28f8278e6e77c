#include "cli/setup/first_run.h"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

#include "app/home/doctor.h"
#include "app/home/mail_account.h"
#include "app/home/password.h"
#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/console/console.h"
#include "cli/setup/account_questions.h"
#include "mail/mailbox.h"
#include "tui/terminal/terminal.h"

namespace ldb::cli {
namespace {

std::string login_name() {
    const passwd* user = getpwuid(getuid());
    return user == nullptr ? "" : user->pw_name;
}

enum class Way { servers, this_machine, by_hand };

Way ask_for_way(Interview& interview, const std::optional<mail::Provider>& provider) {
    const bool is_local = interview.settings().my_address.domain().empty();
    if (is_local) explain("With no @, only users of this machine can write to that address.");
    explain(
        fmt::format("How does your mail come and go?\n"
                    "  1  Through {}'s servers (IMAP and SMTP)\n"
                    "  2  Through the mail system of this machine\n"
                    "  3  I will save each move to a file; this machine can send",
                    provider && !provider->name.empty() ? provider->name : "my provider"));
    while (!interview.has_ended()) {
        if (const auto number =
                parse_int(interview.answer("Type 1, 2 or 3", is_local ? "2" : "1"), 1, 3)) {
            return static_cast<Way>(*number - 1);
        }
    }
    return Way::by_hand;
}

void ask_about_this_machine(Interview& interview, Way way) {
    const char* spool = std::getenv("MAIL");
    if (way == Way::by_hand) {
        interview.ask_for("mailfile", "The file, in your home folder", "ldb.rcv");
    } else {
        interview.ask_for("mailfile", "Your mailbox or Maildir",
                          spool != nullptr ? spool : "/var/mail/" + login_name());
    }
    interview.ask_for("sendcmd", "The command that sends",
                      status_of("/usr/sbin/sendmail") ? "/usr/sbin/sendmail -oi -t < $m"
                                                      : interview.settings().send_command);
}

Result<std::string> make_folder(const Interview& interview, const AccountAnswers& answers) {
    const app::Settings settings = interview.settings();
    app::MailAccount account{settings, login_so_far(interview, answers)};
    const auto folder = account.folder();
    if (!folder) return folder.error();
    return account.mailboxes().make(*folder);
}

void offer_folder(Interview& interview, const AccountAnswers& answers) {
    if (interview.has_ended() ||
        !mail::has_folders(interview.settings().mail_files.front().location))
        return;
    explain(
        "ldb can move the turns that you have answered to a mail folder named ldb, and keep your "
        "own moves "
        "there. Your inbox then stays quiet, and you can play from a second computer.");
    if (!interview.agrees("Use that folder?", true)) return;
    interview.set("folder", "ldb");
    if (answers.is_untested) return;
    // Mail to guests would wait for a folder that cannot be made.
    const auto made = make_folder(interview, answers);
    if (made) return print_line(fmt::format("The folder {} is ready.", printable(*made)));
    interview.set("folder", "");
    explain(fmt::format(
        "The folder could not be made: {}. So ldb starts without one. To have one later, make it "
        "in your mail program, and give its name in the folder setting.",
        made.error().message));
}

Status store_password(Interview& interview, const std::string& password) {
    if (password.empty()) return {};
    const auto kept = keep_password(interview.settings(), password);
    if (!kept) return kept.error();
    interview.set("passwordcmd", kept->command);
    explain(kept->file.empty()
                ? "The password is in your keyring."
                : fmt::format("The password is in {}, which only you can read.", kept->file));
    return {};
}

Status print_examination(const app::Settings& settings) {
    int faults = 0;
    app::examine(settings, [&](const app::Finding& finding) {
        faults += finding.is_sound ? 0 : 1;
        print_line(fmt::format("{:<4} {:<10} {}", finding.is_sound ? "ok" : "FIX", finding.part,
                               finding.detail));
        std::fflush(stdout);
    });
    if (faults > 0) return Error{count_of(faults, "thing") + " to fix"};
    return {};
}

Status hold_interview(const app::Settings& defaults) {
    const Error unfinished{"the questions were not finished, so no settings were written"};
    Interview interview{defaults};
    interview.ask_for("myname", "Your name");
    interview.ask_for("myaddr", "Your mail address");
    if (interview.has_ended()) return unfinished;
    const auto provider = mail::provider_for(interview.settings().my_address, mail::ask_dns);
    const Way way = ask_for_way(interview, provider);
    const auto answers =
        way == Way::servers ? ask_about_account(interview, provider) : AccountAnswers{};
    if (way != Way::servers) ask_about_this_machine(interview, way);
    offer_folder(interview, answers);
    interview.set("crawford", "yes");
    if (interview.has_ended()) return unfinished;
    if (Status stored = store_password(interview, answers.password); !stored) return stored;
    if (Status written = replace_file(defaults.path, interview.text(), Access::owner_only);
        !written)
        return written;
    explain(fmt::format("Wrote {}.", defaults.path));
    if (way != Way::by_hand && interview.agrees("Test it now, with a mail to yourself?", true)) {
        if (const Status sound = print_examination(interview.settings()); !sound)
            print_line(capitalized(sound.error().message) + '.');
    }
    explain("ldb -start ADDRESS invites a friend, and ldb -doctor tests your mail at any time.\n");
    return {};
}

}  // namespace

bool offer_first_run(const app::Settings& settings) {
    if (status_of(settings.path) || !tui::Terminal::is_available()) return false;
    print_line("Welcome to Long Distance Backgammon. To play by mail, ldb needs a few settings.");
    const auto wish = ask(fmt::format("Write {} now? [Y/n] ", settings.path));
    if (!wish || starts_with_any_case(*wish, "n")) return false;
    const Status done = hold_interview(settings);
    if (!done) warn(done.error().message);
    return static_cast<bool>(done);
}

Status run_setup(const Options& /*options*/) {
    const auto settings = load_settings_quietly();
    if (!settings) return settings.error();
    if (status_of(settings->path)) {
        return Error{settings->path +
                     " is already there; edit it, or move it away to start afresh"};
    }
    return hold_interview(*settings);
}

Status run_signin(const Options& /*options*/) {
    const auto settings = load_settings();
    if (!settings) return settings.error();
    if (settings->client_id.empty())
        return Error{
            fmt::format("set clientid in {} first; see MICROSOFT in ldbrc(5)", settings->path)};
    Status signed_in = sign_in_with_code(*settings);
    if (signed_in) print_line("You are signed in.");
    return signed_in;
}

Status run_doctor(const Options& /*options*/) {
    const auto settings = load_settings();
    return settings ? print_examination(*settings) : settings.error();
}

}  // namespace ldb::cli
