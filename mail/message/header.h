// The header of a message or of one of its parts (RFC 5322). Views point into the text given.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mail/message/transfer_encoding.h"

namespace ldb::mail {

// A header and its body, with the fields that a scan needs picked out on the way.
struct Entity {
    std::string_view header;
    std::string_view body;
    std::string_view content_type;
    std::string_view subject;
    std::string_view in_reply_to;
    std::string_view references;
    Encoding encoding = Encoding::none;
};

Entity split_part(std::string_view text);
// Skips an mbox's "From " line. Text whose first lines hold no field of mail is all body.
Entity split_message(std::string_view text);

// "Subject" for "Subject: hello"; empty if the line is no field.
std::string_view field_name(std::string_view line);
// Whether mail programs write a field of this name, as against "Note: ..." in a body.
bool is_mail_field(std::string_view name);
// The first field of that name, trimmed but still folded.
std::optional<std::string_view> find_field(std::string_view header, std::string_view name);

// "text/plain" for "text/plain; charset=utf-8", in the sender's letter case.
std::string_view main_value(std::string_view value);
// "utf-8" for the same and "charset"; empty if there is none.
std::string parameter(std::string_view value, std::string_view name);
// "ann@example.org" for "Ann Lee <ann@example.org>" and for "ann@example.org (Ann Lee)".
std::string bare_address(std::string_view value);

// Whether the text starts as "[ldb 1a2b3c4d]" does after its bracket. Every subject of ldb's has
// such a tag, and some bounces return nothing else.
bool starts_subject_tag(std::string_view text);
// The digits of the first such tag; empty if there is none.
std::string_view find_subject_tag(std::string_view text);

}  // namespace ldb::mail
