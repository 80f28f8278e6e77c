#include "app/table/waits.h"

#include <algorithm>

#include "app/memory/marks.h"
#include "base/format.h"
#include "store/fields.h"
#include "store/sent.h"

namespace ldb::app {

std::string name_of_turn(const std::string& clock, int length) {
    return fmt::format("{} {}", clock, std::max(length, 1));
}

void note_wait(Client& client, const std::string& table, const std::string& turn,
               protocol::Pause wait) {
    if (wait.until - wait.from < kShortestWait) return;
    store::set_mark(client.database, table, marks::waited(turn, store::bytes_of(wait)), wait);
}

std::vector<protocol::Pause> waits_in(const Client& client, const std::string& turn) {
    std::vector<protocol::Pause> waits =
        store::marked_starting(client.database, marks::waited(turn));
    // An end that is still to come was by a wrong clock.
    for (protocol::Pause& wait : waits) wait.until = std::min(wait.until, client.now());
    if (const auto held = store::held_turn(client.database, turn))
        waits.push_back({held->since, client.now()});
    return waits;
}

protocol::Delivery delivery_of(const Client& client, const std::string& turn) {
    const auto held = store::held_turn(client.database, turn);
    if (!held) return protocol::Delivery::gone;
    return held->is_returned ? protocol::Delivery::returned : protocol::Delivery::unsent;
}

}  // namespace ldb::app
