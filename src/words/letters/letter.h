// Puts letters of the outbox into words. A mail for another ldb is a summary for people to read,
// and then the packets.
#pragma once

#include <optional>
#include <span>

#include "app/outbox/queue.h"
#include "render/mail/guest_html.h"
#include "words/letters/wording.h"

namespace ldb::words {

// With others for the same person.
bool can_share_a_mail(const store::Letter& letter);
// Also of one that is sent by address, such as a result.
std::string table_of_letter(const store::Letter& letter);

// Of one letter, or of several that can share it. Nothing if it has lost its point while it waited.
std::optional<Wording> write_mail(app::Client& client, std::span<const store::Letter> letters,
                                  std::optional<render::Review> review = {});

}  // namespace ldb::words
