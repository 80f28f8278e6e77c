#include "app/home/mail_account.h"

#include <algorithm>
#include <set>

#include "base/format.h"
#include "mail/send/sendcmd.h"
#include "mail/send/smtp.h"

namespace ldb::app {

mail::Login login_of(const Settings& settings) {
    return {.user = settings.user,
            .password_command = settings.password_command,
            .token_command = settings.token_command,
            .oauth = {settings.client_id, settings.oauth_url, settings.token_file},
            .ca_file = settings.ca_file,
            .home = settings.home,
            .timeout = settings.patience};
}

std::unique_ptr<mail::Mailer> MailAccount::make_mailer() const {
    if (!settings_.smtp.empty()) return std::make_unique<mail::SmtpMailer>(settings_.smtp, login_);
    return std::make_unique<mail::CommandMailer>(settings_.send_command, settings_.home,
                                                 settings_.temp_file, settings_.patience,
                                                 login_.cancel_descriptor);
}

std::vector<mail::Source> MailAccount::named_sources() const {
    std::vector<mail::Source> sources;
    sources.reserve(settings_.mail_files.size());
    for (const MailFile& file : settings_.mail_files) sources.push_back({file.location, login_});
    return sources;
}

std::vector<mail::Source> MailAccount::other_sources(
    const std::function<void(const Error&)>& on_failure) {
    std::vector<mail::Source> others;
    std::set<std::string> accounts;
    for (const mail::Source& named : named_sources()) {
        if (!accounts.insert(account_of(named)).second) continue;
        const auto found = mailboxes_.beside(named);
        if (found) {
            others.insert(others.end(), found->begin(), found->end());
        } else {
            on_failure(found.error());
        }
    }
    return others;
}

std::string MailAccount::name_of_folder() const {
    return settings_.folder.empty() ? "ldb" : settings_.folder;
}

bool MailAccount::may_have_folder() const {
    return !settings_.folder.empty() ||
           std::ranges::any_of(settings_.mail_files, [](const MailFile& file) {
               return mail::has_folders(file.location);
           });
}

Result<mail::Source> MailAccount::folder() const {
    if (settings_.folder.starts_with('/')) return mail::folder_beside({}, settings_.folder);
    for (const mail::Source& named : named_sources()) {
        if (mail::has_folders(named.location)) return folder_beside(named, name_of_folder());
    }
    return Error{
        fmt::format("folder={} needs a mailfile that is an IMAP URL or a Maildir; or give a "
                    "Maildir's full path",
                    name_of_folder())};
}

bool MailAccount::leads_to_folder(const mail::Source& source) const {
    using Role = mail::Source::Role;
    // What the user has archived is where they want it.
    if (settings_.folder.empty() || (source.role != Role::named && source.role != Role::spam))
        return false;
    const auto ours = folder();
    if (!ours) return false;
    return mail::is_imap_url(ours->location) ? account_of(*ours) == account_of(source)
                                             : !mail::is_imap_url(source.location);
}

}  // namespace ldb::app
