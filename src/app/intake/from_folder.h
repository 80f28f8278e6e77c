// Takes up what the user's other computers have done, from their copies in the folder.
#pragma once

#include <vector>

#include "app/folder/copy.h"

namespace ldb::app {

// In the folder's order, and within the caller's transaction. It causes no mail that the computer
// which wrote them has sent.
// Returns whether the folder must be read again from its start.
bool take_copies(Client& client, std::vector<Copy> copies);

}  // namespace ldb::app
