// The words for mail that came back, came from a stranger, or could not be read.
#pragma once

#include <string>

#include "app/notices/notice.h"

namespace ldb::words {

// "table 1a2b3c4d with ann"
std::string named(const app::Mention& table);

std::string describe_bounce(const app::notice::Bounced& notice, const std::string& people_file);
std::string describe_no_ruling(const app::notice::NoRuling& notice);
std::string describe_stranger(const app::notice::StrangerWrote& notice);
std::string describe_newcomer(const app::notice::WantsToJoin& notice);
std::string describe_sender(const app::notice::SenderAnswered& notice);

}  // namespace ldb::words
