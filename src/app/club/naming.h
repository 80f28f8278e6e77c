// Whom a typed name means.
#pragma once

#include <string>
#include <vector>

#include "app/club/event.h"

namespace ldb::app {

// Those given who are likest: by name or address, or else by an alias or a word of the name.
std::vector<EntrantRow> entrants_called(Client& client, const std::vector<EntrantRow>& among,
                                        const std::string& who);
// The same, if there is just one.
Result<EntrantRow> find_entrant(Client& client, const std::vector<EntrantRow>& among,
                                const std::string& who);
// For an order that weighs. The first of several namesakes has no number after their name, so is
// asked for with a 1.
Result<EntrantRow> find_entrant_for_sure(Client& client, const std::vector<EntrantRow>& among,
                                         const std::string& who);
// A few of them, as "Ann Lee or Ann Ray".
std::string names_to_choose_from(const std::vector<EntrantRow>& entrants);

// Such as the " 2" of "John Smith 2".
bool is_namesakes_number(std::string_view ending);

}  // namespace ldb::app
