// A ladder's challenges, at the director's.
#pragma once

#include <string>

#include "app/club/event.h"

namespace ldb::app {

Status make_challenge(Client& client, StoredEvent& event, int challenger, const std::string& who);

}  // namespace ldb::app
