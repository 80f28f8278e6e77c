// A guest's mail as HTML that mail programs leave alone: tables, inline styles and text, with no
// script, image or style sheet.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/position.h"

namespace ldb::session {

// All of it is plain text, which is escaped here.
struct GuestPage {
    std::string subject;
    // The first line, which phones show as the preview.
    std::string news;
    std::string banner;
    std::string opening;
    std::vector<std::string> story;
    std::string host;
    std::vector<std::string> said;
    rules::Position position;
    rules::Side reader = rules::Side::second;
    // From the reader's side, before the host's last play, to mark what moved.
    std::optional<rules::Board> board_before;
    std::string stakes;
    std::string headline;
    std::string how;
    // Each becomes a link that writes the reply.
    std::vector<std::string> choices;
    std::vector<std::string> small_print;
    std::string reply_to;
    std::string code;
};

std::string render_html(const GuestPage& page);

}  // namespace ldb::session
