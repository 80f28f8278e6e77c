// What has happened at a table, in sentences.
#pragma once

#include <string>
#include <vector>

#include "app/table/table.h"

namespace ldb::words {

// Notation counts from the mover's side. The screen numbers the points its own way, and a guest's
// board has only the guest's numbers.
enum class Plays { written, left_out, in_readers_numbers };

// A sentence or two for each entry from `first_seq` on, with `reader` as "You". What people said
// is left out.
std::vector<std::string> narrate(const app::Table& table, int first_seq, rules::Side reader,
                                 Plays plays = Plays::written);

}  // namespace ldb::words
