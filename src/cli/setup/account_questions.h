// The first run's questions about IMAP and SMTP. Each answer is tried at once, and a failure leads
// back to the question that was answered wrongly.
#pragma once

#include <optional>
#include <string>

#include "cli/setup/interview.h"
#include "mail/server/login.h"
#include "mail/server/providers.h"

namespace ldb::cli {

struct AccountAnswers {
    // If one was typed. The caller keeps it once all is answered.
    std::string password;
    // The user has chosen to keep answers that did not work.
    bool is_untested = false;
};

// By the answers so far, before the password has been stored.
mail::Login login_so_far(const Interview& interview, const AccountAnswers& answers);

AccountAnswers ask_about_account(Interview& interview,
                                 const std::optional<mail::Provider>& provider);

// Microsoft's sign-in, with the code shown on standard output.
Status sign_in_with_code(const app::Settings& settings);

}  // namespace ldb::cli
