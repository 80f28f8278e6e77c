// A guest's mail as HTML that mail programs leave alone: tables, inline styles and text, with no
// script, image or style sheet.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/mail/board_html.h"

namespace ldb::render {

// A link that writes a reply.
struct Button {
    std::string label;
    std::string reply;
};

// One of a list, which its number chooses too.
struct NumberedButton {
    int number = 0;
    Button button;
    // A smaller one beside it.
    std::optional<Button> variant;
};

struct ButtonGroup {
    std::string heading;
    std::vector<NumberedButton> buttons;
};

// All of it is plain text, which is escaped here. Any part may be left empty.
struct GuestPage {
    std::string subject;
    // The first line, which phones show as the preview.
    std::string news;
    std::string banner;
    std::string opening;
    // Whether a reply from another address was theirs. Its buttons have a code of their own.
    struct SenderQuestion {
        std::string text;
        std::vector<Button> buttons;
        std::string code;
    };
    std::optional<SenderQuestion> sender_question;
    std::vector<std::string> story;
    std::string host;
    std::vector<std::string> said;
    std::optional<PicturedBoard> board;
    // A table, with its heading first.
    std::vector<std::vector<std::string>> rows;
    std::string stakes;
    std::string headline;
    std::vector<Button> buttons;
    std::string how;
    std::vector<ButtonGroup> groups;
    // What the variants in the groups are for.
    std::string about_variants;
    // For what is seldom wanted.
    std::vector<Button> small_buttons;
    std::vector<std::string> small_print;
    std::string reply_to;
    std::string code;
};

std::string render_html(const GuestPage& page);

}  // namespace ldb::render
