#include "app/table/waits.h"

#include <algorithm>

#include "base/format.h"
#include "store/facts.h"
#include "store/fields.h"
#include "store/folder.h"
#include "store/sent.h"

namespace ldb::app {
namespace {

std::string start_of_wait_marks(const std::string& turn) {
    return fmt::format("waited {} ", turn);
}

}  // namespace

std::string name_of_turn(const std::string& clock, int length) {
    return fmt::format("{} {}", clock, std::max(length, 1));
}

void note_wait(Client& client, const std::string& table, const std::string& turn,
               protocol::Pause wait) {
    if (wait.until - wait.from < kShortestWait) return;
    const std::string bytes = store::bytes_of(wait);
    store::set_shared_mark(client.database, table, start_of_wait_marks(turn) + bytes, bytes);
}

std::vector<protocol::Pause> waits_in(const Client& client, const std::string& turn) {
    std::vector<protocol::Pause> waits;
    for (const std::string& bytes :
         store::marked_starting(client.database, start_of_wait_marks(turn))) {
        protocol::Pause& wait = waits.emplace_back();
        store::read_bytes(bytes, wait);
        // An end that is still to come was by a wrong clock.
        wait.until = std::min(wait.until, client.now());
    }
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
