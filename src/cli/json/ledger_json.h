// The output of -results -json. As in json.h, fields are only ever added.
#pragma once

#include <string>

#include "app/pairing_by_hand/ledger.h"

namespace ldb::cli {

std::string to_json(const app::Ledger& ledger);

}  // namespace ldb::cli
