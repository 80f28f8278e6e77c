// What a mail program writes above the mail that is replied to: an attribution, a divider, or a
// block of header fields.
#pragma once

#include <optional>
#include <string_view>

#include "mail/message/line_shapes.h"

namespace ldb::mail {

struct QuoteHeading {
    std::size_t lines = 0;
    // Otherwise a person may have typed it, and did so if the quotation turns out to start later.
    bool is_sure = false;
};

// The one that starts at a line. `subject` is the reply's own, which a block of fields repeats.
std::optional<QuoteHeading> quote_heading(Lines text, std::size_t at, std::string_view subject);

bool quotation_follows(Lines lines);

}  // namespace ldb::mail
