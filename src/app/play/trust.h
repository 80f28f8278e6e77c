// Taking an opponent's new key in place of the old.
#pragma once

#include <string>

#include "app/table/client.h"

namespace ldb::app {

// Pins another key, which must have signed an invitation or been refused one of ours.
Status trust_key(Client& client, const std::string& alias, const std::string& typed_fingerprint);

}  // namespace ldb::app
