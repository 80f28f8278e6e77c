// The list of people to invite, as typed, or as a spreadsheet or an address book saves it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace ldb::club {

inline constexpr std::size_t kLargestEntrantsFile = 1 << 20;

struct Listed {
    int line = 0;
    // Printable, and empty if the file gives none.
    std::string name;
    // A valid address, or one word that may be an alias.
    std::string who;
};

// `bytes` are the file's. If they are not Unicode and could spell the names in more ways than one,
// the error asks for UTF-8. Otherwise it names each bad line, as "FILE:7: ...".
Result<std::vector<Listed>> read_entrants(std::string_view bytes, std::string_view file_name);

}  // namespace ldb::club
