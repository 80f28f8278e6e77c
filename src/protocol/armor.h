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

// Stands before the packets of a mail, to say that its sender reads version 2. A reader of version
// 1 passes over it in silence.
inline constexpr std::string_view kReadsVersion2 = "LDBPACKETREADS2";

// A reader of version 1 passes over these too, and so over the packet between them.
inline constexpr std::string_view kRiderBeginMarker = "LDBPACKETV2BEGIN";
inline constexpr std::string_view kRiderEndMarker = "LDBPACKETV2END";

std::string armor(std::string_view bytes);
std::string rider_armor(std::string_view bytes);

// The bytes of each packet in the text, in either armor, or what is wrong with it, in order.
std::vector<Result<std::string>> unarmor(std::string_view text);

// The latest version that the sender of this text reads.
int version_read_by_sender(std::string_view text);

// People's words, changed if need be so that nothing in them reads as a marker.
std::string without_markers(std::string text);

}  // namespace ldb::protocol
