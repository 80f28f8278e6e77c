// Walks the parts of a message (RFC 2046), decoding as little as it can.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "mail/message/header.h"

namespace ldb::mail {

struct Part {
    // A `header` is that of another message, as text.
    enum class Kind { plain, html, delivery_status, header, other_text, binary };
    // `enclosed` is inside a forwarded or returned message; `stray` follows a last boundary.
    enum class Place { outermost, enclosed, stray };

    Entity entity;
    Kind kind = Kind::plain;
    Place place = Place::outermost;
};

// Visits each part that holds no others, in order. A part lasts only as long as its visit.
// Broken structure is read as far as it makes sense; only passing a limit is an error.
Status walk_parts(const Entity& message, const std::function<void(const Part&)>& visit);

// For a part that holds no others, of whose body the first kilobyte is enough.
bool may_hold_text(const Entity& part);

// What follows the last boundary of a multipart: empty if that is missing, and the whole body if
// the entity is no multipart.
std::string_view after_parts(const Entity& entity);

// A quick look, which does not see whether the same last boundary also comes earlier.
bool ends_with_last_boundary(const Entity& entity);

// A part's bytes, once their transfer encoding is undone, as UTF-8.
std::string in_utf8(const Part& part, std::string_view bytes);

}  // namespace ldb::mail
