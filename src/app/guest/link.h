// The one line that a tapped link writes: "COMMAND say COMMENT [ldbturn TOKEN]". The comment is
// cut out before anything else reads the mail, so that no part of it can pass for a command, a
// quotation or a signature.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ldb::app {

struct LinkLine {
    // As it was before it was wrapped, and without the code.
    std::string whole;
    // Either may be empty.
    std::string command;
    std::string comment;
    // The mail's text above it, and from the line after its code on.
    std::string_view above;
    std::string_view below;
};

// `word` is the one that begins the code.
std::optional<LinkLine> find_link_line(std::string_view text, std::string_view word);

// From `LinkLine::whole`.
LinkLine parts_of_link_line(std::string whole);

}  // namespace ldb::app
