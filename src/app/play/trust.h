// Taking an opponent's new key in place of the old.
#pragma once

#include <string>

#include "app/table/client.h"
#include "store/people.h"

namespace ldb::app {

// Pins another key, which must have signed an invitation or been refused one of ours.
Status trust_key(Client& client, const std::string& alias, const std::string& typed_fingerprint);

// The tables of the old key close with no forfeit, and open again if it is trusted once more.
// Within the caller's transaction.
void replace_key(Client& client, store::Person person, const std::string& old_key,
                 const std::string& key);

}  // namespace ldb::app
