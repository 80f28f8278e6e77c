#include "cli/setup/account_questions.h"

#include <array>
#include <cstdio>
#include <set>

#include "app/home/mail_account.h"
#include "base/format.h"
#include "base/text.h"
#include "cli/console/console.h"
#include "mail/mailbox.h"
#include "mail/server/logging_in.h"
#include "mail/server/oauth.h"

namespace ldb::cli {
namespace {

using mail::Fault;

struct ServerQuestion {
    const char* setting;
    const char* question;
    const char* protocol;
};
constexpr std::array<ServerQuestion, 2> kServers{
    {{"mailfile", "Incoming", "imap"}, {"smtp", "Outgoing", "smtp"}}};

class AccountQuestions {
public:
    AccountQuestions(Interview& interview, mail::Provider provider)
        : interview_{interview}, provider_{std::move(provider)} {}

    AccountAnswers ask() && {
        explain(
            "Your password will go to these two servers and no others. Press Enter if they are "
            "right.");
        for (const ServerQuestion& server : kServers) {
            interview_.ask_for(server.setting, server.question,
                               &server == kServers.data() ? provider_.imap : provider_.smtp);
            try_until_it_works(server, Stage::reaching);
        }
        if (!provider_.advice.empty()) explain(provider_.advice);
        ask_for_login();
        for (bool has_changed = true; has_changed;) {
            // A login that is mended for one server must still suit the other.
            try_until_it_works(kServers.front(), Stage::logging_in);
            has_changed = try_until_it_works(kServers.back(), Stage::logging_in);
        }
        if (!answers_.is_untested && !interview_.has_ended())
            print_line("Both servers took your login.");
        if (interview_.settings().user == interview_.settings().my_address.text())
            interview_.set("user", "");
        return std::move(answers_);
    }

private:
    enum class Stage { reaching, logging_in };

    struct Trial {
        std::optional<Error> failure;
        Fault fault = Fault::other;
        bool took_login = false;
    };

    Trial try_server(const ServerQuestion& server, Stage stage) {
        const app::Settings settings = interview_.settings();
        const mail::Login login = login_so_far(interview_, answers_);
        const bool is_incoming = &server == kServers.data();
        const std::string& url = is_incoming ? settings.mail_files.front().location : settings.smtp;
        if (const mail::Visit visit = try_login(url, server.protocol, login); visit.failure)
            return {visit.failure, visit.fault};
        if (!is_incoming || stage == Stage::reaching) return {};
        // Outlook.com takes a login even while IMAP is switched off.
        const auto opened = mail::Mailboxes{}.check({url, login});
        return opened ? Trial{} : Trial{.failure = opened.error(), .took_login = true};
    }

    // Returns whether the login was changed.
    bool try_until_it_works(const ServerQuestion& server, Stage stage) {
        bool has_new_login = false;
        while (!interview_.has_ended() && !answers_.is_untested) {
            const Trial trial = try_server(server, stage);
            if (!trial.failure) return has_new_login;
            explain("That did not work: " + trial.failure->message + '.');
            const bool has_failed_before = !failed_.insert({&server, stage}).second;
            answers_.is_untested =
                has_failed_before &&
                interview_.agrees("Keep the answers as they are, and test nothing more?", false);
            if (answers_.is_untested) break;
            if (trial.fault == Fault::untrusted && ask_for_certificate()) continue;
            if (trial.took_login && !has_failed_before) {
                explain("Mend that and press Enter to try again, or name another mailbox.");
                interview_.ask_for(server.setting, server.question);
                continue;
            }
            const bool blames_login = stage == Stage::logging_in &&
                                      trial.fault != Fault::unreachable &&
                                      trial.fault != Fault::untrusted;
            // A server that goes on refusing the login may be somebody else's.
            if (!blames_login || has_failed_before)
                interview_.ask_for(server.setting, server.question);
            if (blames_login) ask_for_login();
            has_new_login |= blames_login;
        }
        return false;
    }

    bool ask_for_certificate() {
        const std::string file =
            interview_.answer("A file with its certificate, or Enter to change the server", "");
        if (!file.empty()) interview_.set("cafile", file);
        return !file.empty();
    }

    void ask_for_login() {
        interview_.ask_for("user", "Login name", provider_.login);
        const std::string incoming = interview_.settings().mail_files.front().location;
        if (contains(incoming, "outlook.office365.com") ||
            (provider_.needs_sign_in && interview_.agrees("Sign in with Microsoft?", true))) {
            return ask_for_sign_in();
        }
        interview_.set("clientid", "");
        answers_.password = interview_.secret_answer(
            "Password (not shown), or Enter to name a command that prints it");
        if (answers_.password.empty()) {
            interview_.ask_for("passwordcmd", "The command");
        } else {
            interview_.set("passwordcmd", "");
        }
    }

    void ask_for_sign_in() {
        explain(
            "Microsoft takes no passwords, and signs in only a registered application. At "
            "entra.microsoft.com, under App registrations, add one for \"any organizational "
            "directory and personal accounts\". Under its Authentication, allow public client "
            "flows.");
        explain(
            "A personal account can no longer register an application without a directory. Signing "
            "up for Azure gives it one, or someone who has a directory can register it for you. "
            "Even then, Microsoft refuses to send for some personal accounts, with the error "
            "5.7.139. Another provider may be less trouble.");
        while (!interview_.has_ended()) {
            interview_.ask_for("clientid", "Its application (client) ID");
            const std::string usual = interview_.settings().oauth_url;
            if (const std::string url = interview_.answer("Sign in at", usual); url != usual)
                interview_.set("oauthurl", url);
            if (interview_.has_ended()) return;
            const Status signed_in = sign_in_with_code(interview_.settings());
            if (signed_in) return;
            explain("That did not work: " + signed_in.error().message + '.');
            answers_.is_untested = interview_.agrees(
                "Keep the answers as they are, and run ldb -signin later?", false);
            if (answers_.is_untested) return;
        }
    }

    Interview& interview_;
    mail::Provider provider_;
    AccountAnswers answers_;
    std::set<std::pair<const ServerQuestion*, Stage>> failed_;
};

}  // namespace

mail::Login login_so_far(const Interview& interview, const AccountAnswers& answers) {
    mail::Login login = login_of(interview.settings());
    if (!answers.password.empty()) use_password(login, answers.password);
    return login;
}

AccountAnswers ask_about_account(Interview& interview,
                                 const std::optional<mail::Provider>& provider) {
    const Address address = interview.settings().my_address;
    const mail::Provider guess{.imap = fmt::format("imaps://imap.{}/INBOX", address.domain()),
                               .smtp = fmt::format("smtps://smtp.{}", address.domain()),
                               .login = address.text()};
    return AccountQuestions{interview, provider.value_or(guess)}.ask();
}

Status sign_in_with_code(const app::Settings& settings) {
    return sign_in(login_of(settings), [](const std::string& page, const std::string& code) {
        explain(fmt::format("In any browser, open {} and enter the code {}. Waiting for that...",
                            page, code));
        std::fflush(stdout);
    });
}

}  // namespace ldb::cli
