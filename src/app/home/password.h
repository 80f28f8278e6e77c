// Keeps the mail password where the first run can put it.
#pragma once

#include <string>

#include "app/config/settings.h"

namespace ldb::app {

struct KeptPassword {
    // For the passwordcmd setting.
    std::string command;
    // The file, or empty for the system's keyring.
    std::string file;
};

// In the keyring if there is one that works, and else in a file that only the user can read.
Result<KeptPassword> keep_password(const Settings& settings, const std::string& password);

}  // namespace ldb::app
