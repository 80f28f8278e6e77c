// A packet's body as `name value` lines. Each body has exactly one encoding, so that it has
// exactly one id.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "protocol/body.h"

namespace ldb::protocol {

// As a packet names it.
std::string_view kind_of(const Content& content);

std::string encode(const Body& body);
// Accepts only what `encode` writes.
Result<Body> decode(std::string_view text);

}  // namespace ldb::protocol
