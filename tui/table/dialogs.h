// Short exchanges that hold the terminal until they are over.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "tui/table/text_screens.h"
#include "tui/terminal/terminal.h"

namespace ldb::tui {

using Backdrop = std::function<void(Canvas&)>;

// The arrows and page keys scroll; any other key ends it, and is returned.
Input show_page(Terminal& terminal, const Page& page);

// A line of text, asked for at the foot of the backdrop. Nothing for Escape.
std::optional<std::string> ask_line(Terminal& terminal, const Backdrop& backdrop,
                                    const std::string& question, const std::string& text);

// Returns false if the user has asked to stop.
bool show_progress(Terminal& terminal, const Backdrop& backdrop, const std::string& task,
                   int percent);

}  // namespace ldb::tui
