// The report that a guest gets with the end of a match.
#pragma once

#include <optional>

#include "app/table/client.h"
#include "render/mail/guest_html.h"
#include "store/outbox.h"

namespace ldb::session {

// Nothing for any other letter. It takes the engine a moment, so no transaction may be open.
std::optional<render::Review> review_for(app::Client& client, const store::Letter& letter);

}  // namespace ldb::session
