#include "app/club/order.h"

#include <algorithm>
#include <set>

#include "app/club/naming.h"
#include "app/outbox/to_guest.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::app {

std::pair<std::string, std::string> first_word_of(std::string_view text) {
    text = trim(text);
    const std::size_t end = std::min(text.find_first_of(" \t"), text.size());
    return {std::string{text.substr(0, end)}, std::string{trim(text.substr(end))}};
}

Result<std::size_t> find_verb(std::span<const std::string_view> verbs, const std::string& typed,
                              std::string_view subject) {
    const auto fits = [&](std::string_view verb) { return starts_with_any_case(verb, typed); };
    if (std::ranges::count_if(verbs, fits) == 1)
        return static_cast<std::size_t>(std::ranges::find_if(verbs, fits) - verbs.begin());
    return Error{fmt::format("\"{}\" is not understood; for {} say {}",
                             clipped(printable(typed), 40), subject,
                             join_choices({verbs.begin(), verbs.end()}))};
}

Result<EntrantRow> entrant_meant(const Order& order, const std::string& who) {
    return find_entrant_for_sure(
        order.client, store::entrants_of(order.client.database, order.event.row.id), who);
}

Result<PairingRow> pairing_meant(const Order& order, const std::string& id) {
    std::set<club::PairingKey> fitting;
    const std::string start = lower(id);
    for (const PairingRow& row : store::pairings_of(order.client.database, order.event.row.id)) {
        if (!id.empty() && (row.table_id().starts_with(start) || row.id.starts_with(start)))
            fitting.insert({row.round, row.first, row.second});
    }
    if (fitting.size() != 1)
        return Error{fmt::format(
            "\"{}\" is {}; ldb -event shows their ids", clipped(printable(id), 70),
            fitting.empty() ? "not a table of this event" : "the start of several tables")};
    PairingRow row =
        pairing_of(order.client, order.event, order.draft().latest_replay(*fitting.begin()));
    if (row.struck_at != 0) return Error{"a correction has taken that table out of the event"};
    return row;
}

bool has_said_stop(Client& client, const club::EntrantLine& entrant) {
    const auto entry = entry_of(client, entrant);
    return entry && has_guest_stopped(client, *entry, entry->them());
}

}  // namespace ldb::app
