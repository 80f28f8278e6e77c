// A director's record of the proposals made and the results reported, read from the stored packets.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/pairing_by_hand/results.h"

namespace ldb::app {

struct MadeProposal {
    protocol::Id id;
    protocol::Time time = 0;
    protocol::Propose content;
    // Empty for one with no cover, as game files of format 1 have.
    Address inviter;
    std::string say;
    // Nothing until the inviter has sent word, with that key.
    std::optional<protocol::ProposalOutcome> fate;
    protocol::Key inviters_key;
};

struct ReportedTable {
    protocol::Id id;
    rules::BySide<protocol::Key> keys;
    rules::BySide<Address> addresses;
    // Empty unless an inviter has named this table, with these keys, as begun for that proposal.
    protocol::Id proposal;
    // By number. Some may be missing.
    std::vector<ReportedGame> games;
};

// Both with the oldest first.
struct Ledger {
    std::vector<MadeProposal> proposals;
    std::vector<ReportedTable> tables;
};

Ledger read_ledger(store::Database& database);

}  // namespace ldb::app
