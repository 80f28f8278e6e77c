// The user's mailboxes and mailer, as the settings name them.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "app/config/settings.h"
#include "mail/mailbox.h"
#include "mail/send/mailer.h"

namespace ldb::app {

mail::Login login_of(const Settings& settings);

class MailAccount {
public:
    // `login` may be a copy of another's, so that threads share what they learn of the password.
    MailAccount(const Settings& settings, mail::Login login)
        : settings_{settings}, login_{std::move(login)} {}

    [[nodiscard]] const mail::Login& login() const { return login_; }
    [[nodiscard]] std::unique_ptr<mail::Mailer> make_mailer() const;
    mail::Mailboxes& mailboxes() { return mailboxes_; }

    // In the order of the settings.
    [[nodiscard]] std::vector<mail::Source> named_sources() const;
    // Their archives and spam folders. It logs in to find out, and says why if it cannot.
    std::vector<mail::Source> other_sources(const std::function<void(const Error&)>& on_failure);
    // That of the setting, or else one that only a club is kept in.
    [[nodiscard]] std::string name_of_folder() const;
    // Whether there is the setting, or a mailfile that can have a folder beside it.
    [[nodiscard]] bool may_have_folder() const;
    // An error if no mailfile can have a folder beside it.
    [[nodiscard]] Result<mail::Source> folder() const;
    // Whether mail can be moved from there to the folder.
    [[nodiscard]] bool leads_to_folder(const mail::Source& source) const;

private:
    const Settings& settings_;
    mail::Login login_;
    mail::Mailboxes mailboxes_;
};

}  // namespace ldb::app
