// People as they are written in one cell of a sheet, or on one line of a list.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace ldb::club {

struct WrittenPerson {
    // Empty if there is none. It never holds an address, since names are published.
    std::string name;
    // A valid address, or one word that may be an alias.
    std::string who;
};

// "ann@example.org", "ann", "Ann Lee <ann@example.org>", "Ann Lee: ann@example.org" and their like.
// There are several if the text is a list such as a mail's To line, and never none.
Result<std::vector<WrittenPerson>> read_people(std::string_view text);

// For a message about it.
std::string quoted_briefly(std::string_view text);

}  // namespace ldb::club
