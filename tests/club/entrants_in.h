// An entrants file as read, in one line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "club/entrants_file.h"

namespace ldb::club {

// "name=who" for each entrant, or the error.
inline std::string entrants_in(std::string_view bytes) {
    const auto listed = read_entrants(bytes, "f");
    if (!listed) return listed.error().message;
    std::vector<std::string> people;
    for (const Listed& one : *listed) people.push_back(one.name + '=' + one.who);
    return join(people, "|");
}

}  // namespace ldb::club
