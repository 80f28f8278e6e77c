// The words of a mail to a guest, in plain text and in HTML.
#pragma once

#include <optional>

#include "app/outbox/purpose.h"
#include "app/table/client.h"
#include "render/mail/guest_html.h"
#include "words/letters/wording.h"

namespace ldb::words {

// Nothing for an invitation that has expired while it waited.
std::optional<Wording> write_guest_letter(app::Client& client, const app::purpose::ToGuest& letter,
                                          std::optional<render::Review> review);

}  // namespace ldb::words
