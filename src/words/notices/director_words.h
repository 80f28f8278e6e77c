// The words for what passes between a director and two players who were paired by hand, and for the
// director's record of it.
#pragma once

#include <string>
#include <vector>

#include "app/outbox/purpose.h"
#include "app/pairing_by_hand/ledger.h"

namespace ldb::words {

// For mail. The first two are empty unless the letter's packets have a cover with words, or the
// score of a match.
std::string quote_cover(const std::string& director, const std::vector<protocol::Packet>& packets);
std::string describe_score(const std::vector<protocol::Packet>& packets);
std::string describe_fate_mail(const app::purpose::ProposalOutcome& letter,
                               const protocol::ProposalOutcome& fate);

std::string describe_news_of(const app::notice::MatchReported& notice);
std::string describe_news_of(const app::notice::OutcomeReported& notice);

std::string describe_ledger(const app::Ledger& ledger);

}  // namespace ldb::words
