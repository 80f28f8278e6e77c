// An event as its entrants' mails show it. It is worked out once, so that writing to all of a
// thousand costs a thousand times what writing to one does.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "club/event_rows.h"

namespace ldb::club {

// A mail has all the standings up to this many, and else the top and the reader's neighbours.
inline constexpr std::size_t kMostRowsInMail = 24;

struct Digest {
    explicit Digest(EventView whole);

    // Those above that entrant, the best first.
    [[nodiscard]] std::span<const StandingRow> rows_above(int entrant) const;
    // One run of rows, or two with others left out between them.
    [[nodiscard]] std::vector<std::span<const StandingRow>> rows_for(int entrant) const;
    // Open tables, and then results from the latest back.
    [[nodiscard]] std::span<const TableRow> tables_of(int entrant) const;

    EventView view;
    Progress progress;
    std::vector<StandingRow> standings;

private:
    std::map<int, std::size_t> places_;
    std::map<int, std::vector<TableRow>> tables_;
};

}  // namespace ldb::club
