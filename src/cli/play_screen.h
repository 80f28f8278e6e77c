// The playing screen: passes its requests to a session::Sitting, and shows what comes of them.
#pragma once

#include <string>

#include "app/home/workspace.h"

namespace ldb::cli {

enum class Mail { watched, left_alone };
// Plays until the user quits, starting at that table.
Status sit_down(app::Workspace& workspace, const std::string& id, Mail mail);

}  // namespace ldb::cli
