// Tries each part of the set-up, and says what to fix.
#pragma once

#include <functional>
#include <string>

#include "app/config/settings.h"

namespace ldb::app {

struct Finding {
    std::string part;
    bool is_sound = true;
    std::string detail;
};

// Reports each finding as it is made, since some take time. Sends one mail, to the user.
void examine(const Settings& settings, const std::function<void(const Finding&)>& report);

}  // namespace ldb::app
