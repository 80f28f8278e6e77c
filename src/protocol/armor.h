// Packets as text that survives mail: letters and digits only, between two marker words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace ldb::protocol {

// Whole words, so that a mail server's search finds them.
inline constexpr std::string_view kBeginMarker = "LDBPACKETBEGIN";
inline constexpr std::string_view kEndMarker = "LDBPACKETEND";

std::string armor(std::string_view bytes);

// The bytes of each packet in the text, or what is wrong with it, in order.
std::vector<Result<std::string>> unarmor(std::string_view text);

// People's words, changed if need be so that nothing in them reads as a marker.
std::string without_markers(std::string text);

}  // namespace ldb::protocol
