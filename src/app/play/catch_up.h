// Keeps two players' logs the same through lost mail and restored backups.
#pragma once

#include <vector>

#include "app/table/table.h"

namespace ldb::app {

enum class Arrival {
    // Announced to the user, and answered.
    by_mail,
    // History being rebuilt, which needs neither.
    from_archive,
};

// Finds places for the table's loose packets and acts on its new notes. `fresh` are the packets
// that have just come. The caller concludes the table.
void absorb(Client& client, Table& table, const std::vector<protocol::Packet>& fresh,
            Arrival arrival);

}  // namespace ldb::app
