// The first run's questions about IMAP and SMTP. Each answer is tried at once, and a failure leads
// back to the question that was answered wrongly.
#pragma once

#include <optional>
#include <string>

#include "cli/setup/interview.h"
#include "mail/server/providers.h"

namespace ldb::cli {

// Returns the password if one was typed, for the caller to keep once all is answered.
std::string ask_about_account(Interview& interview, const std::optional<mail::Provider>& provider);

// Microsoft's sign-in, with the code shown on standard output.
Status sign_in_with_code(const app::Settings& settings);

}  // namespace ldb::cli
