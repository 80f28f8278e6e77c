// Separates what a person typed in a reply from what their mail program added.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ldb::mail {

// What else is known of a reply. Each clue settles cases that the shape of the text leaves open.
struct ReplyClues {
    std::string_view subject;
    // Whether the mail that is replied to starts with this line.
    bool (*opens_original)(std::string_view line) = nullptr;
    // Whether these lines start with an answer to that mail.
    bool (*answers)(const std::vector<std::string>& lines) = nullptr;
};

// The lines typed above, below or within the quotation: trimmed and printable, with an empty one
// between paragraphs. Where quoted text is not marked as such, all that follows its heading is left
// out. So are banners, and what follows the "--" of a signature.
std::vector<std::string> own_paragraphs(std::string_view text, const ReplyClues& clues = {});
// The same without the empty lines.
std::vector<std::string> own_lines(std::string_view text, const ReplyClues& clues = {});

// What follows the last line that has this start, quoted or not. Empty if there is no such line.
std::string_view text_after_line(std::string_view text, std::string_view start);

}  // namespace ldb::mail
