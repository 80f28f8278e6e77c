#include "app/club/ratings.h"

#include <algorithm>
#include <cmath>

#include "app/club/fold.h"
#include "app/memory/facts.h"
#include "store/club.h"

namespace ldb::app {

Ratings::Ratings(Client& client) {
    std::map<std::string, int> lengths;
    std::vector<club::RatedMatch> matches;
    for (store::RatedResult& result : store::rated_results(client.database)) {
        int& length = lengths[result.event];
        if (length == 0)
            length = std::max(1, load_event(client, result.event).value().terms.rules.match_length);
        matches.push_back({std::move(result.winner), std::move(result.loser), length, result.time});
    }
    ratings_ = club::rate(matches);
    for (const store::MemberRow& member : store::all_members(client.database)) {
        if (!member.merged_into.empty()) merged_[member.id] = member.merged_into;
    }
}

club::Rating Ratings::of(const std::string& member) const {
    const auto root = merged_.find(member);
    const auto found = ratings_.find(root == merged_.end() ? member : root->second);
    return found == ratings_.end() ? club::Rating{} : found->second;
}

void rerate(Client& client, const StoredEvent& event) {
    const store::RecordRow head = store::head_of_log(client.database);
    if (store::fact(client.database, facts::rated_as_of(event.row.id)) == head.id) return;
    store::set_fact(client.database, facts::rated_as_of(event.row.id), head.id);
    const Ratings ratings{client};
    for (EntrantRow& entrant : store::entrants_of(client.database, event.row.id)) {
        const auto rating = static_cast<int>(
            std::max(0L, std::lround(ratings.of(entrant.member).value * kHundredths)));
        if (std::exchange(entrant.rating, rating) == rating) continue;
        entrant.card_revision = std::max(entrant.card_revision + 1, head.revision);
        entrant.stamp = next_stamp(client, event.row.id);
        store::put_entrant(client.database, entrant);
    }
}

}  // namespace ldb::app
