#include "cli/setup/account_questions.h"

#include <array>
#include <cstdio>
#include <set>

#include "app/home/mail_account.h"
#include "base/format.h"
#include "base/text.h"
#include "cli/console/console.h"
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

    std::string ask() && {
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
        if (!is_untested_ && !interview_.has_ended()) print_line("Both servers took your login.");
        if (interview_.settings().user == interview_.settings().my_address.text())
            interview_.set("user", "");
        return std::move(password_);
    }

private:
    enum class Stage { reaching, logging_in };

    mail::Visit try_server(const ServerQuestion& server) {
        const app::Settings settings = interview_.settings();
        mail::Login login = login_of(settings);
        if (!password_.empty()) use_password(login, password_);
        const bool is_incoming = &server == kServers.data();
        return try_login(is_incoming ? settings.mail_files.front().location : settings.smtp,
                         server.protocol, login);
    }

    // Returns whether the login was changed.
    bool try_until_it_works(const ServerQuestion& server, Stage stage) {
        bool has_new_login = false;
        while (!interview_.has_ended() && !is_untested_) {
            const mail::Visit visit = try_server(server);
            if (!visit.failure) return has_new_login;
            explain("That did not work: " + visit.failure->message + '.');
            const bool has_failed_before = !failed_.insert({&server, stage}).second;
            is_untested_ =
                has_failed_before &&
                interview_.agrees("Keep the answers as they are, and test nothing more?", false);
            if (is_untested_) break;
            if (visit.fault == Fault::untrusted && ask_for_certificate()) continue;
            const bool blames_login = stage == Stage::logging_in &&
                                      visit.fault != Fault::unreachable &&
                                      visit.fault != Fault::untrusted;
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
        password_ = interview_.secret_answer(
            "Password (not shown), or Enter to name a command that prints it");
        if (password_.empty()) {
            interview_.ask_for("passwordcmd", "The command");
        } else {
            interview_.set("passwordcmd", "");
        }
    }

    void ask_for_sign_in() {
        explain(
            "Microsoft takes no passwords, and signs in only a registered application. Registering "
            "one is "
            "free: at entra.microsoft.com, under App registrations, add one for \"any "
            "organizational "
            "directory and personal accounts\". Under its Authentication, allow public client "
            "flows.");
        while (!interview_.has_ended()) {
            interview_.ask_for("clientid", "Its application (client) ID");
            const std::string usual = interview_.settings().oauth_url;
            if (const std::string url = interview_.answer("Sign in at", usual); url != usual)
                interview_.set("oauthurl", url);
            if (interview_.has_ended()) return;
            const Status signed_in = sign_in_with_code(interview_.settings());
            if (signed_in) return;
            explain("That did not work: " + signed_in.error().message + '.');
            is_untested_ = interview_.agrees(
                "Keep the answers as they are, and run ldb -signin later?", false);
            if (is_untested_) return;
        }
    }

    Interview& interview_;
    mail::Provider provider_;
    std::string password_;
    std::set<std::pair<const ServerQuestion*, Stage>> failed_;
    bool is_untested_ = false;
};

}  // namespace

std::string ask_about_account(Interview& interview, const std::optional<mail::Provider>& provider) {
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
