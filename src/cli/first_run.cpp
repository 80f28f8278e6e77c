#include "cli/first_run.h"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "mail/server/providers.h"
#include "tui/terminal.h"

namespace ldb::cli {
namespace {

constexpr int kColumns = 78;

void explain(const std::string& text) {
    print_line('\n' + join(wrapped(text, kColumns), "\n"));
}

std::string login_name() {
    const passwd* user = getpwuid(getuid());
    return user == nullptr ? "" : user->pw_name;
}

// Builds the file a line at a time, checking each answer as the settings reader will.
class Interview {
public:
    explicit Interview(const app::Settings& settings) : settings_{settings} {}

    // Nothing if the input ended first.
    std::optional<std::string> hold() && {
        set("myname", "Your name", "");
        const auto address = Address::parse_typed(set("myaddr", "Your mail address", ""));
        if (has_ended_) return std::nullopt;
        if (address && address->domain().empty()) {
            explain("With no @, only users of this machine can write to that address.");
        }
        const auto provider = address ? mail::provider_for(*address) : std::nullopt;
        explain(
            fmt::format("How does your mail come and go?\n"
                        "  1  Through {} servers (IMAP and SMTP)\n"
                        "  2  Through the mail system of this machine\n"
                        "  3  I will save each move to a file; this machine can send",
                        provider ? provider->name + "'s" : "my provider's"));
        std::string way;
        while (way != "1" && way != "2" && way != "3" && !has_ended_) {
            way = answer("Type 1, 2 or 3", address && address->domain().empty() ? "2" : "1");
        }
        if (way == "1") {
            ask_about_servers(provider, address ? address->domain() : "");
        } else {
            const char* spool = std::getenv("MAIL");
            set("mailfile",
                way == "2" ? "Your mailbox or Maildir" : "The file, in your home folder",
                way == "3"         ? "ldb.rcv"
                : spool != nullptr ? spool
                                   : "/var/mail/" + login_name());
            set("sendcmd", "The command that sends",
                status_of("/usr/sbin/sendmail") ? "/usr/sbin/sendmail -oi -t < $m"
                                                : settings_.send_command);
        }
        return has_ended_ ? std::nullopt : std::optional{text_};
    }

private:
    std::string answer(const std::string& question, const std::string& usual) {
        if (has_ended_) return "";
        const auto typed =
            ask(usual.empty() ? question + ": " : fmt::format("{} [{}]: ", question, usual));
        has_ended_ = !typed;
        return typed && !typed->empty() ? *typed : usual;
    }

    std::string set(const std::string& name, const std::string& question,
                    const std::string& usual) {
        while (!has_ended_) {
            std::string value = answer(question, usual);
            const std::string line = fmt::format("{}={}\n", name, value);
            const auto checked = app::parse_settings(line, settings_.home, "");
            if (checked && !value.empty()) {
                text_ += line;
                return value;
            }
            if (!checked) {
                print_line(checked.error().message.substr(checked.error().message.find(name)));
            }
        }
        return "";
    }

    void ask_about_servers(const std::optional<mail::Provider>& provider, std::string_view domain) {
        set("mailfile", "Incoming",
            provider ? provider->imap : fmt::format("imaps://imap.{}/INBOX", domain));
        set("smtp", "Outgoing", provider ? provider->smtp : fmt::format("smtps://smtp.{}", domain));
        const bool needs_token = provider && provider->needs_token;
        explain(fmt::format(
            "{}ldb stores no password. It runs a command that prints one, such as \"pass show "
            "mail\". The simplest is a file that only you can read:\n"
            "  (umask 077; cat > ~/.ldbpassword)",
            provider ? provider->advice + ' ' : ""));
        if (needs_token) {
            set("tokencmd", "Command that prints a token", "");
        } else {
            set("passwordcmd", "Command that prints the password", "cat ~/.ldbpassword");
        }
    }

    const app::Settings& settings_;
    std::string text_ = "# Settings for ldb. See man ldbrc, or ldb -help.\n";
    bool has_ended_ = false;
};

Status interview(const app::Settings& settings) {
    const auto text = Interview{settings}.hold();
    if (!text) return Error{"the questions were not finished, so nothing was written"};
    if (Status written = replace_file(settings.path, *text, Access::owner_only); !written) {
        return written;
    }
    explain(
        fmt::format("Wrote {}. ldb -doctor tests it, and ldb -start ADDRESS invites a friend.\n",
                    settings.path));
    return {};
}

}  // namespace

bool offer_first_run(const app::Settings& settings) {
    if (status_of(settings.path) || !tui::Terminal::is_available()) return false;
    print_line("Welcome to Long Distance Backgammon. To play by mail, ldb needs a few settings.");
    const auto wish = ask(fmt::format("Write {} now? [Y/n] ", settings.path));
    if (!wish || starts_with_any_case(*wish, "n")) return false;
    const Status done = interview(settings);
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
    return interview(*settings);
}

}  // namespace ldb::cli
