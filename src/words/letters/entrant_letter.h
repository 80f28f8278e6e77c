// The words of a director's mail for a person to answer: an invitation, which serves an ldb too,
// and all else that a guest hears of the event.
#pragma once

#include <optional>
#include <string>

#include "app/outbox/purpose.h"
#include "app/table/client.h"
#include "words/letters/wording.h"

namespace ldb::words {

// `entry` is the id of their table. Nothing for an invitation that has lapsed while it waited.
std::optional<Wording> write_entrant_letter(app::Client& client, const std::string& entry,
                                            const app::purpose::ToEntrant& letter);

}  // namespace ldb::words
