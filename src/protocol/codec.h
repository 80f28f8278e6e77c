// A packet's body as `name value` lines. Each body has exactly one encoding, so that it has
// exactly one id.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "protocol/packet.h"

namespace ldb::protocol {

std::string encode(const Body& body);
// Accepts only what `encode` writes.
Result<Body> decode(std::string_view text);

}  // namespace ldb::protocol
