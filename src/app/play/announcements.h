// Word to every opponent at once.
#pragma once

#include <string_view>

#include "app/table/client.h"

namespace ldb::app {

// Each returns how many opponents were written to.
Result<int> announce_address(Client& client);
Result<int> broadcast(Client& client, std::string_view text);

}  // namespace ldb::app
