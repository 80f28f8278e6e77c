// Rebuilding lost tables in two steps, so that the user can look before anything changes.
#pragma once

#include <string>
#include <vector>

#include "app/table/client.h"
#include "words/notices/notice_words.h"

namespace ldb::session {

// Shows what the packets would make of each table. Empty if they would change none.
Result<std::string> preview_rebuilding(app::Client& client,
                                       const std::vector<protocol::Packet>& packets);

struct Rebuilt {
    int tables = 0;
    // Without those about the loss that has now been mended.
    std::vector<words::Told> notices;
};
Result<Rebuilt> rebuild(app::Client& client, const std::vector<protocol::Packet>& packets);

}  // namespace ldb::session
