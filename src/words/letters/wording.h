// A letter in words.
#pragma once

#include <string>
#include <vector>

#include "app/table/client.h"
#include "base/attachment.h"
#include "render/mail/guest_html.h"

namespace ldb::words {

struct Wording {
    std::string subject;
    std::string text;
    // Empty for plain text alone.
    std::string html;
    // Of a mail to a guest, for its Message-ID.
    std::string token;
    std::vector<Attachment> pictures;
    std::vector<Attachment> files;
};

// By which a reply is tied to its mail.
std::string code_with(const std::string& token);
// Of a mail to a guest, with that text for those who read no HTML.
Wording wording_of(const app::Client& client, render::GuestPage page, const std::string& text,
                   const std::string& token);

}  // namespace ldb::words
