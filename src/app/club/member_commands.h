// What a director does about one member, in all events at once. A refusal changes nothing.
#pragma once

#include <string>
#include <vector>

#include "app/club/directing.h"

namespace ldb::app {

std::vector<VerbHelp> member_verbs();

// By name, or by a word of it, an alias or an address.
Result<std::string> find_member_id(Client& client, const std::string& who);
// One of those verbs, or the start of one. Returns what was done.
Result<std::string> command_member(Client& client, const std::string& who,
                                   const std::string& command, Force force = Force::no);
// Returns their name.
Result<std::string> say_to_member(Client& client, const std::string& who, const std::string& text);

}  // namespace ldb::app
