// A guest's mail as HTML that mail programs leave alone. The board is a picture, and the rest can
// be read whichever styles are dropped.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/attachment.h"
#include "render/picture/board_scene.h"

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
};

struct ButtonGroup {
    std::string heading;
    std::vector<NumberedButton> buttons;
};

struct Figure {
    Diagram diagram;
    std::string caption;
};

// What the engine makes of a guest's play in a match that is over.
struct Review {
    std::string summary;
    std::vector<Figure> lessons;
    std::string about_record;
    Attachment record;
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
    // To the page on which they can answer by touch.
    struct Link {
        std::string label;
        std::string url;
    };
    std::optional<Link> link;
    std::optional<Figure> board;
    // A table, with its heading first.
    std::vector<std::vector<std::string>> rows;
    std::string stakes;
    // Of the question, which the news may have said too.
    std::string headline;
    std::vector<Button> buttons;
    std::string how;
    std::vector<ButtonGroup> groups;
    // For what is seldom wanted.
    std::vector<Button> small_buttons;
    std::optional<Review> review;
    std::vector<std::string> small_print;
    std::string reply_to;
    std::string code;
    // A few letters and digits that no other mail of the thread has.
    std::string serial;
};

struct HtmlMail {
    std::string html;
    std::vector<Attachment> pictures;
};

HtmlMail render_html(const GuestPage& page);

}  // namespace ldb::render
