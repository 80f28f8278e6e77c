// Separates what a person typed in a reply from what their mail program added.
#pragma once

#include <string>
#include <vector>

#include "mail/message.h"

namespace ldb::mail {

// The lines typed above, below or within the quotation: trimmed, printable and not empty.
// Where quoted text is not marked as such, all that follows its heading is left out.
std::vector<std::string> own_lines(const Message& message);

}  // namespace ldb::mail
