// Separates what a person typed in a reply from what their mail program added.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ldb::mail {

// The lines typed above, below or within the quotation: trimmed, printable and not empty.
// Where quoted text is not marked as such, all that follows its heading is left out.
std::vector<std::string> own_lines(std::string_view text);

// What follows the last line that has this start, quoted or not. Empty if there is no such line.
std::string_view text_after_line(std::string_view text, std::string_view start);

}  // namespace ldb::mail
