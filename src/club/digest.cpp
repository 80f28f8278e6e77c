#include "club/digest.h"

#include <algorithm>

namespace ldb::club {

Digest::Digest(EventView whole)
    : view{std::move(whole)}, progress{progress_of(view)}, standings{standing_rows(view)} {
    for (std::size_t place = 0; place < standings.size(); ++place)
        places_[standings[place].entrant] = place;
    std::vector<TableRow> rows = table_rows(view);
    put_newest_first(rows);
    for (const TableRow& row : rows) {
        for (const int entrant : {row.first.entrant, row.second.entrant})
            tables_[entrant].push_back(row);
    }
}

std::span<const StandingRow> Digest::rows_above(int entrant) const {
    const auto place = places_.find(entrant);
    return std::span{standings}.first(place == places_.end() ? 0 : place->second);
}

std::vector<std::span<const StandingRow>> Digest::rows_for(int entrant) const {
    constexpr std::size_t kTop = 10;
    constexpr std::size_t kNeighbours = 5;
    const std::span<const StandingRow> all{standings};
    if (all.size() <= kMostRowsInMail) return {all};
    const std::size_t place = rows_above(entrant).size();
    const std::size_t end = std::min(all.size(), std::max(kTop, place + kNeighbours + 1));
    if (place <= kTop + kNeighbours) return {all.first(end)};
    return {all.first(kTop), all.first(end).subspan(place - kNeighbours)};
}

std::span<const TableRow> Digest::tables_of(int entrant) const {
    const auto found = tables_.find(entrant);
    return found == tables_.end() ? std::span<const TableRow>{} : found->second;
}

}  // namespace ldb::club
