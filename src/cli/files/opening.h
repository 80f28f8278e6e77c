// Opening the user's files for a command, and putting them away after it.
#pragma once

#include <functional>

#include "app/home/workspace.h"
#include "cli/options/options.h"

namespace ldb::cli {

enum class Needs {
    nothing,
    // On a first run in a terminal, the questions are asked.
    mail,
};

// Opens the workspace, reads the mail first if -read was given, and does the work. Then sends what
// is due, writes the files and prints the notices, whether or not the work was refused.
Status with_workspace(const Options& options, Needs needs,
                      const std::function<Status(app::Workspace&)>& work);
// Does what -read asks, if it was given, before a command that only looks. Standard output is left
// to that command.
Status read_first(const Options& options);
// For work that changes nothing and sends nothing.
Status with_client(const std::function<Status(app::Client&)>& work);

// The mailboxes, and the files on the command line. Returns what could not be read.
app::Problems read_mail(app::Workspace& workspace, const Options& options);

}  // namespace ldb::cli
