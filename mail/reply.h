// Separates what a person typed in a reply from what their mail program added.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ldb::mail {

// The lines typed above, below or within the quotation: trimmed, printable and not empty.
// Where quoted text is not marked as such, only the start of its last line, `quoted_ending`, shows
// where it ends.
std::vector<std::string> own_lines(std::string_view text, std::string_view quoted_ending);

}  // namespace ldb::mail
